import pytest

from embeddings import read_corpus
from embeddings.files.archives import Upload
from embeddings.files.encodings import DamagedTextError
from embeddings.text.reading import read_text
from tests.files.saved import read, sentences


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Москва — столица России, и это очень большой город. ", "cp1251"),
        ("北京是中国的首都，也是一个很大的城市。", "gb18030"),
        ("東京は日本の首都で、とても大きな町です。", "shift_jis"),
    ],
)
def test_older_encodings(text, encoding):
    assert sentences(read("a.txt", (text * 5).encode(encoding))) == sentences(read_text(text * 5))


# From the Universal Declaration of Human Rights.
ARTICLE_ONE = {
    "Russian": "Все люди рождаются свободными и равными в своем достоинстве и правах.",
    "Greek": "Όλοι οι άνθρωποι γεννιούνται ελεύθεροι και ίσοι στην αξιοπρέπεια και τα δικαιώματα.",
    "Polish": "Wszyscy ludzie rodzą się wolni i równi pod względem swej godności i swych praw.",
    "Swedish": "Alla människor är födda fria och lika i värde. De bör handla på så sätt.",
    "Bosnian": "Ona su obdarena razumom i sviješću i treba da jedno prema drugome postupaju.",
    "Korean": "모든 인간은 태어날 때부터 자유로우며 그 존엄과 권리에 있어 동등하다.",
}


@pytest.mark.parametrize("language", ARTICLE_ONE)
def test_a_damaged_byte_is_named_and_reading_as_utf8_gives_the_same_words(language):
    clean = (ARTICLE_ONE[language] + "\n").encode() * 20
    damaged = Upload("damaged.txt", clean + b"\x85\n" + clean)
    words = read_corpus(Upload("clean.txt", clean)).words
    assert read_corpus(damaged, encoding="utf-8").words == words
    with pytest.raises(DamagedTextError, match="damaged byte in line 21"):
        read_corpus(damaged)


@pytest.mark.parametrize("fault", [b"\x85", b"\xff", "’".encode()[1:]])
def test_one_sound_accent_is_enough_to_tell_damaged_utf8(fault):
    text = "We met in the café by the harbour, and talked all day. ".encode() + fault + b"Good."
    with pytest.raises(DamagedTextError):
        read_corpus(Upload("damaged.txt", text))
