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
from boggle.lab.study import Plan, Study, Trial, grid
from boggle.wordlists import load_words


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()  # removed when Python exits


def _word_list(size: int, rng: random.Random) -> str:
    """Real words with up to three letters added, so that they share prefixes as real ones do."""
    stems, words = load_words("default"), dict[str, None]()
    while len(words) < size:
        ending = rng.choices(string.ascii_lowercase, k=rng.randrange(4))
        words[rng.choice(stems) + "".join(ending)] = None
    return "\n".join(words)


def _board(size: int, rng: random.Random) -> str:
    letters, side = "".join(load_words("common")), math.isqrt(size)
    return "\n".join("".join(rng.choices(letters, k=side)) for _ in range(side))


def _edge_list(size: int, rng: random.Random) -> str:
    graph = random_graph(size // 5, size, rng.randrange(2**32), max_weight=1000)
    return "\n".join(f"v{u},v{v},{w}" for u in graph for v, w in graph[u].items() if u < v)


# For each kind of input: how to make the file, and the command that takes it last.
_JOBS = {
    "words": (_word_list, ["solve", "pers/latg/sine/ters", "--words"]),
    "cells": (_board, ["solve", "--words", "common"]),
    "edges": (_edge_list, ["graph", "dijkstra", "--source", "v0"]),
}


def _watch(arguments: list[str]) -> dict[str, Any]:
    """Run a command, sampling its memory and CPU time until it ends."""
    output = Path(_scratch().name) / "output.json"
    seconds = peak = 0.0
    command = [sys.executable, "-m", "boggle", *arguments, "--json"]
    with output.open("wb") as file, psutil.Popen(command, stdout=file) as child:
        try:
            while child.poll() is None:
                with suppress(psutil.Error):  # it may end between two samples
                    peak = max(peak, child.memory_info().rss)
                    seconds = sum(child.cpu_times()[:2])
                time.sleep(0.005)
        except BaseException:
            child.kill()
            raise
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    answer = json.loads(output.read_bytes())
    total = answer["score"] if "score" in answer else sum(answer["dist"].values())
    return {"total": total, "seconds": seconds, "megabytes": round(peak / 1e6)}


def _prepare(unit: str, size: int, seed: int) -> Trial:
    make, command = _JOBS[unit]
    path = Path(_scratch().name) / f"{unit}.txt"
    path.write_text(make(size, random.Random(seed)), encoding="utf-8")
    return Trial(
        run=lambda: _watch([*command, str(path)]),
        counts=lambda result: {"total": result["total"]},
        readings=lambda result: {name: result[name] for name in ("seconds", "megabytes")},
    )


STUDIES = [
    Study(
        name="growth",
        question="At ten times the usual input, do time and memory grow in step?",
        prepare=_prepare,
        quick=Plan(grid(unit=_JOBS, size=[400]), repeats=1, warm_up=False),
        full=Plan(
            grid(unit=["words"], size=[200_000, 2_000_000])
            + grid(unit=["cells"], size=[63 * 63, 200 * 200])
            + grid(unit=["edges"], size=[100_000, 1_000_000]),
            repeats=2,
            budget=180,
            warm_up=False,
        ),
        words=("default", "common"),
    )
]
