"""A run as a list of steps, each with its line, its sentence and the state of the page."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from types import CodeType
from typing import Any, NamedTuple, TypeGuard

import networkx as nx

from boggle.board import Board
from boggle.graphs import as_graph
from boggle.tracing.recording import Moment
from boggle.viz.player.board_view import BoardView
from boggle.viz.player.graph_view import GraphView
from boggle.viz.player.listing import Line
from boggle.viz.player.narration import ROUTINE, narrate
from boggle.viz.player.panels import State, call_stack, variable
from boggle.viz.player.values import brief, is_collection, plain

MAX_KEY_STEPS = 6
_GRAPH_NAMES = ("graph", "g", "G", "adj", "adjacency")


class Step(NamedTuple):
    label: str
    line: Line
    sentence: str
    state: State


class Story:
    """The observer of a recording."""

    def __init__(
        self,
        watch: Sequence[str],
        say: Mapping[str, str],
        pos: Mapping[Any, Any] | None,
        trie: Iterable[str] | None,
    ) -> None:
        self._watch, self._say, self._pos, self._trie = watch, say, pos, trie
        self.view: GraphView | BoardView | None = None
        self.steps: list[Step] = []
        self.codes: dict[CodeType, None] = {}
        self.names_met: set[str] = set()
        self.counts: Counter[str] = Counter()

    def observe(self, moment: Moment) -> None:
        variables, code = moment.variables(), moment.calls[-1].code
        self.codes |= dict.fromkeys([moment.calls[0].code, code])
        self.names_met.update(variables)
        self.view = self.view or self._choose_view(moment)
        state = self.view.state(moment) if self.view else {}
        if len(moment.calls) > 1 or isinstance(self.view, BoardView):
            name = plain if isinstance(self.view, GraphView) else brief
            state["panel", "calls"] = call_stack(moment.calls, name)
        for watched in self._watch or self._unasked(moment, variables):
            if watched in variables:
                state.setdefault(("panel", watched), variable(variables[watched]))
        words = self.view.words(moment) if self.view else {}
        before = self.steps[-1].state if self.steps else {}
        sentence = narrate(moment, words | variables, self._say, before, state)
        label = moment.statement.label if moment.kind == "step" else moment.kind
        self.counts[moment.statement.label] += 1
        self.steps.append(Step(label, (code.co_filename, moment.statement.line), sentence, state))

    def _choose_view(self, moment: Moment) -> GraphView | BoardView | None:
        variables = moment.variables()
        named = [variables[name] for name in _GRAPH_NAMES if name in variables]
        for value in [variables.get("board"), *named, *moment.calls[0].arguments.values()]:
            if isinstance(value, Board):
                return BoardView(value, self._trie)
            if isinstance(value, nx.Graph):
                return GraphView(as_graph(value, directed=value.is_directed()), self._pos)
            if _is_graph(value, named=any(value is graph for graph in named)):
                return GraphView(value, self._pos)
        return None

    def _unasked(self, moment: Moment, variables: Mapping[str, Any]) -> list[str]:
        """With nothing to watch: what the drawing leaves out, unless the steps are labelled."""
        if self.view is None:
            return [name for name, value in variables.items() if not callable(value)]
        if moment.kind != "step" or moment.statement.label:
            return []
        given = moment.calls[0].arguments
        return [
            name
            for name, x in variables.items()
            if (isinstance(x, str | int | float | tuple) or is_collection(x))
            and name not in given
            and not self.view.draws(name)
        ]

    def key_steps(self) -> list[int]:
        """A few telling steps, evenly spread, and the last."""
        last = len(self.steps) - 1
        changed = [i for i in range(1, last) if self.steps[i].state != self.steps[i - 1].state]
        telling = [i for i in changed if self._is_telling(i)]
        wanted = MAX_KEY_STEPS - 1
        pool = telling if len(telling) >= wanted else changed
        chosen: list[int] = []
        for k in range(wanted):  # from each stretch, a kind of step that has been shown least
            if stretch := pool[k * len(pool) // wanted : (k + 1) * len(pool) // wanted]:
                shown = [self.steps[i].label for i in chosen]
                middle_first = stretch[len(stretch) // 2 :] + stretch
                chosen.append(min(middle_first, key=lambda i: shown.count(self.steps[i].label)))
        return [*chosen, last]

    def _is_telling(self, number: int) -> bool:
        step = self.steps[number]
        return step.label not in ROUTINE and not step.sentence.startswith("Run: ")


def _is_graph(value: Any, named: bool) -> TypeGuard[Mapping[Any, Any]]:
    """Does its first vertex lead to vertices? Lists of neighbours count if `named` as a graph."""
    if not isinstance(value, Mapping) or not value:
        return False
    neighbours = value[next(iter(value))]
    if not isinstance(neighbours, Mapping | list | set | tuple if named else Mapping):
        return False
    if isinstance(neighbours, Mapping):
        return all(isinstance(weight, Real) for weight in neighbours.values())
    return all(isinstance(v, Hashable) and v in value for v in neighbours)
