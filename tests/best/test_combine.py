from itertools import combinations
from random import Random

import numpy as np
import pytest

from boggle import load_words, solve
from boggle.best import combine, find_best
from boggle.best.peaks import TIRING, Peaks
from boggle.best.space import Space, symmetries
from boggle.fast.guide import guess, new_guide, shape_of
from boggle.rules import RULES


@pytest.fixture(scope="module")
def space():
    return Space(4, 5, load_words("common"), RULES["classic"])


@pytest.fixture(scope="module")
def shape(space):
    return shape_of(4, 5, len(space.faces))


@pytest.fixture(scope="module")
def run(space):
    run = combine.Combine(space, Random(1))
    while run.climbs < 400:
        run.step(space)
    return run


def test_the_peaks_have_true_scores_and_are_unlike_each_other(space, run):
    layouts = [layout.tobytes() for layout in run.peaks.layouts]
    assert len(layouts) > 30
    scores = [score for score, _ in space.score(layouts)]
    assert run.peaks.scores.tolist() == scores == sorted(scores, reverse=True)
    assert run.best == (scores[0], space.canonical(layouts[0]))
    for one, other in combinations(layouts, 2):
        for image in symmetries(4, 5):
            assert sum(one[cell] != face for cell, face in zip(image, other, strict=True)) > 3


def test_a_higher_peak_replaces_one_like_it_and_a_lower_one_gets_its_turn(space):
    peaks, first, other = Peaks(space.cells), bytes(range(20)), bytes(20)
    better = (bytes([9]) + first[1:])[::-1]
    for score, layout in (900, first), (990, other), (1000, better), (950, first):
        peaks.admit(space, score, layout)
    assert peaks.scores.tolist() == [1000, 990]
    turns = 1 + int(0.01 / TIRING)
    assert [peaks.next_parent()[1] for _ in range(turns + 1)] == [better] * turns + [other]


def test_children_climb_higher_than_random_starts_with_as_many_boards_scored(space, run):
    control = combine.Combine(space, Random(1))
    control._children = lambda space: {}
    while control.scored < run.scored:
        control.step(space)
    assert run.peaks.scores[:20].sum() > control.peaks.scores[:20].sum()


def test_the_guide_learns_which_moves_are_better(space, shape, run):
    layout = run.peaks.layouts[20].tobytes()
    guesses = guess(run.guide, shape, layout)
    real = np.isfinite(guesses)
    found = space.score([space.after(layout, *move) for move in shape.moves[real]])
    assert np.corrcoef(guesses[real], [score for score, _ in found])[0, 1] > 0.6


def test_a_guessed_gain_is_the_change_in_the_models_worth(space, shape):
    random, guide = np.random.default_rng(0), new_guide(len(space.faces))
    pairs = random.random(guide.pairs.shape)
    guide.places[:] = random.random(guide.places.shape)
    guide.pairs[:] = pairs + pairs.transpose(0, 2, 1)

    def worth(layout):
        faces = np.frombuffer(layout, np.uint8)
        pairs = guide.pairs[shape.distance, faces[:, None], faces[shape.near]] * shape.strength
        return guide.places[shape.place, faces].sum() + pairs.sum() / 2

    _, layout = space.random_start(Random(0))
    boards = [space.after(layout, *move) for move in shape.moves]
    changes = [worth(after) - worth(layout) if after != layout else -np.inf for after in boards]
    assert guess(guide, shape, layout) == pytest.approx(changes)


@pytest.mark.parametrize(
    "rows, cols, words",
    [
        (1, 1, ["tea"]),
        (5, 5, ["aaa"]),
        (21, 1, ["кот", "ток"]),
        (2, 11, ["quit"]),
        (5, 13, ["tea"]),
    ],
)
def test_odd_shapes_and_lists(rows, cols, words, monkeypatch):
    monkeypatch.setattr(combine, "FOUNDERS", 10)
    monkeypatch.setattr(combine, "PATIENCE", 30)
    best = find_best(rows, cols, words, runs=1, method="combine")
    assert best.score == solve(best.board, words).score == (len(words) if rows * cols > 1 else 0)
