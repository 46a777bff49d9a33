"""Run code on a case, and find out by a small trial which convention it follows."""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from boggle.classroom.checks.conventions.code import Memory, deliberate, functions_in
from boggle.classroom.checks.conventions.graph_places import Printed
from boggle.classroom.checks.inputs import equals_anything
from boggle.classroom.checks.kind import PRINTED, RETURNED, Call, Convention, Kind, Result, Way
from boggle.errors import InputError
from boggle.running.attempts import Attempt, attempt, completed
from boggle.running.reprs import show

MAX_SECONDS = 1.0  # for a tiny case
_PLUMBING = ("boggle.classroom.checks.conventions", "boggle.classroom.checks.kinds.graph", __name__)
_SHORTLIST = 8


@dataclass
class Run:
    case: Any
    outcome: Attempt
    result: Result
    answer: Any = None
    readable: bool = False
    problem: str | None = ""  # None if the answer is right


def _complete(call: Call) -> Any:
    return completed(call.function(*call.arguments))


def _result(call: Call, value: Any, printed: str) -> Result:
    places = call.places(value)
    if printed and (value is None or isinstance(value, bool | set)):
        places[PRINTED] = Printed(printed)
    return Result(places)


def run(way: Way, case: Any, lines: int, reached: set[Any] | None = None) -> Run:
    """All of the student's code runs in here, where it is watched."""
    calls: list[Call] = []

    def work() -> Any:
        calls.append(way.prepare(case))
        if reached is not None:
            reached.clear()  # building the input is not what the code is judged by
        return _complete(calls[0])

    seconds = MAX_SECONDS + lines / 1e6
    outcome = attempt(work, lines=lines, seconds=seconds, ignore=_PLUMBING, reached=reached)
    if reached and not calls:
        reached.clear()
    if not outcome.finished:
        return Run(case, outcome, Result(error=outcome.error))
    return Run(case, outcome, _result(calls[0], outcome.value, outcome.printed))


def judged(kind: Kind, convention: Convention, ran: Run) -> Run:
    if ran.outcome.stopped:
        return ran
    try:
        answer = kind.read(ran.case, ran.result, convention)
        problem = kind.judge(ran.case, answer)
        if problem is None and equals_anything(answer):
            return ran
        return Run(ran.case, ran.outcome, ran.result, answer, True, problem)
    except Exception:  # the answer can be any object at all
        return ran


@dataclass(eq=False)
class _Candidate:
    way: Way
    runs: list[list[Run]] = field(default_factory=list)  # for each probe
    reached: set[Any] = field(default_factory=set)  # the lines of the code that have run
    convention: Convention | None = None
    score: tuple[float, ...] = ()

    @property
    def finished(self) -> bool:
        return all(ran.outcome.finished for runs in self.runs for ran in runs)

    def explains(self, later: "_Candidate") -> bool:
        """Did the code run as fully this way, so that any gain the later way is only luck?"""
        alike = self.way.family == later.way.family and self.reached >= later.reached
        return alike and self.finished and bool(self.score[-1] or not later.score[0])


