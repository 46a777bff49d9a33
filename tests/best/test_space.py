from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boggle import Board, solve
from boggle.best import canonical
from boggle.best.space import Space
from boggle.rules import RULES

WORDS = ["ate", "eat", "tea", "tee", "teat"]


def images(board):
    """The turns and reflections that keep the shape, made by turning lists of rows."""
    rows = [board.faces[at : at + board.cols] for at in range(0, len(board.faces), board.cols)]
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        if len(rows) == board.rows:
            yield from (Board.parse(rows), Board.parse(rows[::-1]))


@st.composite
def layouts(draw):
    rows, cols = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    faces = draw(st.lists(st.integers(0, 2), min_size=rows * cols, max_size=rows * cols))
    return Space(rows, cols, WORDS, RULES["classic"]), bytes(faces)


@settings(max_examples=50, deadline=None, derandomize=True)
@given(layouts())
def test_every_image_has_one_canonical_form_and_one_score(case):
    space, layout = case
    board = space.board(layout)
    first = min(images(board), key=lambda image: image.faces)
    assert {canonical(image) for image in images(board)} == {first}
    assert space.board(space.canonical(layout)) == first
    assert {solve(image, WORDS).score for image in images(board)} == {space.score([layout])[0][0]}


@pytest.mark.parametrize("rows, cols, classes", [(2, 2, 6), (3, 3, 102), (2, 3, 24), (1, 4, 10)])
def test_boards_of_two_letters_fall_into_as_many_classes_as_burnside_counts(rows, cols, classes):
    boards = (Board(rows, cols, faces) for faces in product("ab", repeat=rows * cols))
    assert len(set(map(canonical, boards))) == classes


@settings(max_examples=50, deadline=None, derandomize=True)
@given(layouts(), st.integers(0, 500))
def test_once_round_the_moves_makes_each_change_and_each_swap_once(case, first):
    space, layout = case
    cells = range(space.cells)
    expected = [layout[:i] + bytes([face]) + layout[i + 1 :] for i in cells for face in range(3)]
    for i, j in combinations(cells, 2):
        expected.append(bytes(layout[{i: j, j: i}.get(cell, cell)] for cell in cells))
    found = space.neighbours(layout, range(first, first + space.moves))
    assert sorted(found) == sorted(other for other in expected if other != layout)


@pytest.mark.parametrize("rows, cols", [(3, 4), (4, 3), (1, 12), (12, 1)])
def test_a_start_always_spells_something_if_a_word_fits(rows, cols):
    space = Space(rows, cols, ["incomprehensibly", "quarterbacked"], RULES["classic"])
    assert {space.random_start(Random(seed))[0] for seed in range(5)} == {11}
