"""`boggle bananagrams`: a grid for each hand, or the reason that it has none."""

import argparse

from boggle.cli._shared import Commands, add_command, as_listed, chosen_words, report


def add_commands(commands: Commands) -> None:
    summary = "Lay out each hand as one crossword, or prove that it cannot be done."
    parser = add_command(commands, "bananagrams", summary, _run, words=True)
    parser.add_argument("hands", nargs="+", metavar="TILES", help="a hand, such as AEHLNVX")
    parser.add_argument(
        "--seconds",
        type=float,
        default=2.0,
        metavar="N",
        help="processor time for each hand, after which it is undecided (default: 2)",
    )


def _run(args: argparse.Namespace) -> None:
    from boggle.bananagrams import WordIndex, play
    from boggle.bananagrams.bag import parse_tiles

    # Refuse a bad hand before playing any.
    hands = [as_listed(args, parse_tiles(hand)) for hand in args.hands]
    words = WordIndex(chosen_words(args))
    for hand in hands:
        outcome = play(hand, words, seconds=args.seconds)
        fields = {
            "tiles": hand,
            "status": outcome.status,
            "grid": outcome.grid.rows() if outcome.grid else None,
            "reason": outcome.reason,
        }
        text = f"{hand}: {outcome.status}"
        text += f"\n{outcome.grid}" if outcome.grid else f". {outcome.reason}"
        if outcome.status == "undecided":
            text += " Raise --seconds to search for longer."
        report(args, fields, text)
