"""What is known of a model besides its numbers. A stored model keeps this as card.json."""

from dataclasses import dataclass, field, replace
from typing import Any

from embeddings.space.history import Training
from embeddings.text import samples
from embeddings.text.options import Reading

# Of a Reading, these are chosen from menus. Its switches say nothing of the text either.
_MENUS = "encoding", "language", "lines", "punctuation", "separator", "split"
_WITHHELD = (
    "Its notes, lists of words and choice of documents are as private as its text, "
    "and are left out."
)
_INHERITED = "It started from another model, so much of its words' meaning is inherited."


@dataclass(frozen=True)
class Card:
    name: str = ""  # in addresses and commands; it never changes
    title: str = ""  # on screen; its owner may change it
    source: str = ""
    licence: str = ""
    notes: list[str] = field(default_factory=list)  # what was unusual about the file
    training: Training | None = None  # if the model has a history
    recipe: Training | None = None  # in its place, if the model came without its text
    owner: str | None = None  # a hash of the visitor's cookie; None in the shared library
    shares_sentences: bool = False
    # Filled in when the model is stored:
    words: int = 0
    dimensions: int = 0
    bytes: int = 0
    created: str = ""
    sketch_error: float | None = None

    @property
    def cache_key(self) -> str:
        return f"{self.name} {self.created}"

    def shows_sentences_to(self, visitor: str) -> bool:
        return self.training is not None and (self.shares_sentences or self.owner == visitor)

    def seen_by(self, visitor: str) -> "Card":
        return self if self.shows_sentences_to(visitor) else self.without_text()

    def without_text(self) -> "Card":
        """All that may be shown or given to someone who may not read the text.

        Whatever was typed or noted may name files, columns, people or words of the text, so only
        what is known to be harmless is kept.
        """
        if self.training is None:
            return self
        corpus, source = self.training.corpus, self.source
        if corpus.name not in samples.SAMPLES:
            corpus, source = replace(corpus, name="a private text"), "Trained on a private text"
        chosen = vars(self.training.reading).items()
        harmless: dict[str, Any] = {
            name: value for name, value in chosen if name in _MENUS or isinstance(value, bool)
        }
        training = replace(self.training, corpus=corpus, reading=Reading(**harmless))
        notes = [_INHERITED, _WITHHELD] if training.settings.start_from else [_WITHHELD]
        return replace(self, source=source, notes=notes, training=training)
