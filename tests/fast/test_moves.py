from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from boggle import Board, load_words, solve
from boggle.fast import Scorer
from boggle.rules import RULES
from tests.boards_support import FACES, brute_force, games

UNBEATABLE = 10**9


def after(board, faces, cell, other):
    laid = [*board.faces, *faces]
    laid[cell], laid[other] = laid[other], laid[cell]
    return Board(board.rows, board.cols, tuple(laid[: len(board.faces)]))


def score_moves(scorer, board, faces, moves, score):
    grid = np.array([faces.index(face) for face in board.faces]).reshape(board.rows, board.cols)
    return scorer.score_moves(grid, faces, np.array(moves), score)


def assert_agrees(scorer, board, faces, moves, true_score):
    """A change is exact, a swap is never too low, and whatever seems to be a gain is exact."""
    score = true_score(board)
    bounds = score_moves(scorer, board, faces, moves, UNBEATABLE)
    for move, bound in zip(moves, bounds, strict=True):
        truth = true_score(after(board, faces, *move))
        assert bound >= truth if move[1] < len(board.faces) else bound == truth
        [given] = score_moves(scorer, board, faces, [move], score)
        assert given == truth or truth <= given <= score


@settings(max_examples=40)
@given(games(max_cells=6))
def test_every_move_agrees_with_trying_every_path(game):
    board, words = game
    faces, cells = list(dict.fromkeys(FACES)), len(board.faces)
    moves = [move for move in combinations(range(cells + len(faces)), 2) if move[0] < cells]

    def true_score(board):
        return RULES["classic"].score(brute_force(board, words))

    assert_agrees(Scorer(words), board, faces, moves, true_score)


@pytest.mark.parametrize("rows, cols", [(5, 5), (4, 8), (3, 11), (8, 8)])
def test_moves_on_rich_boards_agree_with_scoring_from_scratch(rows, cols):
    scorer, random, cells = Scorer(load_words("common")), Random(rows), rows * cols
    faces = [*"aeinrstl", "qu"]
    board = Board(rows, cols, tuple(random.choices(faces, k=cells)))
    moves = [(cell, random.randrange(cell + 1, cells + 9)) for cell in [*range(cells)] * 3]
    assert_agrees(scorer, board, faces, moves, scorer.score)


def test_a_word_that_needs_one_of_two_cells_is_no_gain_when_both_go():
    faces, words = [*"atex"], ["tea"]
    board = Board.parse("tea/xxx/xxx/tea")  # swapping the first t and the last a spoils both
    assert solve(after(board, faces, 0, 11), words).score == 0
    assert score_moves(Scorer(words), board, faces, [(0, 11)], 1) == [1]
    assert score_moves(Scorer(words), board, faces, [(0, 11)], 0) == [0]


def test_it_stops_soon_after_a_gain():
    board, faces = Board.parse("tex/"), [*"texa"]
    scores = score_moves(Scorer(["tea"]), board, faces, [(0, 4)] * 5 + [(2, 6)] * 20, 0)
    assert scores.tolist() == [0, 0, 0, 0, 0, 1, 1, 1]


def test_too_many_paths_are_refused_and_leave_nothing_behind():
    scorer, faces = Scorer(["aaa", "aab", "a" * 9]), ["a", "b"]
    assert score_moves(scorer, Board.parse("a" * 25), faces, [(0, 26)], 0) is None
    assert score_moves(scorer, Board.parse("a" * 81), faces, [(0, 82)], 0) is None
    assert_agrees(scorer, Board.parse("aab/bbb"), faces, [(0, 7), (2, 6), (1, 5)], scorer.score)
