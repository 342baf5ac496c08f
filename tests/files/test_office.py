import pytest

from embeddings import InputError
from tests.files.saved import odt, read

COMMENT = "<office:annotation><text:p>Who says?</text:p></office:annotation>"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("marked.odt", odt(COMMENT), "comments in its margin"),
        ("draft.rtf", r"{\rtf1\ansi The {\deleted late }ferry left.}", "tracked deletions"),
    ],
    ids=["odt", "rtf"],
)
def test_what_would_pass_for_the_writing_is_refused(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(name, data)
