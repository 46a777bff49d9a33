"""Which files of its folder a running notebook reads and writes."""

import os
import re
import sys
from pathlib import Path
from types import FrameType
from typing import Any

from boggle.classroom.grading.jobs import Event
from boggle.running.cells import PLAIN_CELL


class FileUse:
    def __init__(self) -> None:
        self.folder = Path.cwd().resolve()
        self.stamps = self._stamps()
        self.read: set[str] = set()
        self.judge_read: set[str] = set()
        self.emptied: set[str] = set()  # what is read from these was not in the folder
        sys.addaudithook(self._notice)

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "sqlite3.connect") or isinstance(arguments[0], int):
            return
        name = _inside(os.fsdecode(arguments[0]), self.folder)
        if event == "open" and arguments[2] & (os.O_TRUNC | os.O_WRONLY):
            self.emptied.add(name)
        elif name and name not in self.emptied:
            (self.judge_read if _in_a_key(sys._getframe()) else self.read).add(name)

    def news(self) -> Event:
        """All that has been read so far, and what has changed since the last call."""
        before, self.stamps = self.stamps, self._stamps()
        written = [name for name, stamp in self.stamps.items() if before.get(name) != stamp]
        return {"read": [*self.read], "judge_read": [*self.judge_read], "written": written}

    def _stamps(self) -> dict[str, tuple[int, int]]:
        files = {path: path.stat() for path in self.folder.rglob("*") if path.is_file()}
        return {
            path.relative_to(self.folder).as_posix(): (stat.st_mtime_ns, stat.st_size)
            for path, stat in files.items()
        }


def _inside(file: str, folder: Path) -> str:
    path = Path(os.path.realpath(file))
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else ""


def _in_a_key(frame: FrameType | None) -> bool:
    while frame and frame.f_globals.get("__name__") != "__main__":
        frame = frame.f_back
    return bool(frame and frame.f_code.co_filename.startswith(PLAIN_CELL))


def modules_behind(answer: object, source: str, scope: dict[str, Any]) -> Event:
    """The module of this folder that defines an answer, and those that its cell uses."""
    folder, names = Path.cwd().resolve(), set(re.findall(r"\w+", source)) & set(scope)
    defined_in, uses = [], []
    for name, module in list(sys.modules.items()):
        inside = getattr(module, "__dict__", {})
        if str(folder) in str(inside.get("__file__")):
            file = _inside(inside["__file__"], folder)
            defined_in += [file] if getattr(answer, "__module__", "") == name else []
            uses += [file for n in names if scope[n] is module or scope[n] is inside.get(n, ...)]
    return {"defined_in": defined_in, "uses": uses}
