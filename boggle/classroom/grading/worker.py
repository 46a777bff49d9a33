"""The child process. It stays warm, and gives each job to a fresh copy of itself."""

import gc
import json
import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from boggle.classroom.checks import KINDS
from boggle.classroom.grading.jobs import Event, Job
from boggle.classroom.grading.run_all import RunAll
from boggle.running.shell import Shell

FORKS = sys.platform == "linux"  # Windows cannot, and macOS's own libraries do not survive it


def main(home: str) -> None:
    """Each line of input names a folder that holds a `job`, its `work` and its `events`."""
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    shell = Shell.start(home)
    for order in orders:
        folder = Path(json.loads(order))
        job: Job = pickle.loads((folder / "job").read_bytes())
        if FORKS:
            _warm_up(job.warm, job.kinds)
        if pid := FORKS and os.fork():
            status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            with suppress(OSError):  # a folder that is gone is no longer watched
                _send(folder, {"status": status})
        else:
            _work(shell, job, folder)


@cache
def _warm_up(modules: tuple[str, ...], kinds: tuple[str, ...]) -> None:
    for module in modules:
        with suppress(Exception):
            import_module(module)
    for kind in KINDS.keys() & kinds:
        KINDS[kind].groups()
    gc.freeze()  # or each copy's first collection would touch every page


def _work(shell: Shell, job: Job, folder: Path) -> None:
    pid = os.getpid()

    def send(event: Event) -> None:
        if os.getpid() == pid:  # and not a copy that the notebook forked
            _send(folder, event)

    try:
        if FORKS:
            os.setsid()
        send({"pid": pid})
        os.chdir(folder / "work")
        RunAll(shell, job, send).run()
        send({"finished": True})
    except Exception as error:
        send({"error": repr(error)})
    finally:
        os._exit(0)


def _send(folder: Path, event: Event) -> None:
    with (folder / "events").open("a", encoding="ascii") as file:
        # A killed process may have left half a line.
        file.write(f"\n{json.dumps(event, default=str)}\n")
