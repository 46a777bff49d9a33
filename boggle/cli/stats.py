"""`boggle stats`: roll many boards, score them all, and report the best."""

import argparse
import textwrap

from boggle.cli._shared import Commands, add_command, add_worker_options, chosen_words, report
from boggle.rules import RULES


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "stats", "roll many boards and score them", _run, words=True)
    parser.add_argument(
        "--dice",
        default="duke4",
        metavar="D",
        help="duke4 (the default), duke5, classic-1976, big-2012 or super-big",
    )
    parser.add_argument(
        "--boards", type=int, default=10_000, metavar="N", help="how many (default: 10000)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="which rolls (default: 0)")
    parser.add_argument(
        "--rng",
        choices=["numpy", "java"],
        default="numpy",
        help="the random numbers: java with seed 12345 gives Duke's boards",
    )
    parser.add_argument("--rules", choices=RULES, default="classic", help="how to score")
    add_worker_options(parser)


def _run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from boggle.survey import survey
    from boggle.workers import open_executor

    words = chosen_words(args)
    with (
        open_executor(args.workers, args.scheduler) as executor,
        tqdm(total=args.boards, unit=" boards", unit_scale=True, delay=1, leave=False) as bar,
    ):
        found = survey(
            args.dice,
            args.boards,
            args.seed,
            words,
            rng=args.rng,
            rules=args.rules,
            executor=executor,
            progress=bar.update,
        )
    fields = {
        "best_score": found.best_score,
        "best_index": found.best_index,
        "best_board": str(found.best_board),
        "total_score": found.total_score,
    }
    text = f"""\
        boards: {args.boards:,}, total score: {found.total_score:,}
        mean score: {found.total_score / args.boards:,.1f}
        best score: {found.best_score:,}, on board {found.best_index:,} (counting from 0)
        best board: {found.best_board}"""
    report(args, fields, textwrap.dedent(text))
