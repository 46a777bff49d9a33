"""Copy lessons out, with or without their solutions, and never over anyone's work."""

import json
import sqlite3
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat.sign import NotebookNotary

from boggle._system.atomic import write_atomically
from boggle._system.paths import LESSONS
from boggle.classroom.grading.marking import Assignment
from boggle.classroom.grading.preparing import files_named
from boggle.classroom.grading.processes import Limits
from boggle.classroom.notebooks.assignment import cells_of, load_notebook
from boggle.classroom.notebooks.student_copy import is_secret, key_titles, student_copy
from boggle.errors import InputError, InputWarning

__all__ = ["Handout", "copy_lessons", "student_copy"]

_INSTALL = """\
# Install boggle-lab, if it is missing.
import importlib.util

if importlib.util.find_spec("boggle") is None:
    import site
    import subprocess
    import sys

    subprocess.check_call([sys.executable, "-m", "pip", "install", "--quiet", {url}])
    site.addsitedir(site.getusersitepackages())  # pip may have just made this folder
    importlib.invalidate_caches()"""


@dataclass(frozen=True)
class Handout:
    """The lessons by name: newly written, already there as they would be, or there and changed."""

    written: list[str]
    unchanged: list[str]
    kept: list[str]


def copy_lessons(
    folder: Path, *, student: bool = False, source: Path | None = None, install_from: str = ""
) -> Handout:
    """Write each notebook that `folder` lacks: our lessons, or those in `source`."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    if install_from.startswith("-"):
        raise InputError(f"{install_from!r} is not an address that pip can install from")
    # Make them all first, so that a fault in one leaves no half of a handout.
    notebooks = {
        name: _copy(path, student=student, own=source is not None, install_from=install_from)
        for name, path in _find(source, folder).items()
    }
    handout = Handout([], [], [])
    ours, with_solutions = [], []
    for name, notebook in notebooks.items():
        data = f"{nbformat.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]
        copy = folder / name
        if not (copy.exists() or copy.is_symlink()):
            write_atomically(copy, data)
            handout.written.append(name)
            ours.append(notebook)
        elif copy.is_file() and copy.read_bytes() == data:
            handout.unchanged.append(name)
            ours.append(notebook)
        else:
            handout.kept.append(name)
            if student and _holds_solutions(copy):
                with_solutions.append(name)
        if source:
            _copy_files(notebook, source if source.is_dir() else source.parent, folder, student)
    if with_solutions:
        message = (
            f"{folder} is not fit to hand out, because these hold solutions: "
            f"{', '.join(with_solutions)}. Write the student copies to a new folder"
        )
        warnings.warn(message, InputWarning, stacklevel=2)
    if source is None:  # another notebook's outputs are not ours to vouch for
        _trust(ours)
    return handout


def _find(source: Path | None, folder: Path) -> dict[str, Path]:
    if source is None:
        if not (lessons := sorted(LESSONS.glob("[0-9][0-9]_*.ipynb"))):
            raise InputError(f"there are no lessons in {LESSONS}: install boggle-lab again")
        return {path.name: path for path in lessons}
    if folder.resolve() == (source if source.is_dir() else source.parent).resolve():
        raise InputError(f"the copies need a folder of their own, apart from {source}")
    if source.is_file():
        return {source.name: source}
    found = {p.name: p for p in sorted(source.glob("*.ipynb")) if not p.name.startswith(".")}
    if not found:
        raise InputError(f"there are no notebooks in {source}")
    return found


def _copy(path: Path, *, student: bool, own: bool, install_from: str) -> Any:
    try:
        notebook: Any = nbformat.v4.to_notebook(load_notebook(path.read_bytes()))  # type: ignore[no-untyped-call]
        has_keys = student and key_titles(cells_of(notebook))
    except (InputError, AttributeError, TypeError) as error:
        raise InputError(f"{path}: {error}") from error
    if student:
        notebook = student_copy(notebook, _fresh_keys(path) if own and has_keys else None)
    if install_from:
        cell: dict[str, Any] = {"cell_type": "code", "metadata": {}, "execution_count": None}
        cell["outputs"] = []
        cell["source"] = _INSTALL.format(url=json.dumps(install_from, ensure_ascii=False))
        cell |= {"id": "install"} if notebook.get("nbformat_minor", 0) >= 5 else {}
        notebook.cells.insert(0, nbformat.from_dict(cell))  # type: ignore[no-untyped-call]
    return notebook


def _fresh_keys(path: Path) -> dict[str, str]:
    """Run an instructor's keys, as those in the file may be older than its code."""
    assignment = Assignment(path, Limits())
    for mark in assignment.try_solutions():
        raise InputError(
            f"{path}: the solution to {mark.title} earns {mark.score:g} of {mark.out_of:g} "
            f"in the student's copy. {mark.text}"
        )
    return {title: key["student"] for title, key in assignment.keys.items()}


def _copy_files(notebook: Any, home: Path, folder: Path, student: bool) -> None:
    for name, data in files_named(cells_of(notebook), home).items():
        if (folder / name).exists():
            continue
        if student and name.endswith(".py"):
            message = f"{name} is not copied, in case it holds answers: copy it if students need it"
            warnings.warn(message, InputWarning, stacklevel=3)
        else:
            write_atomically(folder / name, data)


def _holds_solutions(path: Path) -> bool:
    try:
        return any(map(is_secret, cells_of(load_notebook(path.read_bytes()))))
    except (InputError, OSError):  # whatever else this file is, it stays as it is
        return False


def _trust(notebooks: list[Any]) -> None:
    """Jupyter runs a stored step player only in a notebook that this user has signed."""
    try:
        notary = NotebookNotary()  # type: ignore[no-untyped-call]
        for notebook in notebooks:
            notary.sign(notebook)  # type: ignore[no-untyped-call]
        notary.store.close()
    except (OSError, sqlite3.Error) as error:
        message = f"the lessons are not marked as trusted ({error}): run a player's cell to see it"
        warnings.warn(message, InputWarning, stacklevel=3)
