"""`boggle prove`: prove which small board scores highest."""

import argparse
from typing import TYPE_CHECKING

from boggle.cli._shared import Commands, add_command, chosen_words, parse_size, report
from boggle.rules import RULES

if TYPE_CHECKING:
    from boggle.best import Proof


def add_commands(commands: Commands) -> None:
    summary = "prove which board of up to nine cells scores highest"
    parser = add_command(commands, "prove", summary, _run, words=True)
    parser.add_argument(
        "--size", default="3x3", metavar="RxC", help="rows x columns (default: 3x3)"
    )
    parser.add_argument(
        "--at-least",
        type=int,
        metavar="N",
        help="list every board that scores N or more, but not its turns and reflections",
    )
    parser.add_argument("--rules", choices=RULES, default="classic", help="how to score")
    parser.add_argument("--workers", type=int, metavar="N", help="threads (default: one a core)")


def _run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from boggle.best import prove_best

    rows, cols = parse_size(args.size)
    layout = "{percentage:3.0f}% of boards settled in {elapsed}{postfix}"
    with tqdm(total=1, bar_format=layout, miniters=0, delay=0.5, leave=False) as bar:

        def show(proof: "Proof") -> None:
            bar.set_postfix_str(f"best so far: {proof.score:,}  {proof.board}", refresh=False)
            bar.n = proof.settled / proof.total
            bar.update(0)

        proof = prove_best(
            rows,
            cols,
            chosen_words(args),
            at_least=args.at_least,
            rules=args.rules,
            workers=args.workers,
            progress=show,
        )
    fields: dict[str, object] = {
        "score": proof.score,
        "board": str(proof.board),
        "proved": proof.proved,
        "total": proof.total,
        "ruled_out": proof.ruled_out,
        "scored": proof.scored,
    }
    if args.at_least is not None and args.json:
        fields["boards"] = [{"score": score, "board": str(board)} for score, board in proof.boards]
    report(args, fields, "" if args.json else _describe(proof, args.at_least))
    if not proof.proved:
        raise KeyboardInterrupt


def _describe(proof: "Proof", at_least: int | None) -> str:
    lines = [
        f"best score: {proof.score:,}",
        f"best board: {proof.board}",
        f"proved: {'yes' if proof.proved else 'no, since it was stopped'}",
        f"boards in all: {proof.total:,}",
        *(f"ruled out by the {name} bound: {count:,}" for name, count in proof.ruled_out.items()),
        f"left for the scorer: {proof.scored:,}",
    ]
    if at_least is not None:
        so_far = "" if proof.proved else " so far"
        lines.append(f"boards that score {at_least:,} or more{so_far}: {len(proof.boards):,}")
        lines += [f"{score:>7,}  {board}" for score, board in proof.boards]
    return "\n".join(lines)
