"""Duke's BoggleStats: how the scores of rolled boards are spread, and how long scoring takes."""

import numpy as np

from boggle.dice import DICE, roll
from boggle.lab.studies._builders import whole_lexicon
from boggle.lab.study import (
    Plan,
    Row,
    Study,
    Trial,
    grid,
    once,
    reference_path,
    study_words,
    words_digest,
)
from boggle.players import trie_walker
from boggle.rules import RULES
from boggle.survey import Survey, survey

DUKE_SEED = 12345
# The best scores in reports by students of Duke's CompSci 201, with the word list ospd3.txt.
DUKE_BEST = {
    "duke4": {10: 205, 100: 423, 1000: 889, 10_000: 889, 50_000: 1011},
    "duke5": {10: 753, 100: 1301, 1000: 1301, 10_000: 2120, 50_000: 2120},
}
_PERCENTILES = (1, 25, 50, 75, 99)


def _distribution(dice: str, boards: int, words: str, seed: int) -> Trial:
    """Every set is scored by the classic rules, so that only the dice differ."""
    listed = study_words(words)

    def counts(result: Survey) -> Row:
        scores = np.percentile(result.scores, _PERCENTILES, method="lower").tolist()
        return {
            "cells": DICE[dice].rows * DICE[dice].cols,
            "total": result.total_score,
            "best": result.best_score,
            **{f"p{percent}": score for percent, score in zip(_PERCENTILES, scores, strict=True)},
        }

    return Trial(run=lambda: survey(dice, boards, seed, listed), counts=counts)


def _time(dice: str, boards: int, word_list: str, seed: int) -> Trial:
    """Roll, solve with the trie walker and score. Building the trie is not timed."""
    trie, rules = whole_lexicon("trie", word_list), RULES["classic"]

    def total(count: int) -> int:
        return sum(rules.score(trie_walker(board, trie)) for board in roll(dice, count, seed))

    total(10)  # a warm-up of full length would double the study
    return Trial(run=lambda: total(boards), counts=lambda points: {"total": points})


def _duke(dice: str, boards: int, words: str, seed: int) -> Trial:
    """Duke's own boards, from Java's generator. Its word list is not ours to bundle."""
    source, published = words, {}
    if words == "ospd3":
        source = str(reference_path("duke/ospd3.txt"))
        published = {"published": DUKE_BEST[dice][boards]}
    listed = study_words(source)
    return Trial(
        run=lambda: survey(dice, boards, seed, listed, rng="java"),
        counts=lambda result: {
            "best": result.best_score,
            "best_index": result.best_index,
            "words_checksum": words_digest(listed),
            **published,
        },
    )


STUDIES = [
    Study(
        name="stats-scores",
        question="How are the scores of rolled boards spread, for each set of dice?",
        prepare=_distribution,
        quick=once(grid(dice=DICE, boards=[200], words=["common"])),
        full=once(grid(dice=DICE, boards=[20_000], words=["default"])),
        words=("common", "default"),
    ),
    Study(
        name="stats-time",
        question="How does the trie walker's time grow with the number of boards?",
        prepare=_time,
        quick=Plan(grid(dice=DUKE_BEST, boards=[10, 30, 100, 300]), repeats=2, warm_up=False),
        full=once(
            [
                *grid(dice=DUKE_BEST, boards=[10, 100, 1000], seed=range(3)),
                *grid(dice=DUKE_BEST, boards=[10_000], seed=[0]),
                *grid(dice=["duke4"], boards=[100_000], seed=[0]),
            ],
            budget=600,
        ),
        words=("default",),
    ),
    Study(
        name="stats-duke",
        question="Do Duke's seeded runs give the best scores that its students published?",
        prepare=_duke,
        quick=once(grid(dice=DUKE_BEST, boards=[10, 100], words=["common"]), seed=DUKE_SEED),
        full=once(grid(dice=DUKE_BEST, boards=DUKE_BEST["duke4"], words=["ospd3"]), seed=DUKE_SEED),
        words=("common",),
    ),
]
