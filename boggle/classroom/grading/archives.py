"""List the files in a folder or a zip, and in the zips that it holds. Nothing is unpacked."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import IO

from boggle.errors import InputError

MAX_BYTES = 100_000_000  # in one file
MAX_MEMBERS = 500  # in a student's own zip

_LITTER = re.compile(r"(?:^|/)(?:__MACOSX/|__pycache__/|\.(?!\.?/)|Thumbs\.db$|desktop\.ini$)")

Opener = Callable[[], IO[bytes]]


@contextmanager
def list_files(path: Path, ignore: list[Path]) -> Iterator[dict[str, Opener]]:
    """A zip inside is listed as a folder: `jane.zip/hw.ipynb`."""
    if path.is_dir():
        files = [p for p in sorted(path.rglob("*")) if p.is_file()]
        skipped = [p.resolve() for p in ignore if not path.resolve().is_relative_to(p.resolve())]
        files = [p for p in files if not any(map(p.resolve().is_relative_to, skipped))]
        yield _opened({p.relative_to(path).as_posix(): partial(_open, p) for p in files})
    elif path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path):
        yield {path.name: partial(_open, path)}
    else:
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile as error:
            raise InputError(f"{path} is a damaged zip file: download it again") from error
        with archive:
            yield _opened({name: partial(archive.open, m) for name, m in _members(archive).items()})


def read(opener: Opener, limit: int = MAX_BYTES) -> bytes:
    try:
        with opener() as file:
            data = file.read(limit + 1)
    except Exception as error:  # zipfile has many ways to fail: passwords, methods, damage
        raise InputError(f"it cannot be opened ({type(error).__name__})") from error
    if len(data) > limit:
        raise InputError(f"it is larger than {limit // 1_000_000} MB")
    return data


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    members = {}
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        name = info.filename.replace("\\", "/")
        while name in members:  # a zip can hold one name twice
            name += " (again)"
        if not name.endswith("/") and not _LITTER.search(name):
            members[name] = info
    return members


def _opened(files: dict[str, Opener]) -> dict[str, Opener]:
    unzip = lru_cache(1)(lambda name: zipfile.ZipFile(io.BytesIO(read(files[name]))))

    def open_member(name: str, member: zipfile.ZipInfo) -> IO[bytes]:
        return unzip(name).open(member)

    found: dict[str, Opener] = {}
    for name in (name for name in files if not _LITTER.search(name)):
        members = {}
        if PurePosixPath(name).suffix.lower() in (".zip", ".ipynb", ""):
            with suppress(Exception):  # then it is a file like any other
                members = _members(unzip(name))
        size = sum(member.file_size for member in members.values())
        if 0 < len(members) <= MAX_MEMBERS and size <= 5 * MAX_BYTES:
            found |= {f"{name}/{n}": partial(open_member, name, m) for n, m in members.items()}
        else:
            found[name] = files[name]
    return found
