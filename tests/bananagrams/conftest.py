import pytest

from boggle import load_words
from boggle.bananagrams import WordIndex


@pytest.fixture(scope="session")
def default():
    return WordIndex(load_words("default"))


@pytest.fixture(scope="session")
def enable2k(reference):
    return WordIndex(load_words(reference / "enable2k.txt"))
