"""The compiled scorer: against hybrid-boggle's C++, and one idea at a time."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from boggle.board import Board
from boggle.lab.studies._boards import workload_boards
from boggle.lab.studies._builders import whole_lexicon
from boggle.lab.studies._hybrid_boggle import COMMIT, PEER
from boggle.lab.studies._programs import words_file
from boggle.lab.study import Plan, Study, Trial, Unavailable, grid, once, study_words
from boggle.players import PLAYERS
from boggle.rules import RULES

if TYPE_CHECKING:  # Numba is slow to import, and listing the studies does not need it
    from boggle.fast import Scorer
    from boggle.fast.trie import PackedTrie

_Score = Callable[[Sequence[str]], Any]

_WORKLOADS = {"duke4": 20_000, "near-best": 6000, "duke5": 7000}
# Boards for each rung, so that each takes a time that is long enough to measure.
_RUNGS = {
    "lexicon-first": 2,
    "board-first": 200,
    "trie-walker": 1000,
    "packed trie": 500,
    "compiled": 10_000,
    "letter masks": 10_000,
    "branch-free": 100_000,
    "all cores": 100_000,
}
_BOARDS_COMPARED = 2


@lru_cache(maxsize=2)
def _scorer(words: str, threads: int | None) -> "Scorer":
    from boggle.fast import Scorer

    return Scorer(study_words(words), threads=threads)


@lru_cache(maxsize=1)
def _packed_trie(words: str) -> "PackedTrie":
    from boggle.fast.trie import PackedTrie

    return PackedTrie(study_words(words), RULES["classic"])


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
    texts, ours = workload_boards(workload, boards, seed), _scorer(words, threads=1)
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


def _rung(rung: str, words: str) -> _Score:
    from boggle.fast.rungs import rung_scorer

    if rung in PLAYERS:
        play, trie, rules = PLAYERS[rung], whole_lexicon("trie", words), RULES["classic"]
        return lambda texts: [rules.score(play(Board(4, 4, tuple(t)), trie, 3)) for t in texts]
    if rung in ("branch-free", "all cores"):
        return _scorer(words, threads=1 if rung == "branch-free" else None).scores
    return _peer(words, side=4) if rung == PEER else rung_scorer(rung, _packed_trie(words), side=4)


def _climb(rung: str, percent: int, words: str, seed: int) -> Trial:
    """Each rung scores the start of one stream of 4×4 rolls, less those that show Qu."""
    count = max(_BOARDS_COMPARED, _RUNGS.get(rung, _RUNGS["compiled"]) * percent // 100)
    rolled = workload_boards("duke4", 2 * max(_RUNGS.values()) * percent // 100, seed)
    texts = list(islice((text for text in rolled if "q" not in text), count))
    score = _rung(rung, words)
    if rung not in PLAYERS:
        score(texts[:1])  # compile now: a warm-up for every rung would double the quick plan
    return Trial(
        run=lambda: score(texts),
        answer=lambda scores: scores[:_BOARDS_COMPARED],
        counts=lambda scores: {"boards": len(scores), "total": int(sum(scores))},
    )


def _guess(loop: str, percent: int, items: int, seed: int) -> Trial:
    """Keep `percent` of the items, chosen at random."""
    from boggle.fast.rungs import keep_with_if, keep_without_if

    keep = keep_with_if if loop == "with if" else keep_without_if
    wanted = np.random.PCG64(seed).random_raw(items) % 100 < percent
    kept = np.zeros(items, np.int32)
    return Trial(
        run=lambda: keep(wanted, kept),
        answer=lambda count: [count, int(kept[:count].sum(dtype=np.int64))],
        counts=lambda count: {"kept": count},
    )


_OURS = ["batch", "one at a time"]
_LOOPS = ["with if", "without if"]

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
    Study(
        name="scorer-ladder",
        question="What does each idea gain, from lexicon-first to the compiled scorer?",
        prepare=_climb,
        contender="rung",
        per="boards",
        quick=once(grid(percent=[5], words=["common"], rung=_RUNGS)),
        full=Plan(
            grid(percent=[100], words=["enable2k"], rung=[*_RUNGS, PEER]), repeats=1, inputs=4
        ),
        words=("common", "enable2k"),
        peers=COMMIT,
    ),
    Study(
        name="scorer-guessing",
        question="What does an `if` cost when the processor cannot guess its outcome?",
        prepare=_guess,
        contender="loop",
        quick=Plan(grid(percent=[0, 50, 100], items=[10**6], loop=_LOOPS)),
        full=Plan(
            grid(percent=range(0, 101, 10), items=[5 * 10**6], loop=_LOOPS), repeats=1, inputs=7
        ),
    ),
]
