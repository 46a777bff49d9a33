"""A graph as a maze: squares, with a wall wherever two that touch have no edge."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from numbers import Integral
from typing import Any

from boggle.viz.graph_text import Graph
from boggle.viz.shapes.drawing import Box, Drawing, Line, Part

Square = tuple[int, int]  # a row and a column


def is_maze(graph: Graph) -> bool:
    """Is each vertex a (row, column), and each edge a step to the side that can be taken back?"""
    return all(
        isinstance(v, tuple) and len(v) == 2 and all(isinstance(x, Integral) for x in v)
        for v in graph
    ) and all(
        v in graph and u in graph[v] and abs(u[0] - v[0]) + abs(u[1] - v[1]) == 1
        for u in graph
        for v in graph[u]
    )


def floor(square: Square, side: float) -> Box:
    return Box(complex(square[1], square[0]) * side, side * (1 + 1j))


def add_walls(drawing: Drawing, graph: Mapping[Square, Any], side: float) -> int:
    """Returns how many pieces of wall there are, each as long as one side of a square."""
    runs = list(walls(graph))
    for first, last in runs:
        drawing.add(Part("wall", Line((first * side, last * side))))
    return round(sum(abs(last - first) for first, last in runs))


def walls(graph: Mapping[Square, Any]) -> Iterator[tuple[complex, complex]]:
    """The ends of each straight run of wall. The centre of a square is column + row * 1j."""
    for down, right in (1, 0), (0, 1):
        # A piece of wall is known by the square after it: its line, and how far along it is.
        pieces = sorted(
            {
                (row + ahead, col) if down else (col + ahead, row)
                for row, col in graph
                for ahead, side in ((0, -1), (1, 1))
                if (row + side * down, col + side * right) not in graph[row, col]
            }
        )
        runs = groupby(enumerate(pieces), key=lambda each: (each[1][0], each[1][1] - each[0]))
        for (line, _), run in runs:
            along = [piece[1] for _, piece in run]
            first, last = (
                complex(x, line - 0.5) if down else complex(line - 0.5, x)
                for x in (along[0] - 0.5, along[-1] + 0.5)
            )
            yield first, last
