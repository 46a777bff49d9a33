"""Find out which exercises can run in a page, by running them with only what a page has."""

import json
import subprocess
import sys
import tempfile
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from boggle.classroom.notebooks.assignment import Task, cells_of, read_exercises
from boggle.classroom.publishing.pyodide import library_zip
from boggle.viz.shapes.sketch import positions

MAX_SECONDS = 8  # of processor time; a browser is slower, and a page waits for 30
_PATIENCE = 120  # seconds, for all the exercises of a lesson on a busy machine
_TRIAL = """
import _thread, json, sys, threading, time
sys.path.insert(0, sys.argv[1])
from boggle.classroom.publishing import runner
from boggle.classroom.publishing.run_all import RunAll
from boggle.running import watchdog

def refuse(*_):
    raise RuntimeError("a page has no threads, processes or sockets")

def timed(notebook, source):
    start, alarm = time.process_time(), threading.Timer(5, _thread.interrupt_main)
    start_thread(alarm)
    try:
        untimed(notebook, source)
    except KeyboardInterrupt:
        slow.add(source)
        raise TimeoutError from None
    finally:
        alarm.cancel()
        if time.process_time() - start > 0.2 and not source.startswith(("import ", "from ")):
            slow.add(source)

watchdog.HAS_THREADS, untimed = False, RunAll.statement
start_thread, threading.Thread.start = threading.Thread.start, refuse
absent = ("subprocess.", "os.fork", "os.system", "socket.")
sys.addaudithook(lambda event, _: event.startswith(absent) and refuse())
for request in json.load(sys.stdin):
    start, slow = time.process_time(), set()
    RunAll.statement = untimed if "slow" in request else timed
    result = runner.run(step=True, **request)
    result |= {"seconds": time.process_time() - start, "slow": sorted(slow)}
    print(json.dumps(result), flush=True)
"""


@dataclass(frozen=True)
class Tried:
    title: str
    cell: int  # its place in the student's copy
    starter: str
    obstacle: str  # why it needs Jupyter, or "" if it does not
    layouts: dict[str, list[list[float]]]
    slow: list[str]  # the instructor's statements that run only if an answer depends on them
    clues: dict[str, str]  # by which a saved answer finds its box, after the lesson has changed


def try_exercises(notebook: NotebookNode, copy: NotebookNode) -> list[Tried]:
    """Run the student's `copy` down to each exercise, with a solution after every starter."""
    tasks, cells = read_exercises(copy), [cell.code for cell in cells_of(copy)]
    for task, solved in reversed([*zip(tasks, read_exercises(notebook), strict=True)]):
        cells.insert(task.cell + 1, solved.solution)
    starters = [task.cell + number for number, task in enumerate(tasks)]
    answers = [*starters, *(place + 1 for place in starters)]
    trials = [{"cells": cells[: p + 2], "answers": answers, "layouts": {}} for p in starters]
    slow = _run(trials[-1:])[0].get("slow", []) if tasks else []
    tried: list[Tried] = []
    for_jupyter: list[int] = []
    while rest := trials[len(tried) :]:
        for result in _run([trial | {"slow": slow, "for_jupyter": for_jupyter} for trial in rest]):
            task, place = tasks[len(tried)], starters[len(tried)]
            obstacle, layouts = _obstacle(result, place), _layouts(result)
            clues = _clues(task, copy, tasks[: len(tried)])
            tried.append(Tried(task.title, task.cell, task.starter, obstacle, layouts, slow, clues))
            if obstacle:  # the later ones must do without it
                for_jupyter += [place, place + 1]
                break
    return tried


def _run(trials: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """In a Python that sees no installed package. The results end with the first that is fatal."""
    command = [sys.executable, "-I", "-S", "-c", _TRIAL, _unpacked().name]
    try:
        ended = subprocess.run(
            command, input=json.dumps(trials).encode(), capture_output=True, timeout=_PATIENCE
        )
        printed, fault = ended.stdout, ended.stderr.decode(errors="replace").strip()
    except subprocess.TimeoutExpired as late:
        printed, fault = late.stdout or b"", "it did not finish"
    done = [json.loads(line) for line in printed.splitlines() if line.startswith(b'{"')]
    return done + [{"error": fault or "Python crashed"}] * (len(done) < len(trials))


@cache
def _unpacked() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    zipfile.ZipFile(BytesIO(library_zip())).extractall(Path(folder.name))
    return folder


def _obstacle(solved: dict[str, Any], starter: int) -> str:
    # A starter may fail for being blank, but not for what the page lacks.
    gaps = solved.get("gaps", {})
    if fault := gaps.get(str(starter)) or gaps.get(str(starter + 1)) or solved.get("error"):
        return str(fault).rpartition("\n")[2]
    if solved["failure"]:
        return "its solution does not pass there: " + " ".join(solved["failure"].split())[:300]
    if solved["seconds"] > MAX_SECONDS:
        return f"it takes more than {MAX_SECONDS} seconds"
    return ""


def _clues(task: Task, copy: NotebookNode, earlier: list[Task]) -> dict[str, str]:
    cells = cells_of(copy)
    question = next((cell.source for cell in cells[task.cell :: -1] if not cell.is_code), "")
    return {
        "title": task.title if any(task.keys) else "",
        "id": cells[task.cell].id,
        "question": f"{zlib.crc32(question.encode(errors='replace')):x}",
        "starter": f"{zlib.crc32(task.starter.encode(errors='replace')):x}",
        "name": f"{task.title} {sum(each.title == task.title for each in earlier)}",
    }


def _layouts(result: dict[str, Any]) -> dict[str, list[list[float]]]:
    """Positions for the graph that the student will step through, since a page cannot find any."""
    layouts = {}
    for shape in set(result.get("shapes", ())):
        count, edges, aspect = json.loads(shape)
        places = positions(list(range(count)), edges, None, aspect).values()
        layouts[shape] = [[round(place.real, 3), round(place.imag, 3)] for place in places]
    return layouts
