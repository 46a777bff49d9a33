"""The cost of building the map in which a word's anagrams are one look-up away."""

import random

from boggle.anagrams import anagram_map
from boggle.lab.study import Plan, Study, Trial, grid, study_words


def _build(size: int, word_list: str, seed: int) -> Trial:
    words = sorted(random.Random(seed).sample(study_words(word_list), size))
    return Trial(run=lambda: anagram_map(words), counts=lambda families: {"keys": len(families)})


STUDIES = [
    Study(
        name="anagram-map",
        question="What does it cost to build the map from sorted letters to words?",
        prepare=_build,
        quick=Plan(grid(size=[10_000]), repeats=2),
        full=Plan(grid(size=[12_500, 25_000, 50_000, 100_000]), repeats=1, inputs=5),
        words=("default",),
        sample="size",
    ),
]
