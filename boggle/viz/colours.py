"""One colour for each contender, in every lesson.

The colours stay apart for colour-blind readers: Okabe and Ito's set, and two of Paul Tol's.
"""

from collections.abc import Hashable, Iterable
from typing import TypeVar

Name = TypeVar("Name", bound=Hashable)

BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
VERMILION = "#D55E00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
YELLOW = "#F0E442"
GREY = "#8C8C8C"
SILVER = "#BDBDBD"
BLACK = "#222222"
INDIGO = "#332288"
WINE = "#882255"

CYCLE = [BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, INDIGO, WINE, GREY, BLACK, YELLOW]

# Other people's programs are grey or black.
_CONTENDERS: dict[Hashable, str] = {
    "linear": VERMILION,
    "sorted-set": ORANGE,
    "binary-search": PURPLE,
    "hash-set": GREEN,
    "trie": BLUE,
    "slot-trie": SKY,
    "compressed-trie": INDIGO,
    "marisa-trie": BLACK,
    "pygtrie": GREY,
    "lexicon-first": ORANGE,
    "board-first": GREEN,
    "unpruned": VERMILION,
    "trie-walker": BLUE,
    "packed trie": SKY,
    "compiled": PURPLE,
    "branch-free": INDIGO,
    "norvig": GREY,
    "hybrid-boggle": BLACK,
    "networkx": GREY,
    "bfs": SKY,
    "dfs": PURPLE,
    "list of lists": GREEN,
    "dict of dicts": BLUE,
    "matrix": VERMILION,
    "scipy": BLACK,
    "networkx, dist only": SILVER,
    "networkx prim": GREY,
    "networkx kruskal": SILVER,
    "dijkstra": BLUE,
    "bellman-ford": VERMILION,
    "prim": GREEN,
    "kruskal": ORANGE,
    "brute force": VERMILION,
    "held-karp": INDIGO,
    "nearest neighbour": ORANGE,
    "spanning tree": GREEN,
    "2-opt": PURPLE,
    "kicks": BLUE,
    "sorted key": BLUE,
    "permutations": VERMILION,
    "scan": GREEN,
    "greedy": ORANGE,
    "grid or proof": BLUE,
    "rust solver": BLACK,
    "climb": BLUE,
    "anneal": VERMILION,
}
_given: dict[Hashable, str] = {}  # to other names, as they were met


def palette(names: Iterable[Name]) -> dict[Name, str]:
    """A seaborn palette. Up to eleven names are all given different colours.

    A name that the lessons do not know keeps the colour that it was first given, unless another
    name in the same call has it.
    """
    unique = list(dict.fromkeys(names))
    chosen = {name: _CONTENDERS[name] for name in unique if name in _CONTENDERS}
    for name in unique:
        if name in _given and _given[name] not in chosen.values():
            chosen[name] = _given[name]
    for name in (name for name in unique if name not in chosen):
        chosen[name] = min(CYCLE, key=list(chosen.values()).count)
        if isinstance(name, str):
            _given.setdefault(name, chosen[name])
    return {name: chosen[name] for name in unique}


def colour(name: str) -> str:
    """The colour of one contender. Each new name gets a colour that no other new name has."""
    if name not in _CONTENDERS and name not in _given:
        _given[name] = min(CYCLE, key=list(_given.values()).count)
    return palette([name])[name]
