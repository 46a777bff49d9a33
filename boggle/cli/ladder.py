"""`boggle ladder`: a shortest word ladder."""

import argparse

from boggle.cli._shared import Commands, add_command, as_listed, chosen_words, report


def add_commands(commands: Commands) -> None:
    summary = "change one word into another, a letter at a time"
    parser = add_command(commands, "ladder", summary, _run, words=True)
    parser.add_argument("start", metavar="FROM", help="the first word")
    parser.add_argument("end", metavar="TO", help="the last word")


def _run(args: argparse.Namespace) -> None:
    from boggle.ladders import ladder

    start, end = as_listed(args, args.start), as_listed(args, args.end)
    rungs = ladder(start, end, chosen_words(args))
    if rungs:
        steps = len(rungs) - 1
        text = f"{' -> '.join(rungs)}\n{steps} step{'' if steps == 1 else 's'}"
    else:
        why = "their lengths differ" if len(start) != len(end) else "no words join them"
        text = f"No ladder from {args.start} to {args.end}: {why}."
    report(args, {"ladder": rungs}, text)
