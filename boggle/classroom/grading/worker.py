"""The child process. It reads its jobs from standard input, and appends each result to a file."""

import builtins
import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from boggle.classroom import Exercise, Feedback
from boggle.classroom.feedback import PLAYER, accident_notes
from boggle.errors import InputError
from boggle.running.attempts import Attempt
from boggle.running.cells import run_source

Job = dict[str, Any]
Send = Callable[[dict[str, Any]], None]


def _new_scope() -> dict[str, Any]:
    return {"__name__": "__main__", "display": lambda *_, **__: None}


def _run_instructors(sources: list[str], scope: dict[str, Any]) -> Iterator[str]:
    for source in sources:
        try:
            run_source(source, scope)
        except Exception as error:
            if isinstance(error, InputError):
                raise
            problem = traceback.format_exception_only(error)[-1].strip()
            raise InputError(f"`{source.splitlines()[0]}` raised {problem}") from error
        yield source


def seal_keys(job: Job, send: Send) -> None:
    """Run the instructor's keys. Seal each at once, before a later cell reuses its names."""
    scope, keys = _new_scope(), {}
    for _ in _run_instructors(job["setup"], scope):
        for key in [value for value in scope.values() if isinstance(value, Exercise)]:
            if key.ready and key.title not in keys:
                sealed = {"student": key.source(), "marking": key.source(marking=True)}
                keys[key.title] = {"points": key.points, **sealed}
    send({"keys": keys})


def mark(job: Job, send: Send) -> None:
    """The check and the student's code have a namespace each. Only the answers cross over."""
    ours, theirs = _new_scope(), _new_scope()
    classes = {
        source: ours[job["classes"][source]]
        for source in _run_instructors(job["setup"], ours)
        if source in job["classes"]
    }
    send({"started": True})  # the student's time and memory count from here
    start = time.process_time()
    _end_within(2 * job["seconds"] + 10)
    try:
        with _checks_protected():
            troubles = _run_helpers(job["helpers"], job["classes"], classes, theirs)
            for source in job["code"]:
                run_source(source, theirs)
        if missing := [name for name in job["answers"] if name not in theirs]:
            results = [Feedback("Not yet", f"Your code does not define {', '.join(missing)}.")]
        else:
            ours |= {name: theirs[name] for name in job["answers"]}
            for source in job["after"]:
                run_source(source, ours)
            results = [run_source(source, ours) for source in job["checks"]]
    except NotImplementedError:
        results, troubles = [Feedback("Not attempted")], []
    except BaseException as error:  # sys.exit() too
        notes = tuple(accident_notes(Attempt(error=error)))
        results, troubles = [Feedback("Not yet", "Your cell stopped with an error.", notes)], []
    own = "\n".join(job["helpers"] + job["code"])
    results = [_for_the_page(result, own) for result in results + troubles * (not all(results))]
    result = {
        "fractions": [result.fraction for result in results],
        "text": "\n".join(map(repr, results)),
        "seconds": time.process_time() - start,
    }
    send(result | {"early": True})  # the mark is safe even if drawing its picture goes wrong
    with suppress(Exception):
        result["html"] = "".join(result._repr_html_() for result in results)
    send(result)


def _run_helpers(
    sources: list[str], names: dict[str, str], classes: dict[str, type], scope: dict[str, Any]
) -> list[Feedback]:
    """Run the statements of other cells. Their errors matter only if the answer then fails."""
    failed: dict[str, BaseException] = {}
    for _ in range(2):  # a cell may have been moved above the one that it needs
        again, failed = [s for s, e in failed.items() if isinstance(e, NameError)], dict(failed)
        for source in [*sources, *again]:
            failed.pop(source, None)
            try:
                if source in classes:  # the cases hold objects of this very class
                    scope[names[source]] = classes[source]
                else:
                    run_source(source, scope)
            except BaseException as error:
                failed[source] = error
        sources = []
    notes = [tuple(accident_notes(Attempt(error=error))) for error in failed.values()]
    return [Feedback("Not yet", "Another cell that this needs has an error.", n) for n in notes[:1]]


@contextmanager
def _checks_protected() -> Iterator[None]:
    """Undo any assignment such as `Exercise.check = ...`."""
    modules = [module for name, module in sys.modules.items() if name.startswith("boggle.class")]
    saved = [(owner, dict(vars(owner))) for owner in [Exercise, Feedback, *modules]]
    try:
        yield
    finally:
        for owner, before in saved:
            for name, value in list(vars(owner).items()):
                if name in before and value is not before[name]:
                    setattr(owner, name, before[name])
                elif name not in before and callable(value):
                    delattr(owner, name)


def _for_the_page(feedback: Feedback, own: str) -> Feedback:
    """Without the offer of a player, and without any line of code that is not the student's."""
    notes = tuple(
        note
        for note in feedback.notes
        if note != PLAYER and (note.text in own or not note.label.endswith(", at"))
    )
    return replace(
        feedback, notes=notes, parts=tuple(_for_the_page(p, own) for p in feedback.parts)
    )


def _no_input(*_: object) -> str:
    raise EOFError("input() waits for a person, and nobody is there while this is marked")


def _end_within(seconds: float) -> None:
    """So that an endless loop does not outlive a grader that is killed."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            most = resource.getrlimit(resource.RLIMIT_CPU)[1]
            resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time() + seconds), most))


def main(results: str) -> None:
    jobs = json.load(sys.stdin.buffer)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    builtins.input = _no_input
    folder, depth, pid, dumps = Path.cwd(), sys.getrecursionlimit(), os.getpid(), json.dumps
    sys.path.append(str(folder))

    def send(result: dict[str, Any]) -> None:
        if os.getpid() == pid:  # and not a copy that the student's code forked
            with Path(results).open("a", encoding="ascii") as file:
                file.write(dumps(result) + "\n")

    for job in jobs:
        _end_within(job["patience"])
        try:
            (mark if "checks" in job else seal_keys)(job, send)
        except InputError as error:
            send({"error": str(error)})
        if threading.active_count() > 1:
            break  # the other jobs get a clean process
        os.chdir(folder)
        sys.setrecursionlimit(depth)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
