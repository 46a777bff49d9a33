"""The check of a lexicon."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from boggle.classroom.checks.conventions.lexicon_ways import (
    STRANGER,
    AsLexicon,
    LexiconWay,
    Question,
    lexicon_ways,
)
from boggle.classroom.checks.inputs import drawing, fewer
from boggle.classroom.checks.kind import Convention, Groups, Growth, Kind, Way
from boggle.classroom.checks.mistakes import structures as mistakes
from boggle.classroom.feedback import Note
from boggle.lexicons import LinearLexicon, Status, Trie
from boggle.running.reprs import show


def _statuses(words: str, texts: str) -> list[Question]:
    return [Question(tuple(words.split()), text) for text in texts.split()]


def _contents(words: str) -> list[Question]:
    return [Question(tuple(words.split()), about=about) for about in ("iteration", "len")]


def _random_questions() -> Iterator[Question]:
    rng = random.Random(0)

    def texts(count: int) -> str:
        return " ".join("".join(rng.choices("atz", k=rng.randint(1, 4))) for _ in range(count))

    for size in [*range(2, 18), 30, 60]:
        words = texts(size)
        yield from _statuses(words, texts(8)) + _contents(words)


def _right(case: Question) -> Any:
    words = sorted(set(case.words))
    if case.about == "status":
        return LinearLexicon(words).status(case.text)
    return len(words) if case.about == "len" else words


def _as_searches(answer: Any, count: int) -> Any:
    """What `search` and `startsWith` would say of text with this status."""
    if not isinstance(answer, Status):
        return answer
    return (answer is Status.WORD, answer is not Status.NEITHER)[:count]


class Lexicon(Kind):
    name, methods = "lexicon", ("insert(self, word)", "search(self, word)")
    forms, shapes = ["words", "insert"], {"status": lambda _, status: status}
    mistakes = mistakes.LEXICON

    def ways(self, code: Any) -> Iterable[Way]:
        return lexicon_ways(code)

    def probes(self) -> Sequence[Question]:
        return _statuses("ant cat", "cat ca bee")

    def groups(self) -> Groups:
        seven = "ant bee cat dog eel fox gnu"
        contents = _contents("cat") + _contents(seven) + _contents("car card cat")
        return {
            "Its words are words": _statuses("cat", "cat") + _statuses(seven, seven),
            "Text that starts no word": _statuses("zoo", f"yak {STRANGER}")
            + _statuses(seven, "aa at ax cot cats el eee"),
            "Prefixes": _statuses(seven, "a an c ca d do g gn"),
            "Text after the last word": _statuses(seven, "gnus z"),
            "Words that start alike": _statuses("car cat cot", "car cat cot ca co"),
            "A word that is also a prefix": _statuses("car card cards", "car card cards ca"),
            "Words in any order": _statuses("gnu eel cat ant fox dog bee", seven)
            + _statuses("card car", "car card"),
            "Iteration": [case for case in contents if case.about == "iteration"],
            "Length": [case for case in contents if case.about == "len"],
            "A word given twice": _contents("cat dog cat") + _statuses("cat dog cat", "cat"),
            "No words at all": _statuses("", "a") + _contents(""),
            "Random word lists": list(_random_questions()),
        }

    def growth(self) -> Growth:
        def question(letters: str) -> Question:
            return Question(tuple(map("".join, product(letters, repeat=4))), letters[-1] * 3)

        def look_up(way: Any, case: Question) -> Callable[[], Any]:
            return partial(way.ask, way.build(list(case.words)), case.text)

        sizes = "16 words", "1,296"
        title = "A look-up does not scan the words"
        return Growth(title, question("ab"), question("abcdef"), 8, sizes, look_up)

    def judge(self, case: Question, answer: Any) -> str | None:
        right = _right(case)
        if case.about == "iteration":
            answer = sorted(answer, key=str)
        if isinstance(answer, tuple) and case.about == "status":
            right = _as_searches(right, len(answer))
        elif case.about == "status" and not isinstance(answer, Status):
            return "`status` returns Status.WORD, Status.PREFIX or Status.NEITHER."
        if answer == right:
            return None
        return f"{STRANGER!r} was given only to another lexicon." * (case.text == STRANGER)

    def symptom(self, case: Question, answer: Any, convention: Convention) -> object:
        if case.about == "iteration":
            return sorted(answer, key=str)
        way: Any = convention.way
        return _as_searches(answer, 1 + bool(way.prefix)) if way.search else answer

    def smaller(self, case: Question) -> Iterator[Question]:
        return (replace(case, words=words) for words in fewer(case.words) if words)

    def picture(self, case: Question) -> list[Note]:
        trie = Trie(case.words)
        caption = f"A trie of these words has {trie.node_count()} nodes."
        return [drawing(caption, "draw_trie", trie, highlight=case.text)] if case.words else []

    def expected(self, case: Question, convention: Convention) -> Note:
        return Note("Expected", show(self.symptom(case, _right(case), convention)), code=True)

    def prepare(self, convention: Convention, *ours: Any) -> tuple[Callable[[], Any], Any]:
        way, words = convention.way, list(ours[0])
        assert isinstance(way, LexiconWay)
        whole = not way.insert and not way.search
        return partial(way.build, words), lambda it: it if whole else AsLexicon(way, it, words)
