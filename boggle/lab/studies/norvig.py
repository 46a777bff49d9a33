"""Our plain Python players beside Peter Norvig's, from Boggle.ipynb in his pytudes."""

import ast
import json
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from boggle.board import Board
from boggle.lab.studies._boards import workload_boards
from boggle.lab.studies._builders import whole_lexicon
from boggle.lab.study import Plan, Study, Trial, grid, peer_path, study_words
from boggle.players import board_first, trie_walker


@cache
def _norvig(words: str) -> dict[str, Any]:
    """The four definitions that solve a board. Other lines download and print things."""
    notebook = json.loads(peer_path("Boggle.ipynb").read_text(encoding="utf-8"))
    cells = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    code = "\n".join("".join(line for line in cell if line[0] not in "!%") for cell in cells)
    needed = {"Board", "neighbors", "word_prefixes", "find_words"}
    kept = [node for node in ast.parse(code).body if getattr(node, "name", None) in needed]
    names: dict[str, Any] = {"WORDS": {w.upper() for w in study_words(words) if len(w) >= 3}}
    names["PREFIXES"] = set()  # filled below, once the notebook's own function is defined
    exec(compile(ast.Module(kept, type_ignores=[]), "Boggle.ipynb", "exec"), names)
    names["PREFIXES"] |= names["word_prefixes"](names["WORDS"])
    return names


def _race(player: str, workload: str, count: int, words: str, seed: int) -> Trial:
    """Each side gets its own boards and word structures ready-made, and returns the words."""
    boards = [Board.parse(text) for text in workload_boards(workload, count, seed)]
    play: Callable[[Any], set[str]]
    if player == "norvig":
        peer = _norvig(words)
        play, boards = peer["find_words"], [peer["Board"](str(board).upper()) for board in boards]
    else:
        lexicon = whole_lexicon("trie" if player == "trie-walker" else "hash-set", words)
        play = partial(_OURS[player], lexicon=lexicon)
    return Trial(
        run=lambda: [play(board) for board in boards],
        answer=lambda found: [sorted(map(str.lower, each)) for each in found],
        counts=lambda found: {"found": sum(map(len, found))},
    )


_OURS: dict[str, Callable[..., set[str]]] = {"board-first": board_first, "trie-walker": trie_walker}
_RACES = {"duke4": 200, "near-best": 60, "duke5": 70}

STUDIES = [
    Study(
        name="norvig-boards",
        question="How do the plain Python players compare with Norvig's Boggle notebook?",
        prepare=_race,
        contender="player",
        quick=Plan(grid(player=_OURS, workload=_RACES, count=[5], words=["common"]), repeats=2),
        full=Plan(
            [
                {"player": player, "workload": workload, "count": count, "words": "enable2k"}
                for workload, count in _RACES.items()
                for player in ("norvig", "trie-walker", "board-first")
            ],
            repeats=2,
            inputs=5,
        ),
        words=("common", "enable2k"),
        peers={"pytudes": "414fe258a4181c2a819959d9a29bfcbe4c4b19c7"},
    )
]
