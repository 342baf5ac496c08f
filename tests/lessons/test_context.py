import pytest

from embeddings import InputError
from embeddings.lessons import context


@pytest.fixture
def meanings(transformer, monkeypatch):
    monkeypatch.setenv("WORDSCOPE_TRANSFORMER", str(transformer))
    return lambda word, *lines: context.in_context(context.uses_of(word, "\n".join(lines)))


def test_a_transformer_parts_the_senses(meanings):
    for word, sentences in context.EXAMPLES.items():
        assert meanings(word, *sentences).groups in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])
    found = meanings("embeddings", "We like, naïvely, embeddings!", "Embeddings help.")
    assert found.pieces == ["em", "##bed", "##ding", "##s"]


def test_each_use_in_a_sentence_has_its_own_vector(meanings):
    both = "I took money from the bank and went fishing on the muddy river bank."
    money, river, loan, stream = meanings(
        "bank", both, "The bank refused to lend us money.", "We sat on the bank of the river."
    ).vectors
    assert money @ river < 0.99
    assert (river - money) @ (stream - loan) > 0  # the two uses differ as the two senses do


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A banker.\nA bank.", "at least two sentences that use “bank”"),
        ("A bank.", "at least two"),
        ("bank " * 27, "Up to 26 uses"),
        ("A bank.\n" * 21, "up to 20 sentences"),
    ],
)
def test_sentences_that_cannot_be_used_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        context.uses_of("bank", text)
