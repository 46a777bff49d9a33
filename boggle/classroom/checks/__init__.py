"""Check a student's algorithm or data structure, in any usual convention, and say why it fails.

The terms in this package, with examples for a student's `shortest(roads, start)`, are:

    kind        what the code should do, like "dijkstra"; it has the cases and the judge
    code        what the student gave: a function like `shortest`, a class, or a method
    case        one input, in our own form, like a graph of five vertices and a source
    group       the cases that earn one tick, under a title like "Nearest first"
    probe       an ordinary case on which conventions differ, used to tell them apart
    form        how the code wants its input laid out, like a dict of lists, or a matrix
    way         a form, and where each piece goes, like `shortest(graph, source)` with a matrix
    essentials  what much code can tell of a way; a dict of lists and one of sets have the same
    version     a case as a way can put it, like the same graph with its vertices numbered from 1
    call        the code with fresh arguments for one case, like `shortest({"A": []}, "A")`
    place       where a call may leave something: "returned", "printed", or like `self.dist`
    result      what one call left in every place, or the error that it raised
    shape       what a place holds, like "dist" for {"A": 0, "B": 3}, or "path" for ["A", "B"]
    convention  a way, a place and a shape, like "takes a matrix, and returns the distances"
    answer      a result, read by a convention into our own form, for the judge
    problem     what the judge finds wrong with an answer, in a sentence; None if it is right
    run         a case, and how the code fared on it: its result, its answer and the problem
    mistake     a program of ours with one known bug, like a BFS that takes from a stack
    symptom     what two programs with one bug agree on, however they break ties
    growth      a small case and a large one, and how many times more steps the large may take
    memory      what code keeps between calls, like a default `path=[]`; we put it back as it was

`trial` finds the convention on the probes. `examination` then runs each group, shrinks the first
case that fails, and names the mistake whose symptoms match.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from boggle.classroom.checks.conventions.code import Memory
from boggle.classroom.checks.examination import Examination, not_attempted
from boggle.classroom.checks.kind import Convention, Kind
from boggle.classroom.checks.kinds.boards import Finder, Player
from boggle.classroom.checks.kinds.heap import Heap
from boggle.classroom.checks.kinds.lexicon import Lexicon
from boggle.classroom.checks.kinds.orders import Dfs, TopologicalOrder
from boggle.classroom.checks.kinds.searches import BellmanFord, Bfs, Dijkstra
from boggle.classroom.checks.kinds.spanning import SpanningTree
from boggle.classroom.checks.kinds.union_find import UnionFind
from boggle.classroom.checks.ours import penalised
from boggle.classroom.checks.trial import find_convention
from boggle.classroom.feedback import Feedback
from boggle.errors import InputError
from boggle.running.reprs import show

__all__ = ["adapt", "check"]

KINDS: dict[str, Kind] = {
    "lexicon": Lexicon(),
    "finder": Finder(),
    "player": Player(),
    "bfs": Bfs(),
    "dfs": Dfs(),
    "topological-order": TopologicalOrder(),
    "dijkstra": Dijkstra(),
    "bellman-ford": BellmanFord(),
    "spanning-tree": SpanningTree(),
    "heap": Heap(),
    "union-find": UnionFind(),
}


def check(
    kind: str,
    code: object,
    *,
    takes: str | None = None,
    returns: str | None = None,
    efficient: bool = False,
) -> Feedback:
    """Try a function, class or method on many inputs. Any valid answer passes; nothing is raised.

    "lexicon"            Cls(words), with status(text), iteration and len(); or insert and search
    "finder"             f(board, word) returns the cells of a path, or None
    "player"             f(board, lexicon, min_length) returns the words on the board
    "bfs", "dijkstra", "bellman-ford"    f(graph, source) returns (dist, prev)
    "dfs"                f(graph, source) returns prev, or the order of the visits
    "topological-order"  f(graph) returns a list of the vertices
    "spanning-tree"      f(graph) returns the edges of a minimum spanning tree
    "heap"               a class with push and pop, or the pair (push, pop) of functions on a list
    "union-find"         Cls(items), with union and find

    Other usual conventions are found by trial. `takes` and `returns` insist on one, and
    `efficient` also counts steps, to see that the code prunes or has the textbook's complexity.
    Code that runs our own implementation of its kind may pass, but its `fraction` is 0.
    """
    if code is ... and isinstance(kind, str) and kind in KINDS:
        return not_attempted(KINDS[kind])
    memory = Memory(code)
    try:
        convention = _convention(kind, code, takes, returns)
        examination = Examination(KINDS[kind], code, convention)
        return penalised(examination.feedback(efficient), kind, code, examination.called)
    except InputError as error:
        return Feedback("Not yet", str(error))
    finally:
        memory.restore()


@dataclass(frozen=True)
class Adapted:
    """Someone's code, behind the arguments and the result of our own function of that kind."""

    _kind: Kind
    _convention: Convention

    @property
    def convention(self) -> str:
        return str(self._convention)

    def prepare(self, *arguments: Any) -> tuple[Callable[[], Any], Callable[[Any], Any]]:
        """Convert a copy of the input. Returns a function to time, and one to read its result."""
        return self._kind.prepare(self._convention, *arguments)

    def __call__(self, *arguments: Any) -> Any:
        run, read = self.prepare(*arguments)
        return read(run())


def adapt(kind: str, code: object) -> Adapted:
    """Find the code's convention, so that it can run wherever our own code does."""
    convention = _convention(kind, code, None, None)
    return Adapted(KINDS[kind], convention)


def _convention(name: str, code: object, takes: str | None, returns: str | None) -> Convention:
    _require_one_of("There is no check called", name, KINDS)
    kind = KINDS[name]
    if takes is not None:
        _require_one_of("`takes` cannot be", takes, kind.forms)
    if returns is not None:
        _require_one_of("`returns` cannot be", returns, kind.shapes)
    if convention := find_convention(kind, code, takes, returns):
        return convention
    if not callable(code) and name != "heap":
        raise InputError(f"Give the name of your {kind.name}, with no brackets after it.")
    asked = f" It must take {takes!r}." if takes else ""
    asked += f" It must return {returns!r}." if returns else ""
    raise InputError(
        f"There is no way to call your {kind.name}. One that works is {kind.usage}.{asked}"
    )


def _require_one_of(complaint: str, given: object, choices: Any) -> None:
    if not isinstance(given, str) or given not in choices:
        raise InputError(f"{complaint} {show(given)}: choose from {', '.join(map(repr, choices))}.")
