"""One colour for each contender, in every lesson.

The colours stay apart for colour-blind readers: Okabe and Ito's set, and two of Paul Tol's.
"""

import itertools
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
    "letter masks": VERMILION,
    "branch-free": INDIGO,
    "all cores": WINE,
    "norvig": GREY,
    "hybrid-boggle": BLACK,
    "networkx": GREY,
    "bfs": SKY,
    "dfs": PURPLE,
    "plain lists": GREEN,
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
    "scan": ORANGE,
    "greedy": ORANGE,
    "grid or proof": BLUE,
    "rust solver": BLACK,
    "climb": BLUE,
    "anneal": VERMILION,
}


def palette(names: Iterable[Name]) -> dict[Name, str]:
    """A seaborn palette. A name that has no colour of its own gets one that is free."""
    unique = list(dict.fromkeys(names))
    taken = {_CONTENDERS.get(name) for name in unique}
    free = itertools.cycle([shade for shade in CYCLE if shade not in taken] or CYCLE)
    return {name: _CONTENDERS.get(name) or next(free) for name in unique}


def colour(name: str) -> str:
    """The colour of one contender."""
    return palette([name])[name]