def find_convention(
    kind: Kind, code: Any, takes: str | None = None, returns: str | None = None
) -> Convention | None:
    """The first convention under which the code is right on every probe, or else the nearest.

    The nearest is right most often, then gives the best wrong answers, then runs most of the code.
    """
    memory, probes = Memory(code), kind.probes()
    files = {function.__code__.co_filename for function in functions_in(code)}

    def advance(candidate: _Candidate) -> None:
        cases = candidate.way.versions(probes[len(candidate.runs)])[-2:]
        candidate.runs.append([])
        for case in cases:
            ran = run(candidate.way, case, kind.lines(case) // 4, reached := set[Any]())
            candidate.runs[-1].append(ran)
            candidate.reached |= {line for line in reached if line[0].co_filename in files}
            memory.restore()
            if ran.outcome.stopped:
                break
        _score(kind, candidate, returns)

    def costly(candidate: _Candidate) -> bool:
        return any(ran.outcome.costly for runs in candidate.runs for ran in runs)

    tried: list[_Candidate] = []
    for way in kind.ways(code):
        if takes not in (None, way.takes) or not _shapes(kind, way, returns):
            continue
        # The order of a set changes from run to run, so sets are only for code that needs them.
        spare = way.takes.endswith("sets") and any(
            c.way.family == way.family and c.score[-1] for c in tried
        )
        if spare or not way.versions(probes[0]):
            continue
        tried.append(candidate := _Candidate(way))
        advance(candidate)
        while candidate.score[0] == len(candidate.runs) < len(probes):
            advance(candidate)
        if candidate.score[0] == len(probes):
            tried = [candidate]
            break
        if costly(candidate) or candidate.runs[0][0].outcome.blank:
            break
    shortlist = sorted(tried, key=lambda c: c.score, reverse=True)[:_SHORTLIST]
    firsts = {c.way.family: c for c in reversed(tried) if c.finished}
    shortlist += [*tried[:1], *(firsts.get(c.way.family, c) for c in shortlist)]
    finalists = [c for c in tried if c in shortlist]
    for candidate in finalists:
        while len(candidate.runs) < len(probes) and not costly(candidate):
            advance(candidate)
    finalists = [
        c for i, c in enumerate(finalists) if not any(e.explains(c) for e in finalists[:i])
    ]
    if not finalists or (best := max(finalists, key=lambda c: c.score).convention) is None:
        return None

    chosen = best.way

    def error_on(case: Any) -> BaseException | None:
        error = run(chosen, chosen.versions(case)[-1], kind.lines(case)).outcome.error
        memory.restore()
        return error

    if returns not in (None, best.shape):
        best = best._replace(shape=str(returns), seen=False)
    return best._replace(way=chosen.settled(error_on))


def _shapes(kind: Kind, way: Way, returns: str | None) -> list[str]:
    return [shape for shape in kind.shapes_for(way) if returns in (None, shape)]


def _score(kind: Kind, candidate: _Candidate, returns: str | None) -> None:
    results = [ran.result for runs in candidate.runs for ran in runs]
    usual = next((result for result in results if result.places), results[0])
    # An exercise that says what to return is not satisfied by a debugging print.
    unwanted = [PRINTED] * bool(returns)
    unwanted += [half for place in usual.places if ", " in place for half in place.split(", ")]
    places = [place for place in usual.places if place not in unwanted]
    candidate.score = ()
    for place in places or [RETURNED]:
        # Every shape is tried, so that code with the wrong result still gets the right input.
        for shape in sorted(kind.shapes_for(candidate.way), key=lambda shape: shape != returns):
            convention = Convention(candidate.way, place, shape, usual)
            probes = [[judged(kind, convention, ran) for ran in runs] for runs in candidate.runs]
            right = sum(all(ran.problem is None for ran in runs) for runs in probes)
            read = [ran for runs in probes for ran in runs if ran.readable]
            near = sum(1 if r.problem is None else kind.closeness(r.case, r.answer) for r in read)
            score = right, round(near, 6), len(candidate.reached), len(read)
            if score > candidate.score:
                candidate.score, candidate.convention = score, convention._replace(seen=bool(read))


def timed(
    kind: Kind, convention: Convention, cases: Sequence[Any]
) -> tuple[Callable[[], Any], Callable[[Any], list[Any]]]:
    """A function that only runs the code on each case, and one that reads what that returns."""
    # One call for each target needs one graph for each, which is too many to keep at once.
    ready = [convention.way.prepare(case) for case in cases[:1]]

    def run_all() -> list[Any]:
        outcomes = []
        for case in cases:
            call = ready.pop() if ready else convention.way.prepare(case)
            try:
                if convention.place != PRINTED:  # spare a short call the cost of listening
                    outcomes.append((call, _complete(call), ""))
                    continue
                with redirect_stdout(io.StringIO()) as printed:
                    outcomes.append((call, _complete(call), printed.getvalue()))
            except Exception as error:
                if getattr(case, "target", None) is None or not deliberate(error):
                    raise
                outcomes.append((call, None, ""))  # its way to say that there is no path
        return outcomes

    def read(outcomes: list[Any]) -> list[Any]:
        answers = []
        for case, (call, value, printed) in zip(cases, outcomes, strict=True):
            try:
                answers.append(kind.read(case, _result(call, value, printed), convention))
            except Exception:  # the answer can be any object at all
                raise InputError(f"{show(value, 80)} is not {convention.words}") from None
        return answers

    run_all.inputs = ready[0].given if ready else ()  # type: ignore[attr-defined]
    return run_all, read
