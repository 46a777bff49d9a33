"""Tell a student's cells from the instructor's, and find the exercise that each belongs to."""

import ast
from difflib import SequenceMatcher

from boggle.classroom.notebooks.assignment import Cell, Task
from boggle.classroom.notebooks.cells import bound_by, statements


def plain(source: str) -> str:
    """Text to compare, in which spacing does not count."""
    return "".join(source.split())


def checks_in(source: str) -> list[str]:
    return [ast.unparse(s.check) for s in statements(source) if s.check]


class Matcher:
    """`cells` are those that students were given, with "" for each that was left out."""

    def __init__(self, cells: list[Cell], tasks: list[Task]) -> None:
        self.tasks = tasks
        self.starters = {plain(task.starter) for task in tasks}
        self.given = {plain(cell.source) for cell in cells}
        self.ids = {cells[task.cell].id: task for task in tasks if cells[task.cell].id}
        self.checks: dict[str, list[Task]] = {}
        self.follows: dict[str, list[Task]] = {}  # the exercise that comes right after a cell
        for task in tasks:
            for check in {*map(ast.unparse, task.checks), *checks_in(task.solution)}:
                self.checks.setdefault(check, []).append(task)
            question = next(
                (c for c in cells[: task.cell][::-1] if c.source and not c.keys), Cell("")
            )
            self.follows.setdefault(plain(question.source), []).append(task)

    def is_given(self, cell: Cell) -> bool:
        return plain(cell.source) in self.given

    def is_starter(self, cell: Cell) -> bool:
        return plain(cell.source) in self.starters

    def owner(self, cells: list[Cell], i: int) -> Task | None:
        """The exercise that a cell belongs to: by its check, and then by its id and its place."""
        cell = cells[i]
        if self.is_given(cell) and not self.is_starter(cell) and not checks_in(cell.source):
            return None
        checks, defined = checks_in(cell.source), bound_by(statements(cell.source))
        for below in cells[i + 1 : i + 4]:  # the cell may have been split above its check
            rebinds = bound_by(statements(below.source)) & defined
            if checks or rebinds or self.is_starter(below) or not (defined and below.is_code):
                break
            checks = checks_in(below.source)
        above = next((c for c in cells[:i][::-1] if self.is_given(c) and not c.keys), Cell(""))
        placed = self.follows.get(plain(above.source), [])
        placed = placed or [t for t in self.tasks if plain(t.starter) == plain(above.source)]
        by_id = [self.ids[cell.id]] if cell.id in self.ids else []
        if same := [task for check in checks for task in self.checks.get(check, [])]:
            return next(task for task in [*by_id, *placed, *same] if task in same)
        is_exercise = bool(checks) or "exercise" in cell.tags
        if by_id and (is_exercise or placed == by_id or defined & by_id[0].answers):
            return by_id[0]
        if len(placed) == 1 and is_exercise:
            return placed[0]
        if checks:
            likeness = {c: SequenceMatcher(None, c, checks[-1]).ratio() for c in self.checks}
            if likeness[best := max(likeness, key=likeness.__getitem__)] > 0.7:
                return self.checks[best][0]
        return placed[0] if len(placed) == 1 else None
