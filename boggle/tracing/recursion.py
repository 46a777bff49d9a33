"""The recursive calls of a run as a tree, and what the run shows of how each leaf ended."""

import ast
from collections.abc import Sequence
from math import inf
from typing import Any

from boggle.tracing.calls import Invocation
from boggle.tracing.labels import statements_of
from boggle.tracing.sources import definition, own_nodes, source_of


class CallTree:
    """Helpers are left out. Several recursions hang from the call that began the run."""

    def __init__(self, calls: Sequence[Invocation]) -> None:
        codes = self.codes = {x.code for x in calls if any(x.code is y.code for y in x.callers())}
        self.parent: dict[Invocation, Invocation | None] = {}
        for call in (x for x in calls if x.code in codes):
            self.parent[call] = next((x for x in call.callers() if x.code in codes), None)
        if list(self.parent.values()).count(None) > 1 and calls[0] not in self.parent:
            self.parent = {calls[0]: None} | {x: y or calls[0] for x, y in self.parent.items()}
        self.children: dict[Invocation, list[Invocation]] = {x: [] for x in self.parent}
        for call, parent in self.parent.items():
            if parent:
                self.children[parent].append(call)
        self.leaves = [x for x, below in self.children.items() if not below]

    def down_to(self, call: Invocation) -> list[Invocation]:
        return [x for x in (call, *call.callers()) if x in self.parent][::-1]

    def remembered(self) -> set[Invocation]:
        """Calls that a cache answered, or that looked up what an equal call had worked out."""
        found = {x for x in self.leaves if x.is_cached}
        first: dict[Any, Invocation] = {}
        for call in (x for x in self.parent if x.results and not x.yields):
            earlier = first.setdefault((call.code, *call.arguments.values()), call)
            is_same = earlier.results[0][1].outcome == call.results[0][1].outcome
            if (
                is_same
                and earlier.lines
                and earlier.ended <= call.began
                and not self.children[call]
            ):
                stored = _tables_written(earlier) - _tables_written(call)
                if earlier is not call and (not call.lines or _table_returned(call) in stored):
                    found.add(call)
        return found

    def dead_ends(self, labels: set[str]) -> dict[Invocation, str]:
        """Leaves that ran a line with one of these labels, or that a test sent back empty-handed.

        If every leaf ends at the same test, that is only the base case.
        """
        ended = [x for x in self.leaves if x.lines and x.ended < inf and not x.raised]
        tests = {x: _failed_test(x) for x in ended}
        found = {x: f"stopped by {test}" for x, test in tests.items() if test}
        found = found if len(set(tests.values())) > 1 else {}
        for call in ended:
            statements = statements_of(source_of(call.code))[0]
            ran = (statements[line].label for line in call.lines if line in statements)
            if label := next(filter(labels.__contains__, ran), ""):
                found[call] = label
        return found


def _statements_run(call: Invocation) -> list[ast.stmt]:
    nodes = own_nodes(definition(call.code), without=ast.expr)
    return [x for x in nodes if isinstance(x, ast.stmt) and x.lineno in call.lines]


def _tables_written(call: Invocation) -> set[str]:
    targets = (y for x in _statements_run(call) if isinstance(x, ast.Assign) for y in x.targets)
    return set(filter(None, map(_table_in, targets)))


def _table_returned(call: Invocation) -> str:
    """The `memo` of `return memo[key]`, be that at once or by way of a variable."""
    ran = _statements_run(call)
    given = {ast.unparse(x.targets[0]): x.value for x in ran if isinstance(x, ast.Assign)}
    values = (x.value for x in ran if isinstance(x, ast.Return) and x.value)
    return next((_table_in(x) or _table_in(given.get(ast.unparse(x))) for x in values), "")


def _table_in(node: ast.expr | None) -> str:
    match node:
        case ast.Subscript(table) | ast.Call(ast.Attribute(table, "get")):
            return ast.unparse(table)
    return ""


def _failed_test(call: Invocation) -> str:
    """The test of the `if …: return` or `if …: return False` at which it ended."""
    for each in _statements_run(call):
        match each:
            case ast.If(body=[ast.Return(None | ast.Constant(None | False)) as last]):
                is_empty = all(not x.outcome for _, x in call.results)
                if last.lineno == call.lines[-1] and is_empty:
                    return ast.unparse(each.test)
    return ""
