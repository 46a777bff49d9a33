"""What each lexicon costs: to build, to hold, to list and to ask."""

import gc
import random
import tracemalloc
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import lru_cache
from string import ascii_lowercase

import marisa_trie
import pygtrie

from boggle.lab.own_code import OwnCode
from boggle.lab.studies._builders import Builder, builder
from boggle.lab.study import Plan, Row, Study, Trial, Unavailable, grid, study_words
from boggle.lexicons import LEXICONS, Lexicon, Status
from boggle.tracing import count_steps


class _Marisa:
    """marisa-trie, a succinct trie written in C++, behind our protocol."""

    def __init__(self, words: Iterable[str]) -> None:
        self.trie = marisa_trie.Trie(words)

    def status(self, text: str) -> Status:
        if text in self.trie:
            return Status.WORD
        return Status.NEITHER if next(self.trie.iterkeys(text), None) is None else Status.PREFIX

    def __iter__(self) -> Iterator[str]:
        yield from self.trie.keys()

    def __len__(self) -> int:
        return len(self.trie)


class _Pygtrie:
    """pygtrie, a general-purpose trie written in Python, behind our protocol."""

    def __init__(self, words: Iterable[str]) -> None:
        self.trie = pygtrie.CharTrie.fromkeys(words, True)

    def status(self, text: str) -> Status:
        holds = self.trie.has_node(text)
        if holds & self.trie.HAS_VALUE:
            return Status.WORD
        return Status.PREFIX if holds else Status.NEITHER

    def __iter__(self) -> Iterator[str]:
        yield from self.trie

    def __len__(self) -> int:
        return len(self.trie)


_CONTENDERS: dict[str, Builder] = {**LEXICONS, "marisa-trie": _Marisa, "pygtrie": _Pygtrie}
_QUERIES = ("word hit", "word miss", "prefix hit", "prefix miss")
_LINEAR_LOOKUPS = 20  # thousands would take the linear list minutes
_COUNTED_LOOKUPS = 100  # counting is slow


@lru_cache(maxsize=1)
def _sample(size: int, word_list: str, seed: int) -> str:
    """Words in order, as one text. Splitting it makes new strings, with no hash remembered."""
    return "\n".join(sorted(random.Random(seed).sample(study_words(word_list), size)))


@lru_cache(maxsize=len(_CONTENDERS) + 3)  # one size at a time, with room for a student's
def _built(lexicon: str | OwnCode, size: int, word_list: str, seed: int) -> Lexicon:
    return builder(lexicon, _CONTENDERS)(_sample(size, word_list, seed).split("\n"))


@lru_cache(maxsize=1)
def _queries(query: str, size: int, word_list: str, seed: int) -> list[str]:
    """Texts that all have one status: as many as there are words, up to 5,000."""
    rng = random.Random(seed)
    words = _sample(size, word_list, seed).split("\n")
    judge = _built("hash-set", size, word_list, seed)
    texts: list[str] = []
    for _ in range(1_000 * size):
        word, letter = rng.choice(words), rng.choice(ascii_lowercase)
        text, wanted = {
            "word hit": (word, Status.WORD),
            "word miss": (word[:-1] + letter, Status.NEITHER),  # wrong only at its very end
            "prefix hit": (word[: rng.randrange(1, max(2, len(word)))], Status.PREFIX),
            "prefix miss": (word[: rng.randint(1, 3)] + letter, Status.NEITHER),  # a dead end
        }[query]
        if judge.status(text) is wanted:
            texts.append(text)
        if len(texts) == min(size, 5_000):
            return texts
    raise Unavailable(f"these words give too few look-ups of the kind {query!r}")


def _lookup(size: int, query: str, lexicon: str | OwnCode, word_list: str, seed: int) -> Trial:
    status = _built(lexicon, size, word_list, seed).status
    texts = _queries(query, size, word_list, seed)[
        : _LINEAR_LOOKUPS if lexicon == "linear" else None
    ]
    line = "\n".join(texts)

    def counts(_: object) -> Row:
        counted = texts[:_COUNTED_LOOKUPS]
        steps = count_steps(lambda: [status(text) for text in counted])[1].total()
        return {"lookups": len(texts), "steps": steps / len(counted) if steps else None}

    return Trial(
        run=lambda: [status(text) for text in line.split("\n")],
        answer=lambda statuses: set(map(str, set(statuses))),
        counts=counts,
    )


def _build(size: int, lexicon: str | OwnCode, word_list: str, seed: int) -> Trial:
    build, text = builder(lexicon, _CONTENDERS), _sample(size, word_list, seed)
    return Trial(
        run=lambda: build(text.split("\n")),
        answer=len,
        counts=lambda built: {
            "nodes": built.node_count() if hasattr(built, "node_count") else None
        },
    )


def _iteration(size: int, lexicon: str | OwnCode, word_list: str, seed: int) -> Trial:
    built = _built(lexicon, size, word_list, seed)
    if isinstance(lexicon, OwnCode) and not isinstance(lexicon.build_bare(["at"]), Iterable):
        raise Unavailable("a lexicon needs __iter__ to list its words")
    return Trial(run=lambda: list(built), answer=sorted)


def _memory(size: int, lexicon: str | OwnCode, word_list: str, seed: int) -> Trial:
    build = lexicon.build_bare if isinstance(lexicon, OwnCode) else builder(lexicon, _CONTENDERS)
    text = _sample(size, word_list, seed)

    def run() -> tuple[int, int]:
        """The words and bytes held after a build, with the strings that the lexicon keeps."""
        gc.collect()  # empties Python's free lists, whose reuse would not be seen
        tracemalloc.start()
        try:
            built = build(text.split("\n"))
            gc.collect()
            held, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        if isinstance(built, _Marisa):  # Python cannot see C++ arrays; the saved form holds them
            held += len(built.trie.tobytes())
        return len(built) if isinstance(built, Sized) else size, held

    return Trial(run, answer=lambda held: held[0], readings=lambda held: {"bytes": held[1]})


def _study(
    name: str,
    question: str,
    prepare: Callable[..., Trial],
    repeats: int = 1,
    inputs: int = 1,
    per: str | None = None,
    **factors: Iterable[str],
) -> Study:
    def plan(sizes: list[int], repeats: int, inputs: int) -> Plan:
        cases = grid(size=sizes, **factors, lexicon=_CONTENDERS)
        return Plan(cases, repeats, budget=20, warm_up=repeats * inputs > 1, inputs=inputs)

    return Study(
        name=name,
        question=question,
        prepare=prepare,
        contender="lexicon",
        quick=plan([300, 1_000, 3_000], min(repeats * inputs, 2), inputs=1),
        full=plan([1_000, 3_000, 10_000, 30_000, 100_000], repeats, inputs),
        grows="size",
        words=("default",),
        sample="size",
        per=per,
        accepts=["lexicon"],
    )


STUDIES = [
    _study(
        "lexicon-lookup",
        "How long does each lexicon take to look up words and prefixes, there or not?",
        _lookup,
        inputs=3,
        per="lookups",
        query=_QUERIES,
    ),
    _study("lexicon-build", "How long does each lexicon take to build?", _build, inputs=3),
    _study("lexicon-iteration", "How fast does each lexicon list its words?", _iteration, inputs=3),
    _study("lexicon-memory", "How much memory does each lexicon hold?", _memory),
]
