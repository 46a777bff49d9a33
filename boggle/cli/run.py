"""`boggle run`: run studies and store their results."""

import argparse
import sys
from pathlib import Path

from boggle.cli._shared import Commands, add_command, report


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "run", "run studies and store their results", _run)
    parser.add_argument("studies", nargs="*", metavar="STUDY", help="default: all of them")
    parser.add_argument("--full", action="store_true", help="run the full size after the quick one")
    parser.add_argument("--list", action="store_true", help="name the studies, and run nothing")
    parser.add_argument(
        "--out", type=Path, default=Path("my-results"), metavar="DIR", help="default: my-results"
    )


def _run(args: argparse.Namespace) -> None:
    from boggle.lab.runs import store_study
    from boggle.lab.studies import all_studies, find_study

    for study in [find_study(name) for name in args.studies] or all_studies().values():
        if args.list:
            fields = {"study": study.name, "question": study.question}
            report(args, fields, f"{study.name:26} {study.question}")
            continue
        args.out.mkdir(parents=True, exist_ok=True)  # fail before the run, not after it
        try:
            path = store_study(study, args.out, full=args.full)
        except KeyboardInterrupt:
            if (partial := args.out / f"{study.name}.partial.csv").exists():
                print(f"boggle: the finished rows are in {partial}", file=sys.stderr)
            raise
        report(args, {"study": study.name, "csv": str(path)}, f"{study.name}: stored in {path}")
