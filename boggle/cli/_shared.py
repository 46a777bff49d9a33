"""Options and output that the subcommands have in common."""

import argparse
import json
import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

from boggle.errors import InputError
from boggle.wordlists import load_words

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands,
    name: str,
    summary: str,
    run: Callable[[argparse.Namespace], int | None],
    *,
    words: bool = False,
) -> argparse.ArgumentParser:
    """Add a subcommand with `--json`, and the options of `chosen_words` if it reads `words`."""
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    if words:
        add_words_option(parser, "default")
        column = "the word list's column of words: a name, or a number from 0"
        parser.add_argument("--column", metavar="C", help=column)
    return parser


def add_words_option(parser: argparse.ArgumentParser, default: str | None) -> None:
    lists = "a word list: default, common, enable2k, yawl or a file"
    parser.add_argument("--words", default=default, metavar="W", help=lists)


def chosen_words(args: argparse.Namespace) -> list[str]:
    return load_words(args.words, column=args.column)


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    """The two arguments of `open_executor`."""
    parser.add_argument("--workers", type=int, metavar="N", help="threads (default: one a core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler instead")


def parse_size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not size:
        raise InputError(f"{text!r} is not a size: write rows x columns, such as 4x4")
    return int(size[1]), int(size[2])


def report(args: argparse.Namespace, fields: Mapping[str, object], text: str) -> None:
    """Print one result: `fields` for a program, or `text` for a person."""
    print(json.dumps(fields) if args.json else text, flush=True)
