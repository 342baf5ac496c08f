import os
import shutil
from pathlib import Path

import pytest

from embeddings import InputError
from embeddings.lessons import thesaurus
from embeddings.library import catalogue

DEBIAN = Path("/usr/share/wordnet")


@pytest.fixture
def small(tmp_path):
    """A WordNet of one sense, in its own format."""
    folder = tmp_path / "small"
    folder.mkdir()
    for part in ("noun", "verb", "adj", "adv"):
        for name in (f"index.{part}", f"data.{part}", f"{part}.exc"):
            (folder / name).touch()
    (folder / "index.noun").write_text("car n 1 0 1 0 00000000\n")
    (folder / "data.noun").write_text("00000000 06 n 02 car 0 motor_car 0 000 | a vehicle\n")
    return folder


@pytest.mark.skipif(not DEBIAN.exists(), reason="needs Debian's wordnet-base")
@pytest.mark.parametrize("is_downloaded", [False, True])
def test_wordnet(is_downloaded):
    download = catalogue.EXTRAS["wordnet"][0].kept_path
    if is_downloaded:
        shutil.make_archive(download.with_suffix(""), "zip", DEBIAN.parent, DEBIAN.name)
    assert thesaurus.location() == (download if is_downloaded else DEBIAN)
    assert "proficient" in thesaurus.synonyms(thesaurus.senses(thesaurus.location(), "good"))
    assert "canine" in thesaurus.senses(thesaurus.location(), "dogs")[0].hypernyms


def test_hard_linked_files_are_read(small, tmp_path):
    linked = shutil.copytree(small, tmp_path / "linked", copy_function=os.link)
    assert thesaurus.senses(linked, "car") == [
        thesaurus.Sense("noun", "a vehicle", ["motor car"], [])
    ]


def test_a_missing_or_damaged_file_is_called_what_it_is(small):
    (small / "index.verb").unlink()
    with pytest.raises(InputError, match=r"no file called index\.verb"):
        thesaurus.senses(small, "car")
    (small / "index.verb").write_text("not an index\n")
    with pytest.raises(InputError, match="damaged"):
        thesaurus.senses(small, "car")


def test_a_web_filters_page_is_not_taken_for_wordnet():
    download = catalogue.EXTRAS["wordnet"][0].kept_path
    download.parent.mkdir(parents=True)
    download.write_text("<!DOCTYPE html><html>Blocked</html>")
    assert thesaurus.location() != download
