"""Building a lexicon, ours or a reader's, from whatever list a study was given."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from boggle.errors import InputError
from boggle.lab.own_code import OwnCode
from boggle.lab.study import Unavailable, study_words
from boggle.lexicons import LEXICONS, Lexicon

Builder: TypeAlias = Callable[[Iterable[str]], Lexicon]


def builder(lexicon: str | OwnCode, named: Mapping[str, Builder]) -> Builder:
    if isinstance(lexicon, OwnCode):
        return lexicon.build

    def build(words: Iterable[str]) -> Lexicon:
        try:
            return named[lexicon](words)
        except InputError as error:  # the slot trie holds only a to z
            raise Unavailable(f"{lexicon} cannot hold these words") from error

    return build


@lru_cache(maxsize=2)
def whole_lexicon(kind: str, word_list: str) -> Any:
    """One of ours, of every word in the list."""
    return LEXICONS[kind](study_words(word_list))
