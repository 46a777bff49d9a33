"""The few statements of a notebook that one answer seems to depend on."""

import ast
import builtins
from collections.abc import Sequence

from boggle.classroom.notebooks.cells import Statement, bound_by, statements
from boggle.classroom.notebooks.names import Names

_COMPOUND = ast.For | ast.While | ast.If | ast.Try | ast.With | ast.Match


class Script:
    """The cells of a notebook, in order. Give "" for a cell that is not code.

    A function from a library is taken to leave its arguments alone, as one that draws does.
    If `cautious`, a call whose result is not used may change any name that is in it.
    """

    def __init__(self, cells: Sequence[str], *, cautious: bool = False) -> None:
        found = [(i, s) for i, cell in enumerate(cells) for s in statements(cell) if not s.check]
        self._cells = [i for i, _ in found]
        self._statements = [statement for _, statement in found]
        self._changes: list[set[str]] = []
        functions: dict[str, Names] = {}
        for statement in self._statements:
            names, changes = statement.names, set(statement.names.changes)
            for function, argument in names.calls:
                if called := functions.get(function):
                    changes |= called.changes_later
                    changes |= {argument} if called.changes_arguments else set()
            self._changes.append(changes | names.passes if cautious else changes)
            if isinstance(statement.node, ast.FunctionDef):
                functions[statement.node.name] = names

    def needed(self, source: str, before: int) -> str:
        """The code to run first, so that `source` can stand in the place of cell `before`."""
        found = self.needed_by(statements(source), before)
        return "\n".join(statement.source for _, statement in found)

    def needed_by(self, code: Sequence[Statement], before: int) -> list[tuple[int, Statement]]:
        """The statements that `code` depends on, in order, each with the index of its cell."""
        end = sum(cell < before for cell in self._cells)
        wanted: list[tuple[str, int]] = []
        for i, statement in enumerate(code):
            names = statement.names.reads - bound_by(code[:i])
            wanted += [(name, end) for name in names | statement.names.reads_later - bound_by(code)]
        chosen: set[int] = set()
        seen: set[tuple[str, int]] = set()

        def choose(i: int, used_at: int) -> None:
            chosen.add(i)
            wanted.extend((name, i) for name in self._statements[i].names.reads)
            wanted.extend((name, used_at) for name in self._statements[i].names.reads_later)

        for i, statement in enumerate(self._statements[:end]):
            if "*" in statement.names.binds or "sys" in self._changes[i]:  # these affect any name
                choose(i, end)
        while wanted:
            name, place = wanted.pop()
            if (name, place) not in seen:
                seen.add((name, place))
                for i in self._makers(name, place):
                    choose(i, max(place, i))
        return [(self._cells[i], self._statements[i]) for i in sorted(chosen)]

    def _makers(self, name: str, place: int) -> list[int]:
        """The statements that give a name the value that it has at this place."""
        found, bound = [], False
        for i in reversed(range(place)):
            statement = self._statements[i]
            if name in statement.names.binds or name in self._changes[i]:
                found.append(i)
            if name in statement.names.binds:
                bound = True
                if not isinstance(statement.node, _COMPOUND):
                    break
        if bound or hasattr(builtins, name):
            return found
        # Cells can be run in any order, so look further down.
        later = range(place, len(self._statements))
        return found + [i for i in later if name in self._statements[i].names.binds][:1]
