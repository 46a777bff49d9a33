"""A recorded run as a list of steps, each with its line, its sentence and the state of the page."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from boggle.board import Board
from boggle.tracing.calls import CallLog
from boggle.tracing.recording import Moment
from boggle.tracing.snapshots import Camera, Ref, Snapshot
from boggle.tracing.variables import MISSING, Variable
from boggle.viz.player import narration
from boggle.viz.player.facts import facts
from boggle.viz.player.page import Step, panel_texts
from boggle.viz.player.panels import State, call_stack, call_text, variable
from boggle.viz.player.values import brief

MAX_KEY_STEPS = 6


class Story:
    """The observer of a recording. Once that has ended, views add to its `states`."""

    def __init__(self, say: Mapping[str, str]) -> None:
        self._say = say
        self.camera = Camera(keep=(Board,), describe=brief)
        self.run: list[Snapshot] = []
        self.log = CallLog(self.run.__len__, Camera(keep=(Board,)))
        self.times: list[int] = []  # of the snapshots that are steps
        self.states: list[State] = []
        self.labels: Counter[str] = Counter()  # how many steps have each
        self.known: Mapping[Ref, Any] = {}  # objects that go by a name
        self.limit: str | None = None  # the one that cut the run short, in words
        self.notes: dict[str, str] = {}  # on each label or role that was asked for in vain
        self._said: dict[int, str] = {}

    def observe(self, moment: Moment) -> None:
        t, label = len(self.run), moment.statement.label
        if moment.kind == "error":
            self._said[t] = narration.failure(moment.calls[-1].code.co_name, moment.outcome)
            moment = replace(moment, outcome=None)
        self.run.append(self.camera.take(moment))
        if moment.kind != "between":
            self.times.append(t)
            self.states.append({})
        if label:
            self.labels[label] += 1
        if label in self._say:  # only now can a sentence call the methods of live objects
            with suppress(Exception):  # it is tried again later, with the words of the drawing
                variables = moment.globals | moment.variables()
                self._said[t] = narration.fill(self._say[label], variables)

    def add_panels(
        self, variables: Sequence[Variable], *, with_calls: bool, name: Callable[[object], str]
    ) -> None:
        for t, state in zip(self.times, self.states, strict=True):
            snapshot = self.run[t]
            visible = snapshot.variables()
            for each in variables:
                root = [each, *each.owners()][-1]
                value, own = each.values[t], root.values[t]
                if value is not MISSING and visible.get(root.name, MISSING) is own:
                    thawed = snapshot.thaw(value, known=self.known)
                    state.setdefault(("panel", each.name), variable(thawed))
            if with_calls or len(snapshot.calls) > 1:
                write = partial(call_text, thaw=partial(self._small, t), name=name)
                state["panel", "calls"] = call_stack(snapshot.calls, write)

    def attribute_values(self, t: int, name: str) -> list[Any]:
        """The value of an attribute, such as ".d", in every object that has it."""
        objects = (c.data for c in self.run[t].heap.values() if c.kind == "object")
        return [x[name[1:]] for x in objects if name[0] == "." and name[1:] in x]

    def add_attribute(self, name: str) -> None:
        for t, state in zip(self.times, self.states, strict=True):
            if values := self.attribute_values(t, name):
                thawed = [self.run[t].thaw(x, 2, self.known) for x in values]
                state["panel", name] = variable(thawed)

    def _small(self, t: int, value: Any) -> Any:
        is_small = isinstance(value, tuple) or value in self.known
        return self.run[t].thaw(value, 1, self.known) if is_small else value

    def steps(self, words: Sequence[Mapping[str, Any]], leaves: Mapping[int, Any]) -> list[Step]:
        steps: list[Step] = []
        for i, (t, state) in enumerate(zip(self.times, self.states, strict=True)):
            snapshot = self.run[t]
            label = snapshot.statement.label if snapshot.kind == "step" else snapshot.kind
            line = snapshot.calls[-1].code.co_filename, snapshot.statement.line
            sentence = self._said.get(t) or self._sentence(t, words[i])
            steps.append(Step(label, line, sentence, state, leaves.get(i)))
        return steps

    def _sentence(self, t: int, words: Mapping[str, Any]) -> str:
        snapshot, label = self.run[t], self.run[t].statement.label
        if snapshot.kind != "step":
            return narration.outline(snapshot, partial(snapshot.thaw, known=self.known))
        if label in self._say:
            try:
                return narration.fill_afterwards(self._say[label], snapshot, words)
            except Exception as error:
                self.notes.setdefault(label, narration.failure(f"say[{label!r}]", error) + ".")
        return narration.usual(snapshot, words) or facts(self.run, t, self.known)


def key_steps(steps: Sequence[Step]) -> list[int]:
    """A few telling steps, evenly spread, and the last."""
    last = len(steps) - 1
    changed = [i for i in range(1, last) if steps[i].state != steps[i - 1].state]
    telling = [i for i in changed if _is_telling(steps[i])]
    wanted = MAX_KEY_STEPS - 1
    pool = telling if len(telling) >= wanted else changed
    chosen: list[int] = []
    for k in range(wanted):  # from each stretch, a kind of step that has been shown least
        if stretch := pool[k * len(pool) // wanted : (k + 1) * len(pool) // wanted]:
            shown = [steps[i].label for i in chosen]
            middle_first = stretch[len(stretch) // 2 :] + stretch
            chosen.append(min(middle_first, key=lambda i: shown.count(steps[i].label)))
    return [*chosen, last]


def _is_telling(step: Step) -> bool:
    return step.label not in narration.ROUTINE and not step.sentence.startswith("Run: ")


def in_words(story: Story, steps: Sequence[Step], title: str, notice: str) -> str:
    counts = ", ".join(f"{label} {count}" for label, count in story.labels.items())
    heading = f"Step player: {title}, {len(steps) - 1} steps" + f" ({counts})" * bool(counts)
    lines = [f"{heading}. {notice}".strip()]
    for number in key_steps(steps):
        step = steps[number]
        lines += [f"Step {number}. {step.sentence}", *(f"    {text}" for text in panel_texts(step))]
    return "\n".join(lines)
