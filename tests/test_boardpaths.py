from collections import Counter

import pytest
from hypothesis import given

from boggle import Board, InputError
from boggle.boardpaths import count_paths, paths_by_length
from tests.boards_support import all_paths, boards


@pytest.mark.parametrize(("side", "paths"), [(1, 1), (2, 64), (3, 10_305), (4, 12_029_640)])
def test_published_counts(side, paths):
    assert count_paths(Board.parse("a" * side**2)) == paths


@given(boards())
def test_counts_agree_with_listing_every_path(board):
    assert paths_by_length(board) == Counter(map(len, all_paths(board)))


def test_a_large_board_is_refused():
    with pytest.raises(InputError, match="at most 16 cells, not 25"):
        count_paths(Board.parse("a" * 25))
