"""Options and output that the subcommands have in common."""

import argparse
import json
import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

from boggle.errors import InputError
from boggle.formats.text import lower
from boggle.wordlists import load_words, without_accents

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
    return parser


def add_words_option(parser: argparse.ArgumentParser, default: str | None) -> None:
    """The word list, and how to read it."""
    lists = "a word list: default, common, enable2k, yawl or a file"
    parser.add_argument("--words", default=default, metavar="W", help=lists)
    column = "the word list's column of words: a name, or a number from 0"
    parser.add_argument("--column", metavar="C", help=column)
    parser.add_argument("--fold-accents", action="store_true", help="read é as e, and ß as ss")
    add_encoding_option(parser)


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    about = "of the files, such as cp1250, if they have no byte-order mark (default: UTF-8)"
    parser.add_argument("--encoding", metavar="NAME", help=f"the encoding {about}")


def chosen_words(args: argparse.Namespace) -> list[str]:
    return load_words(
        args.words, fold_accents=args.fold_accents, column=args.column, encoding=args.encoding
    )


def as_listed(args: argparse.Namespace, letters: str) -> str:
    """Letters that were given beside the word list, spelt as `chosen_words` spells it."""
    return without_accents(letters) if args.fold_accents else lower(letters)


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
