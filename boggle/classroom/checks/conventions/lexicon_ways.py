"""Every usual way to fill a lexicon and to ask it about some text."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from boggle.classroom.checks.conventions.code import named, parameters
from boggle.classroom.checks.kind import StructureWay
from boggle.lexicons import Status
from boggle.running.attempts import completed
from boggle.running.reprs import brief

STRANGER = "zebra"  # only ever given to another lexicon of the same class
_INSERT = "insert add (insert|add)(word|string|key) put"
_SEARCH = "search (search|find|is|has|contains)(word|key) contains exists? lookup find has get"
_PREFIX = (
    "starts?with (is|has|search|contains|find|check|valid)prefix prefix(exists|search)? hassubtrie"
)


@dataclass(frozen=True)
class Question:
    words: tuple[str, ...]
    text: str = ""
    about: Literal["status", "iteration", "len"] = "status"


@dataclass(frozen=True)
class LexiconWay(StructureWay):
    cls: Any
    insert: str | None  # None if the words go to the constructor
    search: str | None  # None if it has `status`
    prefix: str | None

    @property
    def takes(self) -> str:  # type: ignore[override]
        return "insert" if self.insert else "words"

    def __str__(self) -> str:
        name = getattr(self.cls, "__name__", "it")
        filled = f"`{name}()` is filled by `{self.insert}`" if self.insert else f"`{name}(words)`"
        asked = " and ".join(f"`{m}`" for m in (self.search or "status", self.prefix) if m)
        return f"{filled} {'and ' * bool(self.insert)}is asked through {asked}"

    def versions(self, case: Question) -> list[Question]:
        whole = not self.insert and not self.search  # our own convention has to do it all
        method = {"iteration": "__iter__", "len": "__len__"}.get(case.about)
        return [case] if whole or method is None or hasattr(self.cls, method) else []

    def build(self, words: Sequence[str]) -> Any:
        if self.insert is None:
            return self.cls(words)
        lexicon = self.cls()
        for word in words:
            getattr(lexicon, self.insert)(word)
        return lexicon

    def ask(self, lexicon: Any, text: str) -> Any:
        if self.search is None:
            return lexicon.status(text)
        answers = (getattr(lexicon, m)(text) for m in (self.search, self.prefix) if m)
        return tuple(bool(completed(a)) for a in answers)

    def drive(self, case: Question) -> Any:
        self.build([STRANGER])
        lexicon = self.build(list(case.words))
        if case.about == "status":
            return self.ask(lexicon, case.text)
        if case.about == "len":
            return len(lexicon)
        # An iterator that is stored, and so used up, shows only on the second pass.
        first, second = list(iter(lexicon)), list(iter(lexicon))
        return second if len(second) != len(first) else first

    def spelt(self, case: Question) -> str:
        methods = [m for m in (self.search or "status", self.prefix) if m]
        status = ", ".join(f"lexicon.{method}({case.text!r})" for method in methods)
        asked = {"status": status, "iteration": "list(lexicon)", "len": "len(lexicon)"}[case.about]
        return f"{asked} with the words {brief(list(case.words))}"


class AsLexicon:
    """Someone's trie behind our protocol. What it cannot do is done with a set."""

    def __init__(self, way: LexiconWay, inner: Any, words: Sequence[str]) -> None:
        self.way, self.inner, self.words = way, inner, dict.fromkeys(words)
        starts = (word[:n] for word in words for n in range(len(word)))
        self.prefixes = set(starts) if way.search and not way.prefix else set()

    def status(self, text: str) -> Any:
        if self.way.search is None:
            return self.inner.status(text)
        if getattr(self.inner, self.way.search)(text):
            return Status.WORD
        starts = self.way.ask(self.inner, text)[1] if self.way.prefix else text in self.prefixes
        return Status.PREFIX if starts else Status.NEITHER

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)


def lexicon_ways(cls: Any) -> Iterator[LexiconWay]:
    if not callable(cls):
        return
    search = None if hasattr(cls, "status") or not inspect.isclass(cls) else named(cls, _SEARCH)
    prefix = named(cls, _PREFIX) if search else None
    if parameters(cls, ".*"):
        yield LexiconWay(cls, None, search, prefix)
    if parameters(cls) in ([], ["*"]) and (insert := named(cls, _INSERT)):
        yield LexiconWay(cls, insert, search, prefix)
