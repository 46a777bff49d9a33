"""How well does `race` find what was planted, and how long does it take beside perfplot?

Usage: boggle run tools/race_benchmark.py --full --out results/benchmarks   (perfplot is a peer)
"""

import importlib
import math
import subprocess
import sys
from collections.abc import Callable
from itertools import repeat
from random import Random
from typing import Any

from scipy.optimize import brentq

from boggle.lab import Plan, Race, Study, Trial, Unavailable, grid, race
from boggle.lab.study import Row

SIZES = [64, 128, 256, 512, 1024]
LAWS: dict[str, Callable[[float], float]] = {
    "n": lambda n: 300 * n,
    "n log n": lambda n: 40 * n * math.log2(n),
    "n²": lambda n: n * n,
}


def _planted(law: Callable[[float], float]) -> Callable[[int], int]:
    def contender(n: int) -> int:
        for _ in repeat(None, int(law(n))):
            pass
        return n

    return contender


def _errors(found: Race) -> Row:
    """The worst error in an exponent, and each crossover's as a share of its true size."""
    fits: Any = found.growth
    worst = max(
        abs(exponent - math.log(LAWS[name](last) / LAWS[name](first), last / first))
        for name, exponent, first, last in fits[["exponent", "smallest", "largest"]].itertuples()
    )
    errors = {"exponent_error": worst}
    for size, _, _, before, after in found.crossovers.itertuples(index=False):
        true = brentq(lambda n, a=before, b=after: LAWS[a](n) - LAWS[b](n), 10, 10_000)
        errors[f"{before} to {after}"] = abs(size / true - 1)
    return errors


def _find_laws(tool: str, seed: int) -> Trial:
    contenders = {name: _planted(law) for name, law in LAWS.items()}
    if tool == "perfplot":
        try:
            bench = importlib.import_module("perfplot").bench
        except ImportError:
            raise Unavailable("put perfplot on PYTHONPATH") from None
        kernels = list(contenders.values())
        return Trial(lambda: bench(setup=int, kernels=kernels, n_range=SIZES, show_progress=False))

    def run() -> Race:
        sizes = SIZES if tool == "race" else None
        found = race(contenders, lambda _, n: n, sizes, seed=100 * seed, progress=False)
        _ = found.findings  # working them out is part of the job
        return found

    return Trial(run, readings=_errors)


def _numbers(random: Random, size: int) -> list[float]:
    return [random.random() for _ in range(size)]


def _tell_apart(seed: int) -> Trial:
    twins = {"one": lambda xs: sum(x * x for x in xs), "other": lambda xs: sum(x * x for x in xs)}

    def run() -> Race:
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
            try:
                return race(twins, _numbers, [100, 1000, 10_000], 1, seed=100 * seed)
            finally:
                busy.kill()

    def readings(found: Race) -> Row:
        return {
            "distinct": int(found.ratio("one", "other").distinct),
            "clear_anywhere": int(found.winners["clear"].any()),
        }

    return Trial(run, readings=readings)


TOOLS = grid(tool=["race", "race, own sizes", "perfplot"])
STUDIES = [
    Study(
        name="race-planted",
        question="Does a race find planted laws, and sooner than perfplot times them?",
        prepare=_find_laws,
        contender="tool",
        quick=Plan(TOOLS[:1], repeats=1, warm_up=False),
        full=Plan(TOOLS, repeats=1, warm_up=False, inputs=5),
        peers={"perfplot": "0.10.2"},
    ),
    Study(
        name="race-equal",
        question="How often does a race call equal functions different, with another core busy?",
        prepare=_tell_apart,
        quick=Plan([{}], repeats=1, warm_up=False),
        full=Plan([{}], repeats=1, warm_up=False, inputs=50),
    ),
]
