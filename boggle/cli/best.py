"""`boggle best`: search for the highest-scoring board."""

import argparse
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from boggle.cli._shared import (
    Commands,
    add_command,
    add_worker_options,
    chosen_words,
    parse_size,
    report,
)
from boggle.rules import RULES

if TYPE_CHECKING:
    from boggle.best import Best

_DEFAULT_SECONDS = 10
_QUIET_SECONDS = 5  # the longest time without a line of progress


def add_commands(commands: Commands) -> None:
    summary = "search for the highest-scoring board"
    parser = add_command(commands, "best", summary, _run, words=True)
    parser.add_argument(
        "--size", default="4x4", metavar="RxC", help="rows x columns (default: 4x4)"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="S", help="which starts (default: 0)"
    )
    parser.add_argument(
        "--seconds",
        type=float,
        metavar="N",
        help=f"stop after searching this long (default: {_DEFAULT_SECONDS}, or none with --runs)",
    )
    parser.add_argument(
        "--runs",
        type=int,
        metavar="N",
        help="stop after this many random starts: the answer is then the same on any machine",
    )
    parser.add_argument("--target", type=int, metavar="SCORE", help="stop on reaching this score")
    parser.add_argument(
        "--method",
        choices=["auto", "climb", "anneal", "combine"],
        default="auto",
        help="hill climbing, simulated annealing, or combining good boards "
        "(default: combine for 20 cells or more without --runs, and otherwise climb)",
    )
    parser.add_argument("--rules", choices=RULES, default="classic", help="how to score")
    add_worker_options(parser)


def _run(args: argparse.Namespace) -> None:
    from boggle.best import find_best
    from boggle.workers import open_executor

    rows, cols = parse_size(args.size)
    unlimited = args.seconds is None and args.runs is None
    show, unreported = _progress(), None

    def progress(best: "Best") -> None:
        nonlocal unreported
        unreported = best
        show(best)

    try:
        with open_executor(args.workers, args.scheduler) as executor:
            best = find_best(
                rows,
                cols,
                chosen_words(args),
                args.seed,
                runs=args.runs,
                seconds=_DEFAULT_SECONDS if unlimited else args.seconds,
                target=args.target,
                method=args.method,
                rules=args.rules,
                executor=executor,
                progress=progress,
            )
            unreported = None
            _report(args, best)  # before waiting for the workers to stop
    finally:
        if unreported:  # the workers were lost, but not what they had found
            _report(args, replace(unreported, interrupted=True))
    if best.interrupted:
        raise KeyboardInterrupt


def _report(args: argparse.Namespace, best: "Best") -> None:
    from boggle.dice import DICE, can_roll

    # A smaller board may use some of a set's dice, so ask the smallest sets that have enough.
    cells = len(best.board.faces)
    enough = {name: dice for name, dice in DICE.items() if len(dice.dice) >= cells}
    fewest = min((len(dice.dice) for dice in enough.values()), default=0)
    rollable = {
        name: can_roll(best.board, dice.under(args.rules))
        for name, dice in enough.items()
        if len(dice.dice) == fewest
    }
    fields = {
        "score": best.score,
        "board": str(best.board),
        "can_roll": rollable,
        "runs": best.runs,
        "scored": best.scored,
        "interrupted": best.interrupted,
    }
    report(args, fields, _describe(best, rollable))


def _progress() -> Callable[["Best"], None]:
    """Print each new record, and otherwise a line every few seconds."""
    record, shown_at = -1, 0.0

    def show(best: "Best") -> None:
        nonlocal record, shown_at
        if best.score > record or time.monotonic() > shown_at + _QUIET_SECONDS:
            record, shown_at = best.score, time.monotonic()
            work = f"{best.scored:,} boards scored, {best.runs:,} runs finished"
            board = f"  {best.board}" * (len(best.board.faces) <= 64)
            print(f"best so far: {best.score:,}{board}  ({work})", file=sys.stderr, flush=True)

    return show


def _describe(best: "Best", rollable: dict[str, bool]) -> str:
    answers = ", ".join(f"{name} {'yes' if can else 'no'}" for name, can in rollable.items())
    reached = sum(peak.runs for peak in best.peaks if peak.board == best.board)
    return (
        f"best score: {best.score:,}\n"
        f"best board: {best.board}\n"
        f"can be rolled: {answers or 'no, since no set has that many dice'}\n"
        f"boards scored: {best.scored:,}\n"
        f"runs finished: {best.runs:,}, of which {reached:,} ended on this board"
    )
