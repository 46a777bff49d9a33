from boggle import Board
from boggle.classroom.checks.inputs import fewer, picture, shrink


def shrunk(items, tries):
    return shrink(items, list, lambda case: max([0, *case]) > 40, fewer, tries)


def test_a_list_shrinks_to_what_matters():
    assert shrunk([5, 80, 3, 7, 9], tries=50) == [80]


def test_shrinking_stops_when_its_tries_are_used():
    assert shrunk([5, 80, 3, 7, 9], tries=2) == [5, 80, 3]


def test_a_board_is_drawn():
    assert picture([Board.parse("abc/def/ghi")])[0].png.startswith(b"\x89PNG")
