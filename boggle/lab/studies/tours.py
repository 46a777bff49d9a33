"""Hard problems: making change, and how close the quick tours come to the shortest."""

from collections.abc import Callable
from typing import Any

from boggle.graphs import (
    Graph,
    best_tour,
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
    "nearest neighbour": nearest_neighbour_tour,
    "spanning tree": spanning_tree_tour,
    "2-opt": lambda graph: two_opt(graph, nearest_neighbour_tour(graph)),
    "kicks": kicked_tour,
}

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


def _tsplib(method: str, instance: str, seed: int) -> Trial:
    graph: Graph[Any]
    if instance == _BUNDLED:
        graph = load_map(14).flights
        optimum = best_tour(graph).length
    else:
        graph = read_graph(reference_path(f"tsplib/{instance}.tsp"))
        optimum = TSPLIB_OPTIMA[instance]
    columns = {"cities": len(graph), "optimum": optimum}
    return Trial(
        run=lambda: _METHODS[method](graph),
        answer=lambda tour: tour_length(graph, tour),
        counts=lambda tour: {**columns, "length": tour_length(graph, tour)},
    )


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
        name="tsplib",
        question="How far are the quick tours from TSPLIB's proved optima?",
        prepare=_tsplib,
        contender="method",
        agree=False,
        quick=once(grid(instance=[_BUNDLED], method=_METHODS)),
        full=once(grid(instance=TSPLIB_OPTIMA, method=_METHODS)),
    ),
]
