"""Check a Bananagrams grid, or a short proof that a hand has none."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from itertools import product

from boggle.formats.text import lower
from boggle.wordlists import Words, as_words


def check_grid(rows: Iterable[str], tiles: str, words: Words) -> str | None:
    """The rows ("." for a gap) use just these tiles, in one piece, and every run is a word.

    >>> check_grid(["cat", "o..", "w.."], "catow", ["cat"])
    "'cow' is not a word."
    """
    rows, tiles = [lower(row) for row in rows], lower(tiles)
    if len({len(row) for row in rows}) > 1:
        return "The rows are not all of one length."
    placed, hand = Counter("".join(rows).replace(".", "")), Counter(tiles)
    if extra := placed - hand:
        return f"The grid has tiles that the hand lacks: {''.join(sorted(extra.elements()))}."
    if unused := hand - placed:
        return f"Tiles are left over: {''.join(sorted(unused.elements()))}."
    if len(tiles) < 2:
        return "A grid needs a word of two letters or more."
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    runs = [run for line in [*rows, *columns] for run in line.split(".") if len(run) > 1]
    if isinstance(words, Container) and not isinstance(words, str):
        runs = [run for run in runs if run not in words]  # this spares tidying a long list
    known = set(as_words(words)) if runs and not _only_looks_up(words) else set()
    for run in runs:
        if run not in known:
            return f"{run!r} is not a word."
    unreached = {(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile != "."}
    frontier = [unreached.pop()]
    while frontier:
        r, c = frontier.pop()
        touching = unreached & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        unreached -= touching
        frontier += touching
    return "The tiles are not all joined." if unreached else None


def check_stuck_tiles(stuck: str, tiles: str, words: Words) -> str | None:
    """One tile is in no word; or two are neither in one word nor in two that may cross.

    >>> check_stuck_tiles("q", "catq", ["cat"]) is None
    True
    >>> check_stuck_tiles("c", "catq", ["cat"])
    "The hand can make 'cat', which holds c."
    """
    stuck, tiles = lower(stuck), lower(tiles)
    hand = Counter(tiles)
    if len(stuck) not in (1, 2) or not Counter(stuck) <= hand:
        return f"{stuck!r} is not one or two tiles of the hand."
    spelt = _makeable(hand, words)
    for word in spelt:
        if Counter(stuck) <= spelt[word]:
            return f"The hand can make {word!r}, which holds {' and '.join(stuck)}."
    if len(stuck) == 2:
        for first, second in product(*([w for w in spelt if tile in w] for tile in stuck)):
            if (spelt[first] + spelt[second] - hand).total() <= 1:
                return f"The hand has the tiles for {first!r} and {second!r}, if they may cross."
    return None


def check_prices(prices: Mapping[str, int], tiles: str, words: Words) -> str | None:
    """At these prices the hand costs more than any grid of its words could.

    A grid of W words has at least W - 1 crossings, and its words pay for a crossing tile twice.

    >>> check_prices({"a": -1, "t": 2}, "attt", ["at"]) is None
    True
    """
    prices, tiles = {lower(tile): price for tile, price in prices.items()}, lower(tiles)
    if unpriced := set(tiles) - set(prices):
        return f"There is no price for {', '.join(sorted(unpriced))}."
    costs = [sum(prices[letter] for letter in word) for word in _makeable(Counter(tiles), words)]
    ceiling = max([0, *costs])
    most = ceiling + sum(ceiling - prices[tile] for tile in tiles if prices[tile] < ceiling)
    cost = sum(prices[tile] for tile in tiles)
    return None if cost > most else f"The hand costs {cost}, and a grid might cost up to {most}."


def _only_looks_up(words: object) -> bool:
    return isinstance(words, Container) and not isinstance(words, Iterable)


def _makeable(hand: Counter[str], words: Words) -> dict[str, Counter[str]]:
    letters = set(hand)
    spelt = {
        word: Counter(word)
        for word in as_words(words)
        if len(word) > 1 and letters.issuperset(word)
    }
    return {word: needs for word, needs in spelt.items() if needs <= hand}
