"""Whole commands on inputs up to ten times the usual size: do time and memory grow in step?"""

import json
import math
import random
import string

from boggle.graphs import random_graph
from boggle.lab.studies._programs import new_folder, run_module, words_file
from boggle.lab.study import Plan, Row, Study, Trial, grid, once, study_words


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


def _total(answer: Row) -> Row:
    return {"total": answer["score"] if "score" in answer else sum(answer["dist"].values())}


def _prepare(unit: str, size: int, word_list: str, seed: int) -> Trial:
    make, command = {  # how to make the file, and the command that takes it last
        "words": (_word_list, ["solve", "pers/latg/sine/ters", "--words"]),
        "cells": (_board, ["solve", "--words", str(words_file(word_list))]),
        "edges": (_edge_list, ["graph", "dijkstra", "--source", "v0"]),
    }[unit]
    file = new_folder() / "input.txt"
    file.write_text(make(size, study_words(word_list), random.Random(seed)), encoding="utf-8")
    return Trial(
        run=lambda: run_module(file.parent, "boggle", *command, file, "--json"),
        counts=lambda result: _total(json.loads(result[0])),
        readings=lambda result: result[1],
    )


STUDIES = [
    Study(
        name="growth",
        question="At ten times the usual input, do time and memory grow in step?",
        prepare=_prepare,
        quick=once(grid(unit=["words", "cells", "edges"], size=[400])),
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
