"""Duke's BoggleStats: the best scores of its seeded boards, against the published ones."""

from boggle.lab.study import Study, Trial, grid, once, reference_path, study_words, words_digest
from boggle.survey import survey

DUKE_SEED = 12345
# The best scores in reports by students of Duke's CompSci 201, with the word list ospd3.txt.
DUKE_BEST = {
    "duke4": {10: 205, 100: 423, 1000: 889, 10_000: 889, 50_000: 1011},
    "duke5": {10: 753, 100: 1301, 1000: 1301, 10_000: 2120, 50_000: 2120},
}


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
        name="stats-duke",
        question="Do Duke's seeded runs give the best scores that its students published?",
        prepare=_duke,
        quick=once(grid(dice=DUKE_BEST, boards=[10, 100], words=["common"]), seed=DUKE_SEED),
        full=once(grid(dice=DUKE_BEST, boards=DUKE_BEST["duke4"], words=["ospd3"]), seed=DUKE_SEED),
        words=("common",),
    ),
]
