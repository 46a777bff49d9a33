"""The `boggle` command. Each public module here adds its subcommands with `add_commands`."""

import argparse
import errno
import importlib
import io
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version

from boggle.errors import InputError

__all__ = ["main"]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="boggle", description="Word games, graphs and the experiments behind the lessons."
    )
    parser.add_argument("--version", action="version", version=version("boggle-lab"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{__name__}.{module.name}").add_commands(commands)
    return parser


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"boggle: warning: {message}", file=sys.stderr)


def _is_closed_pipe(error: Exception) -> bool:
    """Windows reports one as an invalid argument. So it does a bad file name, but with the name."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Bad input gives status 2 and one message; Ctrl-C gives 130."""
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe cannot hold every word
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            status: int = args.run(args) or 0
            sys.stdout.flush()
            return status
    except (InputError, OSError) as error:
        if _is_closed_pipe(error):  # the reader, such as `head`, has seen enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(f"boggle: {error}".replace(" encoding=", " --encoding"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("boggle: stopped", file=sys.stderr)
        return 130
