"""Turn a notebook's cells into a job, saying which exercises each cell may answer."""

import ast
from collections import Counter
from dataclasses import dataclass

from boggle.classroom.grading.checks import checks_of, question
from boggle.classroom.grading.jobs import Job, Step
from boggle.classroom.grading.matching import Matcher, checks_in
from boggle.classroom.notebooks.assignment import Cell, Task, subject_place
from boggle.classroom.notebooks.cells import bound_by, statements


@dataclass(frozen=True)
class Plan:
    """A job, and what is known of each of its cells."""

    job: Job
    cells: list[Cell]
    owners: list[Task | None]
    own: list[bool]  # did the student write it?
    counts: list[bool]  # do its checks? Not where the instructor only shows how one behaves.


class Planner:
    def __init__(self, tasks: list[Task], matcher: Matcher) -> None:
        self.tasks, self.matcher = tasks, matcher
        self.checks = [check for task in tasks for check in checks_of(task)]
        self.keyless = [check for check in self.checks if not check.has_key]
        self.questions = {task.cell: question(task) for task in tasks}
        uses = Counter(name for task in tasks for name in task.answers)
        self.shared = {name for name, count in uses.items() if count > 1}

    def plan(self, cells: list[Cell], *, all_own: bool = False) -> Plan:
        owners = [self.matcher.owner(cells, i) for i in range(len(cells))]
        own = [all_own or not (self.matcher.is_given(cell) or _is_key(cell)) for cell in cells]
        present = {ast.unparse(s.node) for cell in cells for s in statements(cell.code)}
        steps = [
            Step(
                i,
                cell.source,
                tuple(cell.keys.values()),
                self._keyless_calls(cell, owners[i], present, written=own[i] and not all_own),
                self._answers(cell, owners[i]) if own[i] else {},
            )
            for i, cell in enumerate(cells)
            if cell.code.strip()
        ]
        subjects = {check.name: subject_place(check.call) for check in self.keyless}
        counts = [
            written or any(check in self.matcher.checks for check in checks_in(cell.code))
            for written, cell in zip(own, cells, strict=True)
        ]
        return Plan(Job(steps, self.questions, subjects=subjects), cells, owners, own, counts)

    def _answers(self, cell: Cell, owner: Task | None) -> dict[int, frozenset[str]]:
        """Where two exercises use one name, only its place says which of them a cell answers."""
        bound = bound_by(s for s in statements(cell.code) if not s.blank)
        tasks = [task for task in self.tasks if task is owner or not task.answers & self.shared]
        return {task.cell: task.answers & bound for task in tasks}

    def _keyless_calls(
        self, cell: Cell, owner: Task | None, present: set[str], *, written: bool
    ) -> dict[str, str]:
        """The check that each call is, if any. In a cell that the student wrote, it may be any."""
        found: dict[str, str] = {}
        code = statements(cell.code) if self.keyless else ()
        for call in (n for s in code for n in ast.walk(s.node) if isinstance(n, ast.Call)):
            text = ast.unparse(call)
            alike = [
                check
                for check in self.keyless
                if check.is_called_by(call, present, any_subject=written or check.task is owner)
            ]
            if alike:
                found[text] = max(alike, key=lambda c: (c.text == text, c.task is owner)).name
        return found


def _is_key(cell: Cell) -> bool:
    """Is it nothing but a sealed key, perhaps from an earlier handout?"""
    return bool(cell.keys) and all(
        "Exercise" in statement.source for statement in statements(cell.code)
    )
