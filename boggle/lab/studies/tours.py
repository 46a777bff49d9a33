"""Hard problems: where exact tours hit the wall, and how close the quick ones come."""

import math
import random
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from boggle.graphs import (
    Graph,
    best_tour,
    brute_force_tour,
    held_karp_tour,
    kicked_tour,
    load_map,
    nearest_neighbour_tour,
    optimal_change,
    read_graph,
    spanning_tree_tour,
    tour_length,
    two_opt,
)
from boggle.lab.study import Plan, Study, Trial, grid, once, reference_path

_METHODS: dict[str, Callable[[Graph[Any]], list[Any]]] = {
    "brute force": brute_force_tour,
    "held-karp": held_karp_tour,
    "nearest neighbour": nearest_neighbour_tour,
    "spanning tree": spanning_tree_tour,
    "2-opt": lambda graph: two_opt(graph, nearest_neighbour_tour(graph)),
    "kicks": kicked_tour,
}
_EXACT = ["brute force", "held-karp"]
_HEURISTICS = ["nearest neighbour", "spanning tree", "2-opt", "kicks"]

# The proved optima that TSPLIB publishes.
TSPLIB_OPTIMA = {
    "burma14": 3323,
    "ulysses16": 6859,
    "gr17": 2085,
    "gr21": 2707,
    "ulysses22": 7013,
    "gr24": 1272,
    "fri26": 937,
    "bays29": 2020,
    "att48": 10628,
    "eil51": 426,
    "berlin52": 7542,
    "kroA100": 21282,
}
_BUNDLED = "map14"  # the quick plan's stand-in: the first 14 cities of the bundled map


def _tour(method: str, graph: Graph[Any], **columns: float) -> Trial:
    return Trial(
        run=lambda: _METHODS[method](graph),
        answer=lambda tour: tour_length(graph, tour),
        counts=lambda tour: {**columns, "length": tour_length(graph, tour)},
    )


def _exact(method: str, cities: int, seed: int) -> Trial:
    return _tour(method, load_map(cities).flights)


@lru_cache(maxsize=1)
def _scattered(cities: int, seed: int) -> Graph[int]:
    """Cities at random in a square."""
    rng = random.Random(seed)
    places = dict(enumerate((10_000 * rng.random(), 10_000 * rng.random()) for _ in range(cities)))
    return {
        u: {v: math.ceil(math.dist(here, there)) for v, there in places.items() if v != u}
        for u, here in places.items()
    }


def _heuristic(method: str, cities: int, seed: int) -> Trial:
    return _tour(method, _scattered(cities, seed))


def _tsplib(method: str, instance: str, seed: int) -> Trial:
    if instance == _BUNDLED:
        flights = load_map(14).flights
        return _tour(method, flights, cities=len(flights), optimum=best_tour(flights).length)
    graph = read_graph(reference_path(f"tsplib/{instance}.tsp"))
    return _tour(method, graph, cities=len(graph), optimum=TSPLIB_OPTIMA[instance])


def _change(amount: int, seed: int) -> Trial:
    return Trial(
        run=lambda: optimal_change(amount, [25, 12, 10, 5, 1]),
        counts=lambda change: {"coins": len(change)},
    )


STUDIES = [
    Study(
        name="making-change",
        question="How does the time to find the fewest coins grow with the amount?",
        prepare=_change,
        grows="amount",
        quick=Plan(grid(amount=[1000, 2000, 4000]), repeats=2),
        full=Plan(grid(amount=[5000, 10_000, 20_000, 40_000, 80_000]), repeats=5),
    ),
    Study(
        name="exact-tours",
        question="Where do brute force and Held-Karp hit the wall?",
        prepare=_exact,
        contender="method",
        grows="cities",
        quick=Plan(grid(cities=range(5, 9), method=_EXACT), repeats=2),
        full=Plan(
            grid(cities=range(5, 12), method=_EXACT)
            + grid(cities=range(12, 20), method=_EXACT[1:]),
            repeats=2,
            warm_up=False,
        ),
    ),
    Study(
        name="tour-heuristics",
        question="How do the quick tours' times and lengths grow with the number of cities?",
        prepare=_heuristic,
        contender="method",
        agree=False,
        grows="cities",
        quick=once(grid(cities=[25, 50], method=_HEURISTICS)),
        full=once(grid(cities=[50, 100, 200, 400, 800], method=_HEURISTICS), inputs=3),
    ),
    Study(
        name="tsplib",
        question="How far are the quick tours from TSPLIB's proved optima?",
        prepare=_tsplib,
        contender="method",
        agree=False,
        quick=once(grid(instance=[_BUNDLED], method=_HEURISTICS)),
        full=once(grid(instance=TSPLIB_OPTIMA, method=_HEURISTICS)),
    ),
]
