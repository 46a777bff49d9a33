"""Whole commands on inputs up to ten times the usual size: do time and memory grow in step?"""

import json
import math
import random
import string
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from boggle.graphs import random_graph
from boggle.lab.study import Plan, Study, Trial, grid, once, study_words


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()  # removed when Python exits


def _word_list(size: int, listed: list[str], rng: random.Random) -> str:
    """Real words with a few letters added, so that they share prefixes as real ones do."""
    words = dict[str, None]()
    longest = 3 if len(listed) * 26**3 > 10 * size else 6  # a short list needs longer endings
    while len(words) < size:
        ending = rng.choices(string.ascii_lowercase, k=rng.randrange(longest + 1))
        words[rng.choice(listed) + "".join(ending)] = None
    return "\n".join(words)


def _board(size: int, listed: list[str], rng: random.Random) -> str:
    letters, side = "".join(listed), math.isqrt(size)
    return "\n".join("".join(rng.choices(letters, k=side)) for _ in range(side))


def _edge_list(size: int, listed: list[str], rng: random.Random) -> str:
    graph = random_graph(size // 5, size, rng.randrange(2**32), max_weight=1000)
    return "\n".join(f"v{u},v{v},{w}" for u in graph for v, w in graph[u].items() if u < v)


_PYTHON = [sys.executable]

# For each kind of input: how to make the file, and the command that takes it last.
_JOBS = {
    "words": (_word_list, ["solve", "pers/latg/sine/ters", "--words"]),
    "cells": (_board, ["solve", "--words", "list.txt"]),
    "edges": (_edge_list, ["graph", "dijkstra", "--source", "v0"]),
}


def _run(arguments: list[str]) -> dict[str, Any]:
    """Run a command in a process of its own."""
    folder = Path(_scratch().name)
    output, command = folder / "output.json", [*_PYTHON, "-P", "-m", "boggle"]
    command += [str(folder / word) if word.endswith(".txt") else word for word in arguments]
    with output.open("wb") as file, psutil.Popen([*command, "--json"], stdout=file) as child:
        try:
            used = _watch(child)
        except BaseException:  # the budget has run out
            child.kill()
            raise
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    answer = json.loads(output.read_bytes())
    return {"total": answer["score"] if "score" in answer else sum(answer["dist"].values()), **used}


def _watch(child: psutil.Popen) -> dict[str, float]:
    """Its processor time and peak memory, from a look every hundredth of a second."""
    seconds, peak = 0.0, 0
    while child.poll() is None:
        with suppress(psutil.NoSuchProcess):
            # In a virtual environment on Windows, the child only launches the real Python.
            for process in [child, *child.children(recursive=True)]:
                seconds = max(seconds, sum(process.cpu_times()[:2]))
                peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    return {"seconds": seconds, "megabytes": round(peak / 1e6)}


def _prepare(unit: str, size: int, word_list: str, seed: int) -> Trial:
    (make, command), listed = _JOBS[unit], study_words(word_list)
    files = {"input.txt": make(size, listed, random.Random(seed)), "list.txt": "\n".join(listed)}
    for name, text in files.items():
        Path(_scratch().name, name).write_text(text, encoding="utf-8")
    return Trial(
        run=lambda: _run([*command, "input.txt"]),
        counts=lambda result: {"total": result["total"]},
        readings=lambda result: {name: result[name] for name in ("seconds", "megabytes")},
    )


STUDIES = [
    Study(
        name="growth",
        question="At ten times the usual input, do time and memory grow in step?",
        prepare=_prepare,
        quick=once(grid(unit=_JOBS, size=[400])),
        full=Plan(
            grid(unit=["words"], size=[200_000, 2_000_000])
            + grid(unit=["cells"], size=[63 * 63, 200 * 200])
            + grid(unit=["edges"], size=[100_000, 1_000_000]),
            repeats=2,
            budget=180,
            warm_up=False,
        ),
        words=("default",),
    )
]
