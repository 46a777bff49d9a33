"""Independent answers and generated boards, for the tests of anything that solves a board."""

import csv
from functools import cache

from hypothesis import strategies as st

from boggle import Board, load_words

PUBLISHED_ROWS = range(30)
FACES = ["a", "b", "e", "t", "a", "b", "e", "t", "qu", "ab", "bet", "é", ""]


def touching(board, one, other):
    (r1, c1), (r2, c2) = divmod(one, board.cols), divmod(other, board.cols)
    return max(abs(r1 - r2), abs(c1 - c2)) == 1


def all_paths(board):
    """Every path, by length. It uses only the board's size and faces, and never prunes."""
    cells = [cell for cell, face in enumerate(board.faces) if face]
    near = {one: [other for other in cells if touching(board, one, other)] for one in cells}
    paths = [(cell,) for cell in cells]
    for path in paths:
        paths.extend((*path, cell) for cell in near[path[-1]] if cell not in path)
    return paths


def spell(board, path):
    return "".join(board.faces[cell] for cell in path)


def brute_force(board, words, min_length=3):
    """The words on a board of at most nine cells or so."""
    spelt = {spell(board, path) for path in all_paths(board)}
    return {word for word in words if word in spelt and len(word) >= min_length}


@st.composite
def boards(draw, faces=FACES, max_cells=8):
    """Small rectangles, with repeated letters, faces of several letters and blocked cells."""
    shapes = [(r, c) for r in range(1, 5) for c in range(1, 5) if r * c <= max_cells]
    rows, cols = draw(st.sampled_from(sorted(shapes, key=lambda shape: -min(shape))))
    chosen = draw(st.lists(st.sampled_from(faces), min_size=rows * cols, max_size=rows * cols))
    return Board(rows, cols, tuple(chosen))


@st.composite
def games(draw, faces=FACES, max_cells=8):
    """A board and sorted words: some on it, and near misses that jump, repeat or stop short."""
    board = draw(boards(faces, max_cells))
    walks = st.lists(st.sampled_from(range(len(board.faces))), min_size=1, max_size=6)
    paths = draw(st.lists(walks, max_size=8))
    if legal := all_paths(board):
        paths += [legal[draw(st.integers(0, len(legal) - 1))] for _ in range(6)]
    spelt = [spell(board, path) for path in paths]
    return board, sorted({part for word in spelt for part in (word, word[:-1], word[1:]) if part})


@cache
def reference_words(path):
    return load_words(path)


def published(reference, index):
    """Row `index` of scores.csv: the board, its word list's file, the rules and the score."""
    with (reference / "scores.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == len(PUBLISHED_ROWS)
    row = rows[index]
    if row["board"].endswith(".txt"):
        board = Board.read(reference / row["board"], row["rules"])
    else:
        board = Board.parse(row["board"], row["rules"])
    return board, reference / row["words"], row["rules"], int(row["score"])
