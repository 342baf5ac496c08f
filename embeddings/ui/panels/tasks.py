"""The Evaluate page's real tasks: classifying texts and tagging words."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.evaluation import tasks
from embeddings.analysis.evaluation.classifier import EMBEDDINGS, FEATURES, ONE_HOT
from embeddings.analysis.evaluation.tasks import Study
from embeddings.core.caching import shared
from embeddings.figures import evaluation as figures
from embeddings.files.archives import Stored
from embeddings.files.tables import UNKNOWN, Table
from embeddings.space.space import Space
from embeddings.text import labelled
from embeddings.ui import address, layout, markup, show, uploads, waiting
from embeddings.ui.panels.benchmarks import note_inheritance
from embeddings.ui.panels.table_shape import choice_for, shape_of

_POLARITY = "The sample is sentences from film reviews, labelled by Pang and Lee (2005)."
_SYNTHETIC = (
    "The sample is synthetic, put together from word lists. Upload a treebank for real figures."
)


def classify(space: Space, bar: DeltaGenerator) -> None:
    with bar:
        file = uploads.folded("Texts and their labels")
        shape = shape_of(file) if file else UNKNOWN
    table = (
        shared(labelled.read_labelled)(file, shape) if file else shared(labelled.polarity_sample)()
    )
    texts, labels = table.text_column(), labelled.label_column(table)
    if file:
        with bar:
            texts, labels = (
                _column(file, "Texts", table, texts),
                _column(file, "Labels", table, labels),
            )
    note_inheritance(space)
    work = partial(tasks.study_texts, space, table.column(texts), table.column(labels))
    if not (study := waiting.result("Cross-validating.", work)):
        return
    with _outcome(study, str(table.guess) if file else _POLARITY):
        usual = "" if file else "A splendid, moving and witty film"
        if not (sentence := address.text("Try a sentence", "sentence", usual)):
            return
        verdicts = tasks.classify(space, study, sentence)
        words = [word for word, _ in verdicts[EMBEDDINGS].pulls]
        said = {kind: f"{each.label}, {each.probability:.0%}" for kind, each in verdicts.items()}
        if not any(map(space.find, words)):
            said[EMBEDDINGS] = "No word known"
        if not any(word in study.vocabulary for word in words):
            said[ONE_HOT] = "No word known"
        markup.facts({f"by {kind.lower()}": verdict for kind, verdict in said.items()})
        rows = [
            [
                show.onward(word),
                pull if space.find(word) else "not in the model",
                other if word in study.vocabulary else "unseen in training",
            ]
            for (word, pull), (_, other) in zip(*(v.pulls for v in verdicts.values()), strict=True)
        ]
        pulls = [f"Pull to {each.label}, {kind.lower()}" for kind, each in verdicts.items()]
        show.table("pulls", ["Word", *pulls], rows, digits=2)
        markup.caption("Each label also has a head start of its own, to which the pulls are added.")


def _column(file: Stored, label: str, table: Table, proposed: str) -> str:
    at = table.columns.index(proposed)
    return choice_for(file, label, label.lower(), table.columns, at, width=160)


def tag(space: Space, bar: DeltaGenerator) -> None:
    with bar:
        file = uploads.folded("Tagged sentences")
    conll = shared(labelled.read_conll)(file) if file else labelled.tagging_sample()
    with bar:
        column = choice_for(file, "Tags", "tags", list(conll.columns), width=260)
    note_inheritance(space)
    work = partial(tasks.study_tags, space, conll.tagged(column))
    if not (study := waiting.result("Cross-validating.", work)):
        return
    with _outcome(study, conll.note if file else _SYNTHETIC):
        sentence = address.text("Try a sentence", "tagged", "the tiny goat ran from kazakhstan")
        rows = []
        for word, verdicts in tasks.tag(space, study, sentence):
            driver, _ = max(verdicts[EMBEDDINGS].pulls, key=lambda pull: pull[1])
            one_hot = verdicts[ONE_HOT].label
            if word.lower() not in study.vocabulary:
                one_hot += " (unseen)"
            rows.append([show.onward(word), verdicts[EMBEDDINGS].label, driver, one_hot])
        show.table("tags", ["Word", "With embeddings", "Driven most by", "One-hot"], rows)


def _outcome(study: Study, origin: str) -> DeltaGenerator:
    """The learning curves and the final scores. Returns the column in which to try a sentence."""
    picture, side = layout.split(1.4)
    with picture:
        show.figure("curve", figures.learning_curves(study))
        sampled = f", sampled from {study.available:,}" if study.used < study.available else ""
        if study.blank:
            origin += f" Rows with no text or no label are left out: {study.blank:,}."
        markup.caption(
            f"Four-fold cross-validation on {study.used:,} {study.unit}{sampled}; the bands span "
            f"the folds. The model has {study.coverage:.0%} of their words. {origin}"
        )
    with side:
        markup.facts(
            {
                f"{study.measure}, {kind.lower()}": f"{study.scores[kind][-1].mean():.1%}"
                for kind in FEATURES
            }
        )
    return side
