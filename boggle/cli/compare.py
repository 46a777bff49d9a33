"""`boggle compare`: set two stored runs of a study side by side."""

import argparse
import json

from boggle.cli._shared import Commands, add_command, report


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "compare", "set two stored runs side by side", _compare)
    parser.add_argument("yours", metavar="YOURS", help="a study in my-results, or a run's CSV")
    parser.add_argument(
        "theirs",
        nargs="?",
        metavar="THEIRS",
        help="default: the lessons' run, or the one before yours",
    )
    parser.add_argument(
        "--plan", choices=["quick", "full"], help="default: the larger that both runs have"
    )


def _compare(args: argparse.Namespace) -> int:
    from boggle.lab.side_by_side import choose_runs, compare_runs

    yours, theirs = choose_runs(args.yours, args.theirs)
    found = compare_runs(yours, theirs, plan=args.plan)
    fields = {"yours": str(yours), "theirs": str(theirs), **vars(found)}
    for table in ("differences", "ratios", "rankings", "setup"):
        fields[table] = json.loads(fields[table].to_json(orient="records"))
    report(args, fields, "\n".join([f"{yours}, against {theirs}", *found.lines(every_case=True)]))
    return 0 if found.agrees else 1
