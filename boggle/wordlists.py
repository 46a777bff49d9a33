"""Load a word list by name or from a file."""

import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from boggle._system import downloads
from boggle._system.paths import DATA
from boggle.errors import InputError
from boggle.formats.text import lower
from boggle.formats.words import MAX_WORD_LENGTH, read_words

Words: TypeAlias = Iterable[str] | str | os.PathLike[str]  # the words, a list's name, or a file

_BUNDLED = ("default", "common")
_ACCENTS = re.compile("[\u0300-\u036f]")  # not the marks that spell vowels in other scripts
_PLAIN_LETTERS = str.maketrans(  # those that Unicode does not take apart
    dict(zip("ßœæøłđðþħıĳﬁﬂ", "ss oe ae o l d d th h i ij fi fl".split(), strict=True))  # noqa: SIM905
)


def load_words(
    name_or_path: str | os.PathLike[str] = "default",
    *,
    fold_accents: bool = False,
    download: bool = False,
    column: str | int | None = None,
    encoding: str | None = None,
) -> list[str]:
    """The words of a list: sorted, unique and in lower case.

    `default` and `common` are bundled. `enable2k` and `yawl` are looked for on this machine, and
    fetched only with `download=True`. Anything else is a file. `fold_accents` reads año as ano.
    `column` is the name of a table's column of words, or its number from 0. A file is UTF-8,
    unless a byte-order mark or `encoding` says otherwise.

    >>> [word for word in load_words("common") if word.startswith("zeb")]
    ['zebra', 'zebras']
    """
    is_named = name_or_path in (*_BUNDLED, *downloads.SOURCES)  # these are UTF-8
    words = read_words(_locate(name_or_path, download), column, None if is_named else encoding)
    if fold_accents:
        words = [word if word.isascii() else without_accents(word) for word in words]
    return sorted(dict.fromkeys(words))


def as_words(words: Words) -> list[str]:
    """Load a list that is named, or tidy words that are given, to lower case and composed form."""
    if isinstance(words, str | os.PathLike):
        return load_words(words)
    try:
        tidied = list(map(str.lower, map(str.strip, words)))
    except TypeError:
        raise InputError("words are a collection of strings, a list's name or a file") from None
    if not all(map(str.isascii, tidied)):
        tidied = list(map(lower, tidied))
    if len(longest := max(tidied, key=len, default="")) > MAX_WORD_LENGTH:
        raise InputError(f"the word {longest[:20]!r}… has more than {MAX_WORD_LENGTH} letters")
    return list(filter(None, tidied))


def listed(words: Words) -> Iterable[str]:
    """Load a list that is named, and leave words that are given exactly as they are."""
    return load_words(words) if isinstance(words, str | os.PathLike) else words


def _locate(name_or_path: str | os.PathLike[str], download: bool) -> Path:
    if name_or_path in _BUNDLED:
        return DATA / "words" / f"{name_or_path}.txt"
    if isinstance(name_or_path, str) and name_or_path in downloads.SOURCES:
        return downloads.locate(name_or_path, download=download)
    path = os.path.expanduser(name_or_path)  # noqa: PTH111 (Path's raises on an unknown ~name)
    if not os.path.exists(path):  # noqa: PTH110 (Path's raises on a name that is too long)
        names = ", ".join([*_BUNDLED, *downloads.SOURCES])
        raise InputError(f"{name_or_path}: no such file, and not the name of a word list ({names})")
    return Path(path)


def without_accents(text: str) -> str:
    """In lower case and plain letters: Œuf is oeuf."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower())).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", bare)
