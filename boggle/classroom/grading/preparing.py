"""What is done once for an assignment: its keys are run and sealed, and its files are found."""

import re
from pathlib import Path
from typing import Any

from boggle.classroom.grading.processes import Limits, run_jobs
from boggle.classroom.notebooks.assignment import Cell
from boggle.classroom.notebooks.cells import statements
from boggle.classroom.notebooks.needs import Script
from boggle.classroom.notebooks.student_copy import is_secret, key_titles
from boggle.errors import InputError


def files_named(cells: list[Cell], folder: Path) -> dict[str, bytes]:
    """The data, pictures and modules under `folder` that these cells mention."""
    text = "\n".join(cell.source for cell in cells)
    names = set(re.findall(r"""(?<=["'(])[^"'()\n]{1,200}\.\w{1,8}(?=["')])""", text))
    names |= {f"{name}.py" for name in re.findall(r"(?m)^\s*(?:from|import) (\w+)", text)}
    found = {}
    for name in sorted(names):
        inside = not Path(name).anchor and ".." not in Path(name).parts
        if (
            inside
            and not name.endswith(".ipynb")
            and "\0" not in name
            and (folder / name).is_file()
        ):
            found[name] = (folder / name).read_bytes()
    return found


def seal_keys(
    cells: list[Cell], files: dict[str, bytes], limits: Limits, *, cautious: bool
) -> dict[str, Any]:
    """For each title: its `points`, and its source for the `student` and for `marking`."""
    if not (titles := key_titles(cells)):
        return {}
    solutions = [i for i, c in enumerate(cells) if is_secret(c) and ".solution(" in c.code]
    keys = [i for i, cell in enumerate(cells) if is_secret(cell) and cell.keys]
    # A solution that is its own key cannot show that a statement was missed.
    script = Script([cell.code for cell in cells], cautious=cautious or bool(solutions))
    needed = {
        s for i in keys + solutions for _, s in script.needed_by(statements(cells[i].code), i)
    }
    sources = []
    for i, cell in enumerate(cells):
        code = [s.source for s in statements(cell.code) if s in needed or i in keys + solutions]
        sources += ["\n".join(code)] if i in keys else code  # whole, so that its classes are found
    [result] = run_jobs([{"setup": sources}], files, limits)
    if "keys" not in result:
        raise InputError(result.get("error") or f"a key did not finish: {result['stopped']}")
    for title in [title for title in titles if title not in result["keys"]]:
        raise InputError(f"{title} has no answer, judge or reference, and no `.solution(...)`")
    return dict(result["keys"])
