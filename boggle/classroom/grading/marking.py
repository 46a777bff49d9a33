"""An assignment that is ready to mark: its keys sealed, and its own solutions tried."""

import ast
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from boggle.classroom.grading.matching import Matcher, syntax_error
from boggle.classroom.grading.preparing import files_named, seal_keys
from boggle.classroom.grading.processes import PATIENCE, Job, Limits, run_jobs
from boggle.classroom.notebooks.assignment import (
    Cell,
    Task,
    cells_of,
    load_notebook,
    read_exercises,
)
from boggle.classroom.notebooks.cells import bound_by, statements
from boggle.classroom.notebooks.needs import Script
from boggle.classroom.notebooks.student_copy import is_secret, sealed_cell
from boggle.errors import InputError, InputWarning


@dataclass(frozen=True)
class Mark:
    title: str
    score: float
    out_of: float
    text: str
    html: str = ""
    code: str = ""  # what was marked
    seconds: float = 0

    @property
    def trouble(self) -> str:
        """The reason, if the code could not be checked at all."""
        found = re.match(
            r"Not yet. ((?:SyntaxError|Your code did not|Your cell).*(?:\n.*)?)", self.text
        )
        return " ".join(found[1].split())[:200] if found else ""


class Assignment:
    def __init__(self, path: Path, limits: Limits) -> None:
        self.path, self.limits = path, limits
        try:
            notebook = load_notebook(path.read_bytes())
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        self.cells = cells_of(notebook)
        self.files = files_named(self.cells, path.parent)
        self.tasks: list[Task] = []
        for task in read_exercises(notebook):
            if task.checks:
                self.tasks.append(task)
            else:
                message = f"{path}: {task.title} (cell {task.cell + 1}) has no check to mark it by"
                warnings.warn(message, InputWarning, stacklevel=2)
        self.matcher = Matcher(self.cells, self.tasks)
        self._prepare(cautious=False)

    def _prepare(self, *, cautious: bool) -> None:
        self.cautious = cautious
        try:
            self.keys = seal_keys(self.cells, self.files, self.limits, cautious=cautious)
        except InputError as error:
            raise InputError(f"{self.path}: {error}") from error
        self.jobs = {task.cell: self._instructors_half(task) for task in self.tasks}
        self.handed_out = [self._sealed(cell, "student") for cell in self.cells]

    def _sealed(self, cell: Cell, which: str) -> Cell:
        if not is_secret(cell):
            return cell
        if not cell.keys:
            return Cell("") if which == "student" else cell
        return Cell(sealed_cell(cell, {title: key[which] for title, key in self.keys.items()}))

    def _instructors_half(self, task: Task) -> Job:
        """What to run before the student's answers are put in, and what to run afterwards."""
        has_check = any(s.check for s in statements(task.starter))
        rest = [
            s.source
            for s in statements(task.starter if has_check else task.solution)
            if not task.answers & (s.names.binds | s.names.changes)
        ]
        sources = [self._sealed(cell, "marking").code for cell in self.cells]
        sources[task.cell] = "\n".join([" = ".join([*task.answers, "None"]), *rest])
        checks = [ast.unparse(check) for check in task.checks]
        needed = Script(sources, cautious=self.cautious).needed_by(
            statements("\n".join(checks)), task.cell + 1
        )
        setup = [s for i, s in needed if i != task.cell]
        return {
            "setup": [s.source for s in setup],
            "classes": {s.source: s.node.name for s in setup if isinstance(s.node, ast.ClassDef)},
            "answers": sorted(task.answers),
            "after": [s.source for i, s in needed if i == task.cell and s.source in rest],
            "checks": checks,
        }

    def points(self, task: Task) -> list[float]:
        """For each of its checks."""
        return [self.keys[k]["points"] if k in self.keys else 1 / len(task.keys) for k in task.keys]

    def try_solutions(self) -> list[Mark]:
        """Put each solution in its exercise's place, and give those that then lose marks."""
        losing = self._losing()
        if losing:  # a statement that matters may have been left out
            with suppress(InputError):
                self._prepare(cautious=True)
                if len(fewer := self._losing()) < len(losing):
                    return fewer
            self._prepare(cautious=False)
            self._losing()
        return losing

    def _losing(self) -> list[Mark]:
        patient = replace(self.limits, seconds=PATIENCE, megabytes=max(self.limits.megabytes, 4000))
        cells = list(self.handed_out)
        for task in self.tasks:
            cells[task.cell] = self.cells[task.cell]._replace(source=task.solution or task.starter)
        marks = list(zip(self.tasks, self.mark(cells, {}, patient), strict=True))
        for task, mark in marks:  # slow set-up is not the student's fault
            self.jobs[task.cell]["extra_seconds"] = 2 * int(mark.seconds)
        return [mark for task, mark in marks if task.solution and mark.score < mark.out_of]

    def mark(
        self, cells: list[Cell], files: dict[str, bytes], limits: Limits | None = None
    ) -> list[Mark]:
        cells = self.matcher.mend(cells)
        found = self.matcher.answers(cells)
        plans = [self._plan(task, cells, found[task.cell]) for task in self.tasks]
        jobs = [plan for plan in plans if isinstance(plan, dict)]
        results = iter(run_jobs(jobs, files | self.files, limits or self.limits))
        marks = []
        for task, plan in zip(self.tasks, plans, strict=True):
            result: dict[str, Any] = {"text": plan} if isinstance(plan, str) else next(results)
            if "error" in result:
                raise InputError(f"the check of {task.title} does not run: {result['error']}")
            points = self.points(task)
            score = sum(p * f for p, f in zip(points, result.get("fractions", []), strict=False))
            text = result.get("text") or f"Not yet. Your code did not finish: {result['stopped']}."
            code = "\n\n".join(cells[i].source for i in found[task.cell])
            shown = result.get("html", ""), code, result.get("seconds", 0)
            marks.append(Mark(task.title, round(score, 2), round(sum(points), 2), text, *shown))
        return marks

    def _plan(self, task: Task, cells: list[Cell], own: list[int]) -> Job | str:
        """The job that marks an exercise, or the reason why there is nothing to run."""
        if not own:
            return f"Not attempted. No cell of yours defines {', '.join(sorted(task.answers))}."
        for error in filter(None, (syntax_error(cells[i].source) for i in own)):
            line = f": {error.text.strip()}" if error.text else ""
            return f"Not yet. SyntaxError: {error.msg}, on line {error.lineno or 1}{line}"
        code = [s for i in own for s in statements(cells[i].source) if not s.check]
        if all(self.matcher.is_starter(cells[i]) for i in own) and any(s.blank for s in code):
            return "Not attempted."
        # Whatever the student deleted, or turned into Markdown, is found in the cells in front.
        front = [cell.code for cell in self.handed_out[: task.cell]]
        front = [self._without_blanks(source) for source in front]
        front += [c.source for c in cells if not c.is_code and bound_by(statements(c.source))]
        usable = [
            "" if i in own or "solution" in cell.tags else cell.code for i, cell in enumerate(cells)
        ]
        usable = [self._without_blanks(source) for source in usable]
        needed = Script(front + usable, cautious=self.cautious).needed_by(
            code, len(front) + own[-1]
        )
        helpers = [statement.source for _, statement in needed]
        return self.jobs[task.cell] | {"helpers": helpers, "code": [s.source for s in code]}

    def _without_blanks(self, source: str) -> str:
        """An untouched starter must not hide the answer that the student wrote elsewhere."""
        if not self.matcher.is_starter(Cell(source)):
            return source
        return "\n".join(s.source for s in statements(source) if not s.blank)
