import random
from itertools import pairwise

import pytest

from boggle import Board, InputError
from boggle.viz import draw_board
from tests.viz.drawn import Drawn


def test_the_text_says_what_is_shown():
    picture = draw_board("qi/ts", [0, 1, 2])
    assert picture.text == "A 2×2 board, qi/ts. The path 0 → 1 → 2 spells quit."
    assert picture.png.startswith(b"\x89PNG")
    assert picture.png != draw_board("qi/ts", [0, 1, 3]).png


def in_reading_order(shapes):
    return sorted(shapes, key=lambda shape: (shape.centre.imag, shape.centre.real))


def test_tiles_lie_row_by_row_from_the_top():
    drawn = Drawn(draw_board, "aqß/d_f")
    faces = in_reading_order(drawn.shapes("face"))
    assert [face.text for face in faces] == ["A", "Qu", "ß", "D", "", "F"]
    assert drawn.ax.get_ylim()[0] < drawn.ax.get_ylim()[1]


@pytest.mark.parametrize(("size", "dpi"), [((2, 2), 200), ((12, 5), 72), ((7, 9), 100)])
def test_tiles_have_their_colours_and_fit_axes_of_any_size(size, dpi):
    drawn = Drawn(draw_board, "abc/d_f", [0, 3], highlight={2, 0}, size=size, dpi=dpi)
    tiles = in_reading_order(drawn.shapes("vertex"))
    assert " ".join(map(drawn.look, tiles)) == "tree plain waiting current tried plain"
    assert drawn.colour((tiles[4].centre + tiles[5].centre) / 2).min() > 0.9  # the gap is white


@pytest.mark.parametrize("seed", range(5))
def test_any_path_has_an_arrow_for_each_move(seed):
    path = random.Random(seed).choices(range(6), k=7)
    drawn = Drawn(draw_board, "abc/def", path)
    tiles = in_reading_order(drawn.shapes("vertex"))

    def cell_at(point):
        return min(range(6), key=lambda cell: abs(tiles[cell].centre - point))

    moves = {(cell_at(a.points[0]), cell_at(a.points[-1])) for a in drawn.shapes("arrow")}
    assert moves == set(pairwise(path))
    assert drawn.shapes("vertex", "current") == [tiles[path[-1]]]


def test_the_text_lists_the_shaded_cells():
    assert draw_board("ab/cd", highlight=[3, 0]).text == "A 2×2 board, ab/cd. Shaded: 0, 3."


def test_a_picture_is_of_the_path_as_it_was():
    path = [0, 1]
    picture = draw_board("ab/cd", path)
    path.append(3)
    assert picture.png == draw_board("ab/cd", [0, 1]).png


def test_text_is_not_read_as_a_formula():
    board = Board.parse([[r"$\nonsense$", "<script>"], ["=1+1", "ß"]])
    picture = draw_board(board, title=r"$\nonsense$")
    assert r"$\nonsense$ <script>" in picture.text
    assert picture.png  # matplotlib would raise if it read mathematics


def test_an_empty_board_can_be_drawn():
    picture = draw_board("0 4")
    assert picture.text.startswith("A 0×4 board") and picture.png


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(InputError, match="too large to draw"):
        draw_board("a" * 41 + "/")
    with pytest.raises(InputError, match="no cell 4"):
        draw_board("ab/cd", [0, 4])
    with pytest.raises(InputError, match="no cell -1"):
        draw_board("ab/cd", highlight=[-1])
