"""Options and output that the subcommands have in common."""

import argparse
import json
from collections.abc import Callable, Mapping
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands,
    name: str,
    summary: str,
    run: Callable[[argparse.Namespace], int | None],
    *,
    words: bool = False,
) -> argparse.ArgumentParser:
    """Add a subcommand with `--json`, and with `--words` if it uses a word list."""
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    if words:
        parser.add_argument(
            "--words",
            default="default",
            metavar="W",
            help="a word list: default, common, enable2k, yawl or a file",
        )
    return parser


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    """The two arguments of `open_executor`."""
    parser.add_argument("--workers", type=int, metavar="N", help="threads (default: one a core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler instead")


def report(args: argparse.Namespace, fields: Mapping[str, object], text: str) -> None:
    """Print one result: `fields` for a program, or `text` for a person."""
    print(json.dumps(fields) if args.json else text, flush=True)
