import hashlib

import pytest

from boggle.errors import InputError
from boggle.lab.study import words_digest
from boggle.wordlists import load_words

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "mots à moi.txt"
    path.write_text("Zoo\naño\nano\nme\u0300re\nM\xc8RE\nzoo\nबिल्ली", encoding="utf-8")
    return path


def test_words_come_sorted_unique_and_in_lower_case(path):
    assert load_words(path) == load_words(str(path)) == ["ano", "año", "mère", "zoo", "बिल्ली"]


def test_folding_accents_leaves_other_scripts_whole(path):
    assert load_words(path, fold_accents=True) == ["ano", "mere", "zoo", "बिल्ली"]


def test_the_checksum_is_of_the_words_and_not_of_the_file(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("DOG\r\ncat,3\r\ndog", encoding="utf-16")
    assert words_digest(load_words(path)) == hashlib.sha256(b"cat\ndog\n").hexdigest()


@pytest.mark.parametrize("name", ["enable", "", "x" * 5000, "a\0b"], ids=range(4))
def test_an_unknown_name_lists_the_known_ones(name):
    with pytest.raises(InputError, match="default, common, enable2k, yawl"):
        load_words(name)


@pytest.mark.parametrize(
    ("name", "count"),
    [("duke/ospd3.txt", 80_612), ("duke/bogwords.txt", 19_912), ("ucsd/boglex.txt", 178_691)],
)
def test_the_courses_lists_lose_nothing(reference, name, count):
    words = load_words(reference / name)
    assert len(words) == count
    assert words == sorted(set((reference / name).read_text(encoding="ascii").lower().split()))


@pytest.mark.parametrize(("name", "count"), [("enable2k", 173_528), ("yawl", 264_061)])
def test_the_pinned_lists_are_found_by_name(reference, name, count):
    assert len(load_words(name)) == count
