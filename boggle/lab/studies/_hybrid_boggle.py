"""Run the programs of Dan Vanderkam's hybrid-boggle, which holds the records."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import psutil

from boggle.lab.studies._programs import words_file
from boggle.lab.study import peer_path

PEER = "hybrid-boggle"
COMMIT = {PEER: "4347e8018fbb2495902cf06bba98ecfa516f4ae2"}

_LISTS = ("enable2k", "naspa2023", "ospd5", "sowpods", "twl06", "yawl")


def word_source(name: str) -> str | Path:
    """The peer's file, for one of its lists, and otherwise the name as it is."""
    return peer_path(f"{PEER}/wordlists/{name}.txt") if name in _LISTS else name


def peer_program(
    module: str, arguments: list[str], words: str
) -> Callable[[], AbstractContextManager[psutil.Popen]]:
    """A way to start one of its programs, whose lines can then be read from `stdout`.

    Its package is called boggle too, and needs Python 3.12, so it has an environment of its own.
    """
    folder, python = peer_path(PEER).absolute(), peer_path(f"{PEER}/.venv/bin/python").absolute()
    listed = words_file(word_source(words))
    options = ["-B", "-u", "-m", f"boggle.{module}", *arguments, f"--dictionary={listed.name}"]

    @contextmanager
    def start() -> Iterator[psutil.Popen]:
        with psutil.Popen(
            [python, *options],
            cwd=listed.parent,  # it writes logs where it runs
            env=os.environ | {"PYTHONPATH": str(folder), "TQDM_MININTERVAL": "30"},
            stdout=subprocess.PIPE,
            text=True,
        ) as peer:
            try:
                yield peer
            finally:
                with suppress(psutil.NoSuchProcess):
                    peer.kill()

    return start
