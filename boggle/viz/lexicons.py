"""The lexicons that are not trees, as rows of boxes."""

import copy
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from boggle.errors import InputError
from boggle.lexicons import BinarySearchLexicon, HashLexicon, LinearLexicon, SortedSetLexicon
from boggle.viz.outputs import Picture
from boggle.viz.shapes.drawing import Box, Drawing, Part, Text, text_size
from boggle.viz.shapes.painting import present

MAX_DRAWN_WORDS = 60

_Listed = LinearLexicon | BinarySearchLexicon
_ROW_WIDTH = 720  # a row wraps when it is this wide


class _Store(NamedTuple):
    name: str
    items: list[str]
    seen: list[str]  # the items that the look-up met, in order
    is_list: bool


def draw_lexicon(
    lexicon: _Listed | SortedSetLexicon | HashLexicon, *, highlight: str = ""
) -> Picture:
    """Draw a list or set lexicon, with the entries that a look-up of `highlight` meets."""
    if not isinstance(lexicon, _Listed | SortedSetLexicon | HashLexicon):
        raise InputError("draw_lexicon draws the library's lists and sets; for a trie, draw_trie")
    if len(lexicon) > MAX_DRAWN_WORDS:
        raise InputError(
            f"a lexicon of {len(lexicon):,} words is too large to draw: "
            f"build one from at most {MAX_DRAWN_WORDS}"
        )
    stores, drawing, top = _stores(lexicon, highlight), Drawing(), 0.0
    for store in stores:
        top = _add_store(drawing, store, top)
    title = type(lexicon).__name__
    if highlight:
        title += f": status({highlight!r}) is {lexicon.status(highlight).name}"
    return present(drawing, "\n".join([title, *map(_describe, stores)]), title, ax=None)


def _stores(lexicon: _Listed | SortedSetLexicon | HashLexicon, text: str) -> list[_Store]:
    if isinstance(lexicon, _Listed):
        return [_Store("list", lexicon.words, _words_read(lexicon, text) if text else [], True)]
    words = _hashed("set of words", lexicon.words, text)
    rest = "" if words.seen else text  # the second store is asked only if the first has no answer
    if isinstance(lexicon, HashLexicon):
        return [words, _hashed("set of prefixes", lexicon.prefixes, rest)]
    following = list(lexicon.words.irange(minimum=rest))[:1] if rest else []
    return [words, _Store("the same words, in order", list(lexicon), following, True)]


def _hashed(name: str, items: Iterable[str], text: str) -> _Store:
    # Python's own hash order changes from run to run, so scatter with one that does not.
    scattered = sorted(items, key=lambda item: (zlib.crc32(item.encode()), item))
    return _Store(name, scattered, [text] if text and text in scattered else [], False)


def _words_read(lexicon: _Listed, text: str) -> list[str]:
    """Run the real look-up on a list that notes which of its entries are read."""
    read: list[str] = []

    class WatchedList(list[str]):
        def __getitem__(self, index: Any) -> Any:
            read.append(super().__getitem__(index))
            return read[-1]

        def __iter__(self) -> Iterator[str]:
            return (self[index] for index in range(len(self)))

    watched = copy.copy(lexicon)
    watched.words = WatchedList(lexicon.words)
    watched.status(text)
    return list(dict.fromkeys(read))


def _add_store(drawing: Drawing, store: _Store, top: float) -> float:
    """Add boxes from `top` downwards, and return where the next may start."""
    drawing.add(Part("number", Text(complex(text_size(store.name).real / 2, top), store.name)))
    x, y = 0.0, top + 32
    gap, corner = (0, 0) if store.is_list else (8, 16)
    is_numbered = len(store.seen) > 1
    for item in store.items:
        width = text_size(_shown(item), 17).real + 22
        if x and x + width > _ROW_WIDTH:
            x, y = 0, y + (60 if is_numbered else 40)
        box = Box(complex(x + width / 2, y), complex(width, 32), corner)
        drawing.add(Part("vertex", box, item), "current" if item in store.seen else "plain")
        drawing.add(Part("name", Text(box.centre, _shown(item), 17), item))
        if is_numbered and item in store.seen:
            drawing.add(Part("warning", Text(box.centre + 29j, str(store.seen.index(item) + 1))))
        x += width + gap
    return y + 44


def _describe(store: _Store) -> str:
    text = f"  {store.name}: " + " ".join(map(_shown, store.items))
    return text + f"; the look-up meets {', '.join(map(_shown, store.seen))}" * bool(store.seen)


def _shown(item: str) -> str:
    return item or '""'
