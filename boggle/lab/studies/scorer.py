"""The compiled scorer against hybrid-boggle's C++."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from boggle.lab.studies._boards import workload_boards
from boggle.lab.studies._hybrid_boggle import COMMIT, PEER
from boggle.lab.studies._programs import words_file
from boggle.lab.study import Plan, Study, Trial, Unavailable, grid, study_words

if TYPE_CHECKING:  # Numba is slow to import, and listing the studies does not need it
    from boggle.fast import Scorer

_Score = Callable[[Sequence[str]], Any]

_WORKLOADS = {"duke4": 20_000, "near-best": 6000, "duke5": 7000}


@lru_cache(maxsize=1)
def _scorer(words: str) -> "Scorer":
    from boggle.fast import Scorer

    return Scorer(study_words(words), threads=1)


def _peer(words: str, side: int) -> _Score:
    """Its scorer takes one string a call. Build it with -O3 -march=native -std=c++20."""
    try:
        import cpp_boggle
    except ImportError:
        raise Unavailable("put hybrid-boggle's module cpp_boggle on PYTHONPATH") from None
    trie = cpp_boggle.Trie.create_from_file(str(words_file(words)))
    boggler = getattr(cpp_boggle, f"Boggler{side}{side}")(trie)

    def scores(boards: Sequence[str], kept_alive: object = trie) -> list[int]:
        return list(map(boggler.score, boards))

    return scores


def _race(scorer: str, workload: str, boards: int, words: str, seed: int) -> Trial:
    """Strings in and scores out, on one core. Building a trie is not timed."""
    texts, ours = workload_boards(workload, boards, seed), _scorer(words)
    score: _Score = ours.scores
    size = {"trie_bytes": ours.nbytes}
    if scorer == PEER:
        score, size = _peer(words, side=5 if workload == "duke5" else 4), {}
    if scorer == "one at a time":
        score = lambda texts: list(map(ours.score, texts))  # noqa: E731
    return Trial(
        run=lambda: score(texts),
        answer=lambda scores: scores,
        counts=lambda scores: {"total": int(sum(scores)), **size},
    )


_OURS = ["batch", "one at a time"]

STUDIES = [
    Study(
        name="scorer",
        question="How does the compiled scorer compare with hybrid-boggle's C++, on one core?",
        prepare=_race,
        contender="scorer",
        quick=Plan(grid(workload=_WORKLOADS, boards=[500], words=["common"], scorer=_OURS)),
        full=Plan(
            [
                {"workload": workload, "boards": boards, "words": "enable2k", "scorer": scorer}
                for workload, boards in _WORKLOADS.items()
                for scorer in (PEER, *_OURS)
            ],
            repeats=3,
            inputs=8,
        ),
        words=("common", "enable2k"),
        peers=COMMIT,
    ),
]
