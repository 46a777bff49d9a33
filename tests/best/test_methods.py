from itertools import pairwise
from random import Random

import pytest

from boggle import load_words, solve
from boggle.best.methods import Anneal, Climb
from boggle.best.space import Space
from boggle.rules import RULES


@pytest.fixture(scope="module")
def space():
    return Space(3, 3, load_words("common"), RULES["classic"])


@pytest.mark.parametrize("pool_size", [1, 5, 20])
def test_a_climb_ends_when_no_neighbour_deserves_a_place_in_its_pool(space, pool_size, monkeypatch):
    monkeypatch.setattr("boggle.best.methods.POOL_SIZE", pool_size)
    run = Climb(space, Random(1))
    while not run.finished:
        run.step(space)
    pool = {layout for _, layout in run.pool}
    assert len({space.canonical(layout) for layout in pool}) == pool_size
    assert run.best == max(run.pool)
    for layout in pool:
        for score, neighbour in space.score(space.neighbours(layout, range(space.moves))):
            assert score <= min(run.pool)[0] or space.canonical(neighbour) in pool


def test_annealing_goes_downhill_less_as_it_cools_and_remembers_its_best(space):
    run, walk = Anneal(space, Random(1)), []
    while not run.finished:
        run.step(space)
        walk.append(run.here[0])
    falls = [after < before for before, after in pairwise(walk)]
    third = len(falls) // 3
    assert sum(falls[:third]) > 5 * sum(falls[-third:])
    assert run.best[0] == max(walk) == solve(space.board(run.best[1]), load_words("common")).score
