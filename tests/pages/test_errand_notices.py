"""What a visitor is told of work that failed."""

from embeddings import InputError
from embeddings.library import catalogue
from embeddings.ui.errands import failure_notice

TYPED = "<b>https://example.org/mine</b>"


def test_only_the_catalogues_address_is_a_link():
    (entry,) = catalogue.EXTRAS["text8"]
    failed = failure_notice("Getting text8.", catalogue.DownloadError.of(entry, TYPED))
    assert failed.count("<a ") == failed.count(f'<a href="{entry.url}"') == 1
    assert "Getting" not in failed
    other = failure_notice(f"Training {TYPED}.", InputError(TYPED))
    assert "Training" in other
    assert "<a " not in other
    assert "<b>" not in failed + other
