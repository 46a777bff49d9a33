"""What each lexicon costs: to build, to hold, to list and to ask."""

import gc
import random
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import TypeAlias

import marisa_trie
import pygtrie

from boggle.lab.study import Plan, Row, Study, Trial, grid
from boggle.lexicons import LEXICONS, HashLexicon, Lexicon, Status
from boggle.tracing import count_steps
from boggle.wordlists import load_words

Builder: TypeAlias = Callable[[Iterable[str]], Lexicon]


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


def _builder(lexicon: str | Builder) -> Builder:
    return _CONTENDERS[lexicon] if isinstance(lexicon, str) else lexicon


@cache
def _all_words() -> list[str]:
    return load_words("default")


@cache
def _sample(size: int, seed: int) -> str:
    """Words in order, as one text. Splitting it makes new strings, with no hash remembered."""
    return " ".join(sorted(random.Random(seed).sample(_all_words(), size)))


@lru_cache(maxsize=len(_CONTENDERS) + 3)  # one size at a time, with room for a student's
def _built(lexicon: str | Builder, size: int, seed: int) -> Lexicon:
    return _builder(lexicon)(_sample(size, seed).split())


@cache
def _queries(query: str, size: int, seed: int) -> list[str]:
    """Texts that all have one status: as many as there are words, up to 5,000."""
    rng = random.Random(seed)
    words = _sample(size, seed).split()
    judge = _built(HashLexicon, size, seed)
    texts: list[str] = []
    while len(texts) < min(size, 5_000):
        word, letter = rng.choice(words), rng.choice(ascii_lowercase)
        text, wanted = {
            "word hit": (word, Status.WORD),
            "word miss": (word[:-1] + letter, Status.NEITHER),  # wrong only at its very end
            "prefix hit": (word[: rng.randrange(1, len(word))], Status.PREFIX),
            "prefix miss": (word[: rng.randint(1, 3)] + letter, Status.NEITHER),  # a dead end
        }[query]
        if judge.status(text) is wanted:
            texts.append(text)
    return texts


def _lookup(size: int, query: str, lexicon: str | Builder, seed: int) -> Trial:
    status = _built(lexicon, size, seed).status
    texts = _queries(query, size, seed)[: _LINEAR_LOOKUPS if lexicon == "linear" else None]
    line = " ".join(texts)

    def counts(_: object) -> Row:
        counted = texts[:_COUNTED_LOOKUPS]
        steps = count_steps(lambda: [status(text) for text in counted])[1].total()
        return {"lookups": len(texts), "steps": steps / len(counted) if steps else None}

    return Trial(
        run=lambda: [status(text) for text in line.split()],
        answer=lambda statuses: set(map(str, set(statuses))),
        counts=counts,
    )


def _build(size: int, lexicon: str | Builder, seed: int) -> Trial:
    build, text = _builder(lexicon), _sample(size, seed)
    return Trial(
        run=lambda: build(text.split()),
        answer=len,
        counts=lambda built: {
            "nodes": built.node_count() if hasattr(built, "node_count") else None
        },
    )


def _iteration(size: int, lexicon: str | Builder, seed: int) -> Trial:
    built = _built(lexicon, size, seed)
    return Trial(run=lambda: list(built), answer=sorted)


def _memory(size: int, lexicon: str | Builder, seed: int) -> Trial:
    build, text = _builder(lexicon), _sample(size, seed)

    def run() -> tuple[int, int]:
        """The words and bytes held after a build, with the strings that the lexicon keeps."""
        gc.collect()  # empties Python's free lists, whose reuse would not be seen
        tracemalloc.start()
        try:
            built = build(text.split())
            gc.collect()
            held, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        if isinstance(built, _Marisa):  # Python cannot see C++ arrays; the saved form holds them
            held += len(built.trie.tobytes())
        return len(built), held

    return Trial(run, answer=lambda held: held[0], readings=lambda held: {"bytes": held[1]})


def _study(
    name: str,
    question: str,
    prepare: Callable[..., Trial],
    repeats: int,
    **factors: Iterable[str],
) -> Study:
    def plan(sizes: list[int], repeats: int) -> Plan:
        cases = grid(size=sizes, **factors, lexicon=_CONTENDERS)
        return Plan(cases, repeats, budget=20, warm_up=repeats > 1)

    return Study(
        name=name,
        question=question,
        prepare=prepare,
        contender="lexicon",
        quick=plan([300, 1_000, 3_000], min(repeats, 2)),
        full=plan([1_000, 3_000, 10_000, 30_000, 100_000], repeats),
        grows="size",
        words=("default",),
    )


STUDIES = [
    _study(
        "lexicon-lookup",
        "How long does each lexicon take to look up words and prefixes, there or not?",
        _lookup,
        repeats=5,
        query=_QUERIES,
    ),
    _study("lexicon-build", "How long does each lexicon take to build?", _build, repeats=3),
    _study(
        "lexicon-iteration", "How fast does each lexicon list its words?", _iteration, repeats=3
    ),
    _study("lexicon-memory", "How much memory does each lexicon hold?", _memory, repeats=1),
]
