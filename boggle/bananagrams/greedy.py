"""The greedy player of Chris Piech's handout for Stanford's CS106B, quirks included.

It differs in one way: it passes over a move that would run into another word and spoil it.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from itertools import islice

from boggle.anagrams import anagram_map
from boggle.bananagrams.backtrack import backtrack
from boggle.bananagrams.bag import parse_tiles
from boggle.bananagrams.grid import ACROSS, DOWN, Grid, Move, row_and_column
from boggle.bananagrams.index import WordIndex, as_index
from boggle.bananagrams.subsets import CAP, ranked_words, subset_search, weight
from boggle.errors import InputError
from boggle.wordlists import Words


def spots(grid: Grid) -> Iterator[tuple[int, int]]:
    """The cells and directions with a clear lane, three cells wide and a rack long each way."""
    reach = len(grid.rack)
    places = [row_and_column(cell) for cell in sorted(grid.tiles)]
    for row, column in places:
        if not any(abs(r - row) <= 1 and 0 < abs(c - column) <= reach for r, c in places):
            yield row * DOWN + column, ACROSS
        if not any(abs(c - column) <= 1 and 0 < abs(r - row) <= reach for r, c in places):
            yield row * DOWN + column, DOWN


def handout_moves(grid: Grid, choose: Callable[[str, str], list[str]]) -> list[Move]:
    """The moves that the handout considers, its favourite first. A few are illegal.

    `choose(rack, seed)` gives the words to play through a tile with the letter `seed`.
    """
    if not grid.tiles:
        return [Move(word) for word in choose(grid.rack, "")]
    moves = []
    for cell, step in spots(grid):
        seed = grid.tiles[cell]
        for word in choose(grid.rack, seed):
            moves.append(Move(word, cell - word.index(seed) * step, step))
    # The handout means to leave out the seed's weight, but leaves out the first letter's.
    return sorted(moves, key=lambda move: -weight(move.word[1:]))


def legal_moves(grid: Grid, moves: Iterable[Move], words: Container[str]) -> Iterator[Move]:
    """The check that the handout lacks: a word may end against a tile just beyond its lane."""
    for move in moves:
        run = grid.run_through(move.start, move.word, move.step)
        if run.word in words and grid.allows(run, words):
            yield run


def play_greedy(
    tiles: str, words: WordIndex | Words, *, cap: int | None = CAP, literal: bool = False
) -> Grid:
    """Play the best move until there is none. Tiles left over are on the grid's rack.

    With `literal`, words come from the queue itself: the same words, far more slowly.

    >>> play_greedy("catoxq", ["cat", "ox", "to"])
    <Grid 't./ox', rack 'caq'>
    """
    grid, index = Grid(parse_tiles(tiles)), as_index(words)
    _check_cap(cap)
    vocabulary = index.vocabulary(grid.rack)
    families = anagram_map(vocabulary.spell()) if literal else {}

    @cache
    def choose(rack: str, seed: str) -> list[str]:
        if literal:
            word = subset_search(rack, seed, families, cap)
        else:
            word = next(ranked_words(rack, seed, vocabulary, cap), "")
        return [word] if word else []

    while grid.rack:
        move = next(legal_moves(grid, handout_moves(grid, choose), index.words), None)
        if move is None:
            break
        grid = grid.play(move)
    return grid


def play_repaired(
    tiles: str,
    words: WordIndex | Words,
    *,
    cap: int | None = CAP,
    every_anagram: bool = False,
    choices: int = 1,
    positions: int = 100,
) -> Grid:
    """The greedy player with second thoughts; with the defaults it has none.

    When stuck it goes back, to try the other anagrams of a word, or each of the best `choices`
    words of a turn. It returns the fullest grid among the first `positions` that it reaches.

    >>> play_greedy("cowax", ["cow", "ox", "wax"])
    <Grid '..o/wax', rack 'c'>
    >>> play_repaired("cowax", ["cow", "ox", "wax"], choices=2)
    <Grid 'c../o../wax', rack ''>
    """
    start, index = Grid(parse_tiles(tiles)), as_index(words)
    _check_cap(cap)
    vocabulary = index.vocabulary(start.rack)

    @cache
    def choose(rack: str, seed: str) -> list[str]:
        return list(islice(ranked_words(rack, seed, vocabulary, cap), choices))

    def successors(grid: Grid) -> Iterator[Grid]:
        best_move: dict[str, Move] = {}
        for move in legal_moves(grid, handout_moves(grid, choose), index.words):
            if len(best_move) < choices:
                best_move.setdefault(move.word, move)
        for move in best_move.values():
            yield grid.play(move)
            if every_anagram:
                others = _respellings(move, grid, vocabulary.anagrams(move.word))
                yield from map(grid.play, legal_moves(grid, others, index.words))

    fullest = start
    for grid in islice(backtrack(start, successors), positions):
        fullest = min(fullest, grid, key=lambda grid: len(grid.rack))
        if not grid.rack:
            break
    return fullest


def _respellings(move: Move, grid: Grid, family: list[str]) -> Iterator[Move]:
    """The other words of the family, each laid through the same tile as the move."""
    crossed = [cell for cell in move.cells if cell in grid.tiles]
    for word in family:
        if word != move.word:
            start = move.start
            if crossed:
                start = crossed[0] - word.index(grid.tiles[crossed[0]]) * move.step
            yield Move(word, start, move.step)


def _check_cap(cap: int | None) -> None:
    if cap is not None and cap < 1:
        raise InputError(f"the cap must be at least 1, or None for no cap, not {cap}")
