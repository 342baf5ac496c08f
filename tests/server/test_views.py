from urllib.parse import urlencode

from hypothesis import given
from hypothesis import strategies as st

from embeddings.server import views

VALUES = st.text() | st.text(min_size=1).map(lambda text: text * 200)


@given(st.dictionaries(st.sampled_from(["q", "words", "x", "y", "@tea"]), VALUES))
def test_any_view_gets_a_short_address_that_stands_for_all_of_it(view):
    view |= {"model": "glove"}
    for longest in (views.LONGEST_ADDRESS, views.LONGEST_FOR_QR):
        short = views.shortened(view, longest)
        assert len(urlencode(short)) <= longest
        assert short["model"] == "glove"
        assert views.expanded(short) == view


def test_a_tables_links_share_one_file(home):
    words = "tea, " * 2000
    assert len({views.shortened({"words": words, "word": str(n)})["kept"] for n in range(9)}) == 1
    assert len(list(home.glob("views/*"))) == 1


def test_where_nothing_can_be_written_the_address_stays_long(home):
    home.write_text("a file, where the folder should be")
    assert views.shortened({"words": "tea, " * 2000}) == {"words": "tea, " * 2000}
