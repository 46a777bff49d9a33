"""One submission for each student: the notebook that is their homework, and their other files."""

import re
import warnings
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from boggle.classroom.grading.archives import Opener, list_files, read
from boggle.classroom.grading.owners import Listing, Owner
from boggle.classroom.notebooks.assignment import Cell, cells_of, load_notebook
from boggle.errors import InputError, InputWarning

MAX_EXTRA_BYTES = 10_000_000  # in all of a student's other files


@dataclass
class Submission:
    file: str
    cells: list[Cell] = field(default_factory=list)
    problem: str = ""  # why it cannot be read
    student: str = ""
    id: str = ""
    late: bool = False
    files: dict[str, bytes] = field(default_factory=dict)  # by their paths from the notebook
    notes: list[str] = field(default_factory=list)

    @property
    def is_notebook(self) -> bool:
        return not self.problem or self.file.endswith(".ipynb")


def find_submissions(path: Path, homework: Path, cells: list[Cell], out: Path) -> list[Submission]:
    """`cells` are the homework's. Neither it nor anything in `out` is a submission."""
    with list_files(path, ignore=[homework, out]) as files:
        found = {name: _read(name, opener) for name, opener in files.items()}
        students = defaultdict[tuple[str, str], dict[str, Owner]](dict)
        for name, owner in _owners(path.resolve(), homework.name, cells, found).items():
            students[owner.student, owner.id][name] = owner
        submissions = []
        for theirs in students.values():
            chosen = _choose([found.pop(name) for name in theirs], theirs, cells)
            _attach(chosen, theirs, files)
            submissions.append(chosen)
    if found:
        names = ", ".join(list(found)[:10]) + ", ..." * (len(found) > 10)
        warnings.warn(f"left out, as no one student's: {names}", InputWarning, stacklevel=2)
    return sorted(submissions, key=lambda submission: submission.file)


def _read(name: str, opener: Opener) -> Submission:
    try:
        return Submission(name, cells_of(load_notebook(read(opener))))
    except InputError as error:
        problem = str(error) if name.endswith(".ipynb") else "it is not a notebook (.ipynb)"
        zipped = "it is a zip file that is damaged, or holds nothing or too much"
        return Submission(name, problem=zipped if name.endswith(".zip") else problem)


def _owners(
    path: Path, homework: str, cells: list[Cell], found: dict[str, Submission]
) -> dict[str, Owner]:
    title = path.parent.name if path.name in found else path.name.removesuffix(".zip")
    has_metadata = (path.parent / "submission_metadata.json").exists()
    if path.name == "submission" and (has_metadata or path.parent.name == "autograder"):
        return {name: Owner(title, "", name) for name in found}  # Gradescope gives one student's
    notebooks, checks = {name: s for name, s in found.items() if s.is_notebook}, _checks(cells)
    copies = {name for name, s in notebooks.items() if s.problem or checks & _checks(s.cells)}
    return Listing(homework, notebooks, copies or notebooks).owners(list(found), title)


def _checks(cells: list[Cell]) -> set[str]:
    """What is called and its first argument, such as `ex1.check(handshakes`."""
    calls = (re.findall(r"""(?<![\w.])[\w.]*check\w*\(\s*[\w"']*""", cell.source) for cell in cells)
    return {"".join(call.split()) for found in calls for call in found}


def _choose(sent: list[Submission], owners: dict[str, Owner], cells: list[Cell]) -> Submission:
    checks = _checks(cells)
    given = {cell.source.strip() for cell in cells if "solution" not in cell.tags}

    def rank(one: Submission) -> tuple[object, ...]:
        holds_most = 2 * len(checks & _checks(one.cells)) >= len(checks)
        answers = len(checks & _checks([c for c in one.cells if c.source.strip() not in given]))
        version = [*map(int, re.findall(r"\d+", owners[one.file].path))], -len(one.file)
        is_homework = holds_most, answers > 0, one.file.endswith(".ipynb"), not one.problem
        return is_homework, owners[one.file].upload, answers, version

    chosen, *others = sorted(sent, key=rank, reverse=True)
    chosen.student, chosen.id, *_, chosen.late = owners[chosen.file]
    if chosen.problem:
        chosen.notes.append(f"Cannot be marked: {chosen.problem}.")
    if rest := ", ".join(one.file for one in others if one.is_notebook):
        chosen.notes.append(f"Marked {chosen.file}, the fullest or latest, and not {rest}.")
    return chosen


def _attach(chosen: Submission, owners: dict[str, Owner], files: dict[str, Opener]) -> None:
    """A file from outside the notebook's folder is put inside it, unless its place is taken."""
    paths = {name: _inside(owner.path) for name, owner in owners.items()}
    home = "".join(paths.pop(chosen.file).rpartition("/")[:2])
    room, lost = MAX_EXTRA_BYTES, []

    def claim(name: str) -> tuple[bool, bool, int]:
        return paths[name].startswith(home), name.endswith(".py"), owners[name].upload

    for name in sorted(filter(paths.get, paths), key=claim, reverse=True):
        path = paths[name].removeprefix(home)
        try:
            data = read(files[name], room)
        except InputError:
            lost.append(path)
            continue
        room -= len(data)
        chosen.files.setdefault(path, data)
        # Canvas turns a second helper.py into helper-1.py.
        if owners[name].upload and not any(path in cell.source for cell in chosen.cells):
            chosen.files.setdefault(re.sub(r"-\d+(\.\w+)$", r"\1", path), data)
    if lost:
        chosen.notes.append(f"Marked without {', '.join(lost[:10])}: too large, or unreadable.")


def _inside(path: str) -> str:
    """A path that cannot lead out of a folder, with any zip unpacked where it lies."""
    *folders, name = re.sub(r"[:\0]", "_", path).split("/")
    parts = [*(folder for folder in folders if not folder.lower().endswith(".zip")), name]
    return "/".join(part for part in parts if part.strip(". "))
