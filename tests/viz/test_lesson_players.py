"""The lessons' players stay true when their code is broken. For one lesson, add `-k 08_`."""

import random
import re

import pytest

from boggle._system.paths import LESSONS
from boggle.tracing import recording
from tests.viz.lesson_runs import breaks, functions_in, players_in, rewritten, solutions_in
from tests.viz.witness import faults

BREAKS = 10  # of each player's code
# A caption with one of these gives a reason, which holds only while the code is right.
REASONS = r"(?i)\b(smaller|larger|nearest|best|new|already|front|yes|so|because|beats|all)\b"

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.filterwarnings("ignore:no step has a variable"),
    pytest.mark.parametrize("path", sorted(LESSONS.glob("*.ipynb")), ids=lambda path: path.stem),
]


@pytest.fixture(autouse=True)
def short_runs(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BOGGLE_ONE_ROUND", "1")
    monkeypatch.setattr(recording, "MAX_STEPS", 50)
    monkeypatch.setattr(recording, "MAX_LINES", 1500)


def first_fault(make_player, **options):
    try:
        return next(faults(make_player, **options), None)
    except Exception as error:
        return repr(error)


def test_a_player_is_true_to_broken_code(path):
    found = {}
    for number, (stepped, namespace) in enumerate(players_in(path)):
        player, watching = stepped.player(), "watch" in stepped.options
        assert not re.search(r"No step is labelled|(say|roles)\[", player.text)
        for sentence in stepped.options.get("say", {}).values():
            assert not re.search(REASONS, re.sub("{.*?}", "", sentence)), sentence
        found[number, "unbroken"] = first_fault(stepped.player, watching=watching)
        cells = {step.line[0] for step in player.steps}
        ran = [f for f in functions_in(namespace) if f.__code__.co_filename in cells]
        slips = [(function, *slip) for function in ran for slip in breaks(function)]
        for function, slip, source in random.Random(0).sample(slips, min(BREAKS, len(slips))):
            with rewritten(function, source):
                found[number, slip] = first_fault(stepped.player, watching=watching)
    assert {case: fault for case, fault in found.items() if fault} == {}


def test_each_solution_can_be_stepped_through(path):
    found = {}
    for cell, feedback in solutions_in(path):
        assert feedback.passed, cell
        if feedback.call:
            found[cell] = first_fault(feedback.player)
            assert found[cell] or cell in {step.line[0] for step in feedback.player().steps}
    assert {cell: fault for cell, fault in found.items() if fault} == {}
