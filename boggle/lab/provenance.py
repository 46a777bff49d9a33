"""What a reader needs to know to repeat a run."""

from __future__ import annotations

import gc
import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boggle._system.paths import ROOT
from boggle.lab.runner import CLOCK, FAILED
from boggle.lab.study import Plan, Study, Unavailable, study_words, words_digest

if TYPE_CHECKING:
    import pandas as pd

_PACKAGES = ["boggle-lab", "marisa-trie", "networkx", "numba", "numpy", "pygtrie", "scipy"]
_SET_UP = ["cpu", "cores", "system", "clock", "garbage_collection", "complete"]
_SET_UP += ["uncommitted_changes"]  # all that older runs say of code that was edited


def provenance(study: Study, plans: Mapping[str, Plan], command: str) -> dict[str, Any]:
    """The settings, inputs, code and machine of a run that starts now."""
    from boggle.lab.racing.rules import code_digest  # races import this module

    about = {
        "study": study.name,
        "question": study.question,
        "command": command,
        "plans": {name: settings(plan) for name, plan in plans.items()},
        "contender": study.contender,
        "per": study.per,
        "word_lists": {name: _word_list_hash(name) for name in study.words},
        "peers": dict(study.peers),
        "functions": {"prepare": code_digest(study.prepare)},  # it may be in a cell, not a file
        **this_run(),
    }
    if study.file:
        about["study_file"] = {study.file.name: hashlib.sha256(study.file.read_bytes()).hexdigest()}
    return about


def this_run() -> dict[str, Any]:
    """The date, our own code and the machine."""
    return {
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "commit": _git("rev-parse", "HEAD"),
        "uncommitted_changes": bool(_git("status", "--porcelain", "boggle", "data")),
        "modules": modules(),
        **_machine(),
        "clock": CLOCK.__name__,
        "garbage_collection": "on" if gc.isenabled() else "off",
    }


def with_provenance(rows: pd.DataFrame, **columns: Any) -> pd.DataFrame:
    """Add the columns `study`, `word_list`, `machine` and `python`, and any that you give.

    Rows that came from no study are taken to have been measured on this machine.
    """
    about = _machine() | rows.attrs
    lists = list(about.get("word_lists", ()))
    by_row = "words" in rows and rows["words"].isin(lists).any()
    known: dict[str, Any] = {
        "study": about.get("study"),
        "word_list": rows["words"] if by_row else ", ".join(lists) or None,
        "machine": f"{about['cpu']}, {about['cores']} cores, {about['system']}",
        "python": about["versions"]["python"],
    }
    return rows.assign(**{name: v for name, v in known.items() if name not in rows} | columns)


def settings(plan: Plan) -> dict[str, Any]:
    return {**vars(plan), "cases": len(plan.cases)}


def modules() -> dict[str, str]:
    """A checksum of this library, and of each imported file that pip did not install."""
    found = {}
    for name, module in list(sys.modules.items()):
        file = str(getattr(module, "__dict__", {}).get("__file__"))
        installed = "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))
        if not (installed or name.startswith(("_", "boggle."))) and Path(file).is_file():
            found[name] = _digest([Path(file)])
    return found | {"boggle": _library()}


def changed_code(one: pd.DataFrame, other: pd.DataFrame) -> list[str]:
    """The contenders, files and modules that both runs had, with different checksums."""
    changed = []
    for kind in ("code", "functions", "study_file", "modules"):
        prefix = "the module " if kind == "modules" else ""
        now, then = one.attrs.get(kind, {}), other.attrs.get(kind, {})
        changed += [prefix + name for name in now if then.get(name, now[name]) != now[name]]
    return changed


def set_up(rows: pd.DataFrame) -> dict[str, Any]:
    """What else may explain a difference between two runs."""
    about: Any = rows.attrs
    flat = {name.replace("_", " "): about.get(name) for name in _SET_UP}
    flat |= about["versions"] | about["plans"][about["plan"]]
    lists = about["word_lists"]
    used = {name: lists[name] for name in lists if name in set(rows.get("words", ()))} or lists
    for what, named in {"word list": used, "peer": about["peers"]}.items():
        flat[what] = ", ".join(f"{name} {str(named[name])[:8]}" for name in named) or None
    flat["rows that failed"] = sum(rows["status"] == FAILED)
    return flat | {"commit": about["commit"] and about["commit"][:8]}


@cache
def _library() -> str:
    return _digest(sorted(Path(__file__).parents[1].rglob("*.py")))


def _digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@cache
def _machine() -> dict[str, Any]:
    from importlib.metadata import version

    return {
        "versions": {"python": platform.python_version()} | {p: version(p) for p in _PACKAGES},
        "system": f"{platform.system()} {platform.machine()}",
        "cpu": _cpu(),
        "cores": os.cpu_count(),
    }


def _word_list_hash(name: str) -> str | None:
    try:
        return words_digest(study_words(name))
    except Unavailable:  # not on this machine, and the rows that need it say so
        return None


def _git(*arguments: str) -> str | None:
    if not (ROOT / ".git").exists():
        return None
    try:
        return subprocess.check_output(
            ["git", "--no-optional-locks", *arguments], cwd=ROOT, text=True
        ).strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def _cpu() -> str:
    info = Path("/proc/cpuinfo")
    for line in info.read_text(encoding="utf-8").splitlines() if info.exists() else []:
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
