from itertools import pairwise, product

import pytest

from boggle.errors import InputError
from boggle.graphs import bfs, maze, path_to
from boggle.viz import draw_maze, step_through
from boggle.viz.shapes.walls import walls
from tests.viz.drawn import Drawn


@pytest.mark.parametrize("seed", range(5))
def test_there_is_a_wall_between_two_squares_just_where_there_is_no_edge(seed):
    graph = maze(5, 7, seed=seed, loops=seed)
    runs = list(walls(graph))
    for (row, col), (down, right) in product(graph, [(0, 1), (1, 0), (0, -1), (-1, 0)]):
        between = complex(col + right / 2, row + down / 2)
        is_wall = any(abs(a - between) + abs(between - b) == abs(a - b) for a, b in runs)
        assert is_wall == ((row + down, col + right) not in graph[row, col])


def test_a_large_maze_shows_its_path_and_its_search():
    graph = maze(40, 60, seed=1)
    dist, prev = bfs(graph, (0, 0))
    picture = draw_maze(graph, path_to(prev, (39, 59)), order=list(dist)[:500])
    sides = 41 * 60 + 40 * 61 - (40 * 60 - 1)  # less one for each edge of a spanning tree
    assert f"40×60 maze with {sides:,} pieces of wall. 500 squares are shaded" in picture.text
    assert f"takes {dist[39, 59]} steps, from (0, 0) to (39, 59)" in picture.text
    assert len(picture.png) < 100_000


def test_each_square_is_shaded_by_when_it_was_met():
    graph = maze(3, 4, seed=1)
    order = list(bfs(graph, (1, 2))[0])
    drawn = Drawn(draw_maze, graph, order=[*order[:-1], order[0]])
    xs = [point.real for wall in drawn.shapes("wall") for point in wall.points]
    side = (max(xs) - min(xs)) / 4
    reds = [drawn.colour(complex(col, row) * side)[0] for row, col in order]
    assert reds[-1] == 1  # it was never met, and is white
    assert all(early > late for early, late in pairwise(reds[:-1]))


def test_a_path_ends_at_an_orange_dot_and_a_missing_square_is_solid():
    path = [(0, 0), (0, 1), (1, 1)]
    drawn = Drawn(draw_maze, list(pairwise(path)), path)
    (route,), (solid,) = drawn.shapes("route"), drawn.shapes("square")
    side = solid.size.real
    assert [point / side for point in route.points] == [0, 1, 1 + 1j]
    assert (solid.centre / side, drawn.look(solid)) == (1j, "tried")
    assert [dot.centre for dot in drawn.shapes("vertex", "current")] == [route.points[-1]]


def test_the_player_draws_a_maze_with_walls():
    (drawing,) = step_through(bfs, maze(3, 4, seed=1), (0, 0), only="discover").drawings
    kinds = [part.kind for part, _ in drawing.at(0)]
    assert (kinds.count("square"), kinds.count("edge")) == (12, 0)
    assert "wall" in kinds


@pytest.mark.parametrize(
    ("graph", "path", "message"),
    [
        ([("a", "b")], None, "use draw_graph"),
        ([((0, 0), (1, 1))], None, "share a side"),
        ([((0, 0), (0, 1))], [(0, 2)], r"\(0, 2\) is not a square"),
        ([((0, 0), (0, 1)), ((0, 1), (0, 2))], [(0, 0), (0, 2)], "there is no edge"),
    ],
)
def test_what_is_no_maze_or_no_path_says_why(graph, path, message):
    with pytest.raises(InputError, match=message):
        draw_maze(graph, path)
