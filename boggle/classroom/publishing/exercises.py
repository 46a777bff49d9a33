"""Find out which exercises can run in a page, by running them with only what a page has."""

import json
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from boggle.classroom.notebooks.assignment import cells_of, read_exercises
from boggle.classroom.publishing.pyodide import library_zip
from boggle.viz.shapes.sketch import positions

MAX_SECONDS = 8  # of processor time; a browser is slower, and a page waits for 30
_PATIENCE = 120  # seconds, for all the exercises of a lesson on a busy machine
_TRIAL = """
import json, sys, threading, time
sys.path.insert(0, sys.argv[1])
import runner
from boggle.running import watchdog

def refuse(*_):
    raise RuntimeError("a page has no threads, processes or sockets")

watchdog.HAS_THREADS = False
threading.Thread.start = refuse
absent = ("subprocess.", "os.fork", "os.system", "socket.")
sys.addaudithook(lambda event, _: event.startswith(absent) and refuse())
for request in json.load(sys.stdin):
    start = time.process_time()
    result = runner.run(step=True, **request)
    print(json.dumps(result | {"seconds": time.process_time() - start}), flush=True)
"""


@dataclass(frozen=True)
class Tried:
    title: str
    cell: int  # its place in the student's copy
    starter: str
    obstacle: str  # why it needs Jupyter, or "" if it does not
    layouts: dict[str, list[list[float]]] = field(default_factory=dict)


def try_exercises(notebook: NotebookNode, copy: NotebookNode) -> list[Tried]:
    """Run each exercise's starter, and then its solution, in the student's `copy`."""
    cells, tasks = [cell.code for cell in cells_of(copy)], read_exercises(copy)
    solutions = [task.solution for task in read_exercises(notebook)]
    trials = []
    for task, solution in zip(tasks, solutions, strict=True):
        so_far = cells[: task.cell + 1]
        trials += [{"cells": code, "layouts": {}} for code in (so_far, [*so_far, solution])]
        cells[task.cell] += f"\n{solution}"  # a later exercise may build on this one
    results = _run(trials)
    return [
        Tried(task.title, task.cell, task.starter, _obstacle(blank, solved), _layouts(solved))
        for task, blank, solved in zip(tasks, results[::2], results[1::2], strict=True)
    ]


def _run(trials: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """In a Python that sees no installed package, and none of the instructor's files."""
    results: list[dict[str, Any]] = []
    command = [sys.executable, "-I", "-S", "-c", _TRIAL, _unpacked().name]
    while rest := trials[len(results) :]:
        with tempfile.TemporaryDirectory() as empty:
            try:
                ended = subprocess.run(
                    command,
                    input=json.dumps(rest).encode(),
                    capture_output=True,
                    cwd=empty,
                    timeout=_PATIENCE,
                )
                printed, fault = ended.stdout, ended.stderr.decode(errors="replace").strip()
            except subprocess.TimeoutExpired as late:
                printed, fault = late.stdout or b"", "it did not finish"
        done = [json.loads(line) for line in printed.splitlines() if line.startswith(b'{"')]
        results += done + [{"error": fault or "Python crashed"}] * (len(done) < len(rest))
    return results


@cache
def _unpacked() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    zipfile.ZipFile(BytesIO(library_zip())).extractall(Path(folder.name))
    return folder


def _obstacle(blank: dict[str, Any], solved: dict[str, Any]) -> str:
    # A starter may fail for being blank, but not for what the page lacks.
    if fault := solved.get("error") or (blank.get("lacking") and blank["error"]):
        return str(fault).rpartition("\n")[2]
    if solved.get("verdict") not in (None, "Passed"):
        return "its solution does not pass there: " + " ".join(solved["text"].split())[:300]
    if solved["seconds"] > MAX_SECONDS:
        return f"it takes more than {MAX_SECONDS} seconds"
    return ""


def _layouts(result: dict[str, Any]) -> dict[str, list[list[float]]]:
    """Positions for the graph that the student will step through, since a page cannot find any."""
    layouts = {}
    for shape in set(result.get("shapes", ())):
        count, edges, aspect = json.loads(shape)
        places = positions(list(range(count)), edges, None, aspect).values()
        layouts[shape] = [[round(place.real, 3), round(place.imag, 3)] for place in places]
    return layouts
