"""Find the cells that answer each exercise, whatever the student has done to the notebook."""

import ast
import re
from collections import Counter
from difflib import SequenceMatcher

from boggle.classroom.notebooks.assignment import Cell, Task
from boggle.classroom.notebooks.cells import bound_by, parse, statements

_FENCE = re.compile(r"(?ms)^```[ \w]*\n(.*?)^```")


def syntax_error(source: str) -> SyntaxError | None:
    try:
        parse(source)
    except SyntaxError as error:
        return error
    return None


def _plain(source: str) -> str:
    return "".join(source.split())


def _checks(source: str) -> list[str]:
    return [ast.unparse(s.check) for s in statements(source) if s.check]


class Matcher:
    def __init__(self, cells: list[Cell], tasks: list[Task]) -> None:
        self.tasks = tasks
        self.starters = {_plain(task.starter) for task in tasks}
        self.given = {_plain(cell.source) for cell in cells if not {"solution"} & set(cell.tags)}
        self.ids = {cells[task.cell].id: task for task in tasks if cells[task.cell].id}
        self.checks: dict[str, list[Task]] = {}
        self.follows: dict[str, list[Task]] = {}  # the exercise that comes right after a cell
        for task in tasks:
            for check in {*map(ast.unparse, task.checks), *_checks(task.solution)}:
                self.checks.setdefault(check, []).append(task)
            question = next((c for c in cells[: task.cell][::-1] if not c.keys), Cell(""))
            self.follows.setdefault(_plain(question.source), []).append(task)
        others = [cell for cell in cells if not {"exercise", "solution"} & set(cell.tags)]
        uses = Counter(name for task in tasks for name in task.answers)
        uses.update(bound_by(s for cell in others if not cell.keys for s in statements(cell.code)))
        self.unique = {name for name, count in uses.items() if count == 1}

    def mend(self, cells: list[Cell]) -> list[Cell]:
        """Take code out of Markdown cells, join what was split, and part what was merged."""
        joined: list[Cell] = []
        for cell in cells:
            if not cell.is_code and _plain(cell.source) not in self.given:
                cell = cell._replace(source="\n".join(_FENCE.findall(cell.source)) or cell.source)
            if joined and joined[-1].is_code and cell.is_code:
                first, second = joined[-1].source, cell.source.lstrip("\n")
                broken = second[:1].isspace() or (syntax_error(first) and syntax_error(second))
                if broken and not syntax_error(f"{first}\n{second}"):
                    joined[-1] = joined[-1]._replace(source=f"{first}\n{second}")
                    continue
            joined += [cell] if cell.source.strip() else []
        return [part for cell in joined for part in self._parts(cell)]

    def _parts(self, cell: Cell) -> list[Cell]:
        if len({t.cell for check in _checks(cell.code) for t in self.checks.get(check, [])}) < 2:
            return [cell]
        parts = [""]
        for statement in statements(cell.code):
            parts[-1] += statement.source + "\n"
            parts += [""] if statement.check else []
        return [Cell(part) for part in parts if part]

    def is_given(self, cell: Cell) -> bool:
        return _plain(cell.source) in self.given

    def is_starter(self, cell: Cell) -> bool:
        return _plain(cell.source) in self.starters

    def answers(self, cells: list[Cell]) -> dict[int, list[int]]:
        """For each exercise's cell in the assignment, the student's cells to run, in order."""
        owners = [self._owner(cells, i) for i in range(len(cells))]
        return {task.cell: self._cells_for(task, cells, owners) for task in self.tasks}

    def _owner(self, cells: list[Cell], i: int) -> tuple[int, Task | None]:
        """The exercise that a cell seems to belong to, and how sure that is."""
        cell = cells[i]
        if self.is_given(cell) and not self.is_starter(cell) and not _checks(cell.source):
            return 0, None
        checks, defined = _checks(cell.source), bound_by(statements(cell.source))
        for below in cells[i + 1 : i + 4]:  # the cell may have been split above its check
            rebinds = bound_by(statements(below.source)) & defined
            if checks or rebinds or self.is_starter(below) or not (defined and below.is_code):
                break
            checks = _checks(below.source)
        above = next((c for c in cells[:i][::-1] if self.is_given(c) and not c.keys), Cell(""))
        placed = self.follows.get(_plain(above.source), [])
        placed = placed or [t for t in self.tasks if _plain(t.starter) == _plain(above.source)]
        by_id = [self.ids[cell.id]] if cell.id in self.ids else []
        if same := [task for check in checks for task in self.checks.get(check, [])]:
            return 3, next(task for task in [*by_id, *placed, *same] if task in same)
        is_exercise = bool(checks) or "exercise" in cell.tags
        if len(placed) == 1 and is_exercise:
            return 2, placed[0]
        if by_id and (is_exercise or placed == by_id or defined & by_id[0].answers):
            return 2, by_id[0]
        if checks:
            likeness = {c: SequenceMatcher(None, c, checks[-1]).ratio() for c in self.checks}
            if likeness[best := max(likeness, key=likeness.__getitem__)] > 0.7:
                return 2, self.checks[best][0]
        return (1, placed[0]) if len(placed) == 1 else (0, None)

    def _cells_for(
        self, task: Task, cells: list[Cell], owners: list[tuple[int, Task | None]]
    ) -> list[int]:
        """The last real attempt at each name. Taking the best one would reward guessing."""

        def rank(i: int, name: str) -> tuple[int, ...] | None:
            cell, (sure, owner) = cells[i], owners[i]
            making = [s for s in statements(cell.source) if name in s.names.binds]
            meant = rf"(?m)^\s*(?:(?:def|class)\s+{name}\b|{name}\s*=)"
            broken = cell.is_code and syntax_error(cell.source) and re.search(meant, cell.source)
            if owner is task:
                if not (making or broken or (cell.is_code and sure > 1)):
                    return None
            elif name not in self.unique or not (making or broken):
                return None
            filled = bool(making) and not any(s.blank for s in making)
            # A solution that was handed out counts only where it stands in for the exercise.
            own_work = "solution" not in cell.tags
            changed = not self.is_starter(cell)
            return own_work, filled, changed, bool(making or broken), cell.is_code, sure > 1, i

        chosen = set()
        for name in task.answers:
            if ranks := list(filter(None, (rank(i, name) for i in range(len(cells))))):
                chosen.add(i := max(ranks)[-1])
                for below in range(i + 1, len(cells)):  # `answer = []`, then `answer.append(...)`
                    found = statements(cells[below].code)
                    changes = any(name in s.names.changes for s in found)
                    if not changes or name in bound_by(found) or self.is_given(cells[below]):
                        break
                    chosen.add(below)
        return sorted(chosen)
