"""The best tour that can be had in seconds."""

from dataclasses import dataclass
from typing import Generic

from boggle.errors import InputError
from boggle.graphs.inputs import completed
from boggle.graphs.tours.distances import tour_length
from boggle.graphs.tours.exact import held_karp_tour
from boggle.graphs.tours.kicks import kicked_tour
from boggle.graphs.types import Graph, V

_EXACT_UP_TO = 17  # about a second; each city more doubles it


@dataclass(frozen=True)
class Tour(Generic[V]):
    """`optimal` is True when the tour is proved shortest. One that is not may still be.

    >>> found = best_tour({"a": {"b": 1}, "b": {"c": 2}, "c": {"a": 3}})
    >>> found.length, found.tour, found.optimal
    (6, ['a', 'b', 'c'], True)
    """

    length: float
    tour: list[V]
    optimal: bool


def best_tour(graph: Graph[V]) -> Tour[V]:
    """Held-Karp up to 17 cities. Beyond that a heuristic, for complete undirected graphs.

    >>> from boggle.graphs import load_map
    >>> best_tour(load_map(4).flights)
    Tour(length=8436, tour=['New York City', 'Houston', 'Los Angeles', 'Chicago'], optimal=True)
    """
    graph = completed(graph, weights=True)
    exact = len(graph) <= _EXACT_UP_TO
    if exact:
        tour = held_karp_tour(graph)
    else:
        try:
            tour = kicked_tour(graph, kicks=max(5000, 10 * len(graph)))
        except InputError as error:
            raise InputError(
                f"a tour of more than {_EXACT_UP_TO} cities is found by a heuristic; {error}"
            ) from None
    return Tour(tour_length(graph, tour), tour, exact)
