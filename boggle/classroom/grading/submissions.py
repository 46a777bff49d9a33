"""Find the notebooks in a folder or a zip, and whose they are. Nothing is ever unpacked by name."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from boggle.classroom.notebooks.assignment import Cell, cells_of, load_notebook
from boggle.errors import InputError

MAX_BYTES = 100_000_000  # in one file
MAX_EXTRA_BYTES = 10_000_000  # in all of a student's other files
MAX_MEMBERS = 500  # in a student's own zip

_CANVAS = re.compile(r"([^/]+?)_(?:(?:LATE|late)_)?(\d+)_\d+_(.+)", re.S)
_MOODLE = re.compile(r"([^/]+)_(\d+)_assignsubmission_[a-z]+_?/?(.*)", re.S)
_LITTER = re.compile(r"(?:^|/)(?:__MACOSX/|__pycache__/|\.(?!\.?/)|Thumbs\.db$|desktop\.ini$)")

_Opener = Callable[[], IO[bytes]]


@dataclass
class Submission:
    file: str
    student: str = ""
    id: str = ""
    cells: list[Cell] = field(default_factory=list)
    problem: str = ""  # why it cannot be read
    files: dict[str, bytes] = field(default_factory=dict)  # what the student sent with it


def find_submissions(path: Path, ignore: list[Path]) -> list[Submission]:
    """One for each notebook, and one for each student who sent something else instead."""
    if not path.exists():
        raise InputError(f"there is no folder or file {path}")
    if path.is_dir():
        files = [p for p in sorted(path.rglob("*")) if p.is_file()]
        skipped = [p.resolve() for p in ignore if not path.resolve().is_relative_to(p.resolve())]
        files = [p for p in files if not any(map(p.resolve().is_relative_to, skipped))]
        return _group({p.relative_to(path).as_posix(): partial(_open, p) for p in files})
    if path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path):
        return _group({path.name: partial(_open, path)})
    try:
        with zipfile.ZipFile(path) as archive:
            return _group(_members(archive))
    except zipfile.BadZipFile as error:
        raise InputError(f"{path} is a damaged zip file: download it again") from error


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _members(archive: zipfile.ZipFile) -> dict[str, _Opener]:
    members: dict[str, _Opener] = {}
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        name = info.filename.replace("\\", "/")
        while name in members:  # a zip can hold one name twice
            name += " (again)"
        if not name.endswith("/"):
            members[name] = partial(archive.open, info)
    return members


def _group(files: dict[str, _Opener]) -> list[Submission]:
    names = [name for name in files if not _LITTER.search(name)]
    students: dict[tuple[str, str], list[tuple[str, str]]] = {}
    wrapper = _wrapper(names)
    for name in names:
        student, number, rest = _whose(name.removeprefix(wrapper))
        students.setdefault((student, number), []).append((name, rest))
    found = []
    for (student, number), theirs in students.items():
        notebooks, others, extras = list[Submission](), list[Submission](), dict[str, bytes]()
        for name, rest in theirs:
            for inner, data in _contents(files[name]):
                submission = _read(f"{name}/{inner}" if inner else name, data)
                submission.student, submission.id, submission.files = student, number, extras
                is_notebook = not submission.problem or submission.file.endswith(".ipynb")
                (notebooks if is_notebook else others).append(submission)
                base = re.sub(r"[:\0]", "_", (inner or rest).rpartition("/")[2])
                if isinstance(data, bytes) and not is_notebook and base.strip("."):
                    room = MAX_EXTRA_BYTES - sum(map(len, extras.values()))
                    extras |= {base: data} if len(data) <= room else {}
        found += notebooks or others[:1]
    return found


def _wrapper(names: list[str]) -> str:
    """The folders that everything is in, if they are nobody's own."""
    first = names[0].partition("/")[0] + "/" if len(names) > 1 else "/"
    if _MOODLE.match(first) or not all(name.startswith(first) for name in names or [""]):
        return ""
    if sum(name.endswith((".ipynb", ".zip")) for name in names) < 2:
        return ""
    return first + _wrapper([name.removeprefix(first) for name in names])


def _whose(name: str) -> tuple[str, str, str]:
    """The student, their number in Canvas or Moodle, and their own name for the file."""
    if found := _MOODLE.search(name) or _CANVAS.match(name.rpartition("/")[2]):
        return found[1], found[2], found[3]
    folder, _, rest = name.lstrip("./").partition("/")
    return (folder, "", rest) if rest else (folder.rpartition(".")[0] or folder, "", folder)


def _contents(opener: _Opener, outer: bool = True) -> Iterator[tuple[str, bytes | str]]:
    """A file's bytes, or those of each file in it if it is a zip; or else what is wrong."""
    try:
        with opener() as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            yield "", f"it is larger than {MAX_BYTES // 1_000_000} MB"
        elif outer and data.startswith(b"PK\3\4") and b"[Content_Types].xml" not in data:
            archive = zipfile.ZipFile(io.BytesIO(data))
            members = {n: m for n, m in _members(archive).items() if not _LITTER.search(n)}
            size = sum(info.file_size for info in archive.infolist())
            if not 0 < len(members) <= MAX_MEMBERS or size > 5 * MAX_BYTES:
                yield "", "it is a zip file that holds nothing, or too much"
                return
            for name, member in members.items():
                yield from ((name, inner) for _, inner in _contents(member, outer=False))
        else:
            yield "", data
    except Exception as error:  # zipfile has many ways to fail: passwords, methods, damage
        yield "", f"it cannot be opened ({type(error).__name__})"


def _read(name: str, data: bytes | str) -> Submission:
    if isinstance(data, str):
        return Submission(name, problem=data)
    try:
        return Submission(name, cells=cells_of(load_notebook(data)))
    except InputError as error:
        meant = name.endswith(".ipynb")
        return Submission(name, problem=str(error) if meant else "it is not a notebook (.ipynb)")
