"""The 144 tiles of Bananagrams, and hands: dealt from the bag, or typed."""

import random
import unicodedata

from boggle.errors import InputError
from boggle.formats.text import lower

MAX_TILES = 1_000

_COUNTS = (13, 3, 3, 6, 18, 3, 4, 3, 12, 2, 2, 5, 3, 8, 11, 3, 2, 9, 6, 9, 6, 3, 3, 2, 3, 2)
BAG = "".join(chr(ord("a") + i) * count for i, count in enumerate(_COUNTS))


def deal(size: int = 21, seed: int = 0) -> str:
    """A hand of tiles in the order drawn. A seed gives the same hand on every machine.

    >>> deal(7, seed=1)
    'dtrelio'
    """
    if not 1 <= size <= len(BAG):
        raise InputError(f"cannot deal {size} tiles: a hand from the bag has 1 to {len(BAG)}")
    pile, rng = list(BAG), random.Random(seed)
    # Of the generator's methods, only random() is promised never to change.
    return "".join(pile.pop(int(rng.random() * len(pile))) for _ in range(size))


def parse_tiles(text: str) -> str:
    """The tiles of a typed hand, in lower case. Spaces, commas and semicolons may part them."""
    if len(text) > 10 * MAX_TILES:
        raise InputError(f"a hand of {len(text):,} characters: the limit is {MAX_TILES:,} tiles")
    kept = (character for character in text if not character.isspace())
    tiles = lower("".join(kept).replace(",", "").replace(";", ""))
    if not tiles:
        raise InputError("the hand has no tiles: give its letters, such as AEHLNVX")
    if len(tiles) > MAX_TILES:
        raise InputError(f"a hand of {len(tiles):,} tiles: the limit is {MAX_TILES:,}")
    for tile in tiles:
        if unicodedata.category(tile)[0] not in "LM":  # many scripts write vowels as marks
            raise InputError(f"{tile!r} in the hand {text[:40]!r} is not a letter")
    return tiles
