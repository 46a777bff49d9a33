"""Run a plan fairly: warm up, check the answers, then time the contenders in turns."""

import copy
import gc
import hashlib
import inspect
import json
import random
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from boggle.errors import InputError, InputWarning
from boggle.lab.fingerprint import fingerprint
from boggle.lab.own_code import OwnCode
from boggle.lab.study import Case, Plan, Row, Study, Trial, Unavailable
from boggle.running.watchdog import OutOfTime, time_limit

# CPU time ignores other programs. On Windows it ticks only every 16 ms, too coarse to use.
CLOCK = time.perf_counter if sys.platform == "win32" else time.process_time

CHANGED, FAILED = "changed its input", "failed"
_DROPS_OUT = (Exception, OutOfTime, SystemExit)
_PATIENCE = 2  # seconds before a run shows its progress unasked


class Timing(NamedTuple):
    cpu: float
    wall: float


def stopwatch(call: Callable[[], Any]) -> tuple[Any, Timing]:
    """Collection stays on, as in real use, but nobody pays to scan what was there before."""
    gc.freeze()
    try:
        wall, cpu = time.perf_counter(), CLOCK()
        result = call()
        return result, Timing(CLOCK() - cpu, time.perf_counter() - wall)
    finally:
        gc.collect()  # only what the call left, which would otherwise pile up
        gc.unfreeze()


def progress_bar(title: str, shown: bool | None, **work: Any) -> Any:
    """With `shown=None`, a bar appears only if the run is slow, and is rubbed out at the end."""
    from tqdm import tqdm

    delay = 0 if shown else _PATIENCE
    return tqdm(desc=title, disable=shown is False, delay=delay, leave=bool(shown), **work)


def checksum(answer: object) -> str:
    """A short digest of a JSON-like value, the same on every machine."""
    text = json.dumps(answer, sort_keys=True, default=_plain)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _plain(value: Any) -> object:
    if isinstance(value, Set):
        return sorted(value, key=repr)
    return value.tolist()  # a numpy array or number


def takes_word_list(study: Study) -> bool:
    return bool(study.words) and "word_list" in inspect.signature(study.prepare).parameters


def measure(
    study: Study,
    plan: Plan,
    extra: Mapping[str, object] | None = None,
    *,
    progress: bool | None = False,
) -> Iterator[Row]:
    """Yield a row for each repeat of each case on each input, as soon as it is finished."""
    extra = extra or {}
    groups = _groups(study, plan, extra)
    if study.accepts:
        extra = {name: OwnCode(study.accepts, code) for name, code in extra.items()}
    run = _Run(study, plan, extra)
    # One input after another, so that a machine that slows down widens the intervals.
    work = [(index, group) for index in range(plan.inputs) for group in groups]
    for index, group in progress_bar(study.name, progress, iterable=work):
        yield from run.measure(group, index)
    if run.errors and not run.any_finished:  # the fault is the study's own, so show it whole
        raise next(iter(run.errors.values()))


def _groups(study: Study, plan: Plan, extra: Mapping[str, object]) -> list[list[Case]]:
    """Group the cases that differ only in their contender."""
    groups: dict[tuple[object, ...], list[Case]] = {}
    for case in plan.cases:
        conditions = tuple(item for item in case.items() if item[0] != study.contender)
        groups.setdefault(conditions, []).append(case)
    if extra and study.contender is None:
        raise InputError(f"the study {study.name} has no contenders to add to")
    if extra and not study.accepts and _is_ours(study):  # it would time our code under their name
        raise InputError(f"the study {study.name} may not take added code: it has no kind of check")
    for name in extra:
        if any(case[str(study.contender)] == name for case in plan.cases):
            raise InputError(f"{study.name} already has a contender {name!r}: choose another name")
    return [
        [*group, *({**group[0], str(study.contender): name} for name in extra)]
        for group in groups.values()
    ]


def _is_ours(study: Study) -> bool:
    return getattr(study.prepare, "__module__", "").startswith("boggle.lab.studies.")


@dataclass(eq=False)
class _Contender:
    """One case on one input."""

    case: Case
    seed: int
    trial: Trial | None = None
    counts: Mapping[str, Any] | None = None

    def row(self, repeat: int, status: str) -> Row:
        seed = self.case.get("seed", self.seed)
        return {**self.case, "seed": seed, "repeat": repeat, "status": status}


@dataclass
class _Run:
    study: Study
    plan: Plan
    extra: Mapping[str, object]
    too_slow: list[Case] = field(default_factory=list)
    warned: set[str] = field(default_factory=set)
    errors: dict[object, BaseException] = field(default_factory=dict)  # each contender's first
    any_finished: bool = False

    def measure(self, group: list[Case], index: int) -> Iterator[Row]:
        start, ready = index * self.plan.repeats, []
        for contender in (_Contender(case, self.plan.seed + index) for case in group):
            if any(self._is_no_smaller(contender.case, slow) for slow in self.too_slow):
                yield contender.row(start, "over budget")
                continue
            try:
                contender.trial = self._prepare(contender)
                ready.append(contender)
            except _DROPS_OUT as error:
                yield self._dropped(contender, start, error)
        yield from self._take_turns(ready, start, random.Random(self.plan.seed + index))

    @property
    def _advice(self) -> str:
        return " For code of your own, boggle.classroom.check says why." * bool(self.study.accepts)

    def _prepare(self, contender: _Contender) -> Trial:
        study, name = self.study, self._name(contender.case)
        levels: Row = {"word_list": study.words[0]} if takes_word_list(study) else {}
        levels |= {"seed": contender.seed, **contender.case}
        if name in self.extra:
            levels[str(study.contender)] = self.extra[name]
        return study.prepare(**levels)

    def _take_turns(self, ready: list[_Contender], start: int, rng: random.Random) -> Iterator[Row]:
        first: Row | None = None
        for turn in range(-1 if self.plan.warm_up else 0, self.plan.repeats):
            repeat = start + max(turn, 0)
            if turn >= 0 and repeat:  # a run warms or spoils the caches, so vary who follows whom
                ready.sort(key=lambda _: rng.random())
            for contender in list(ready):
                try:
                    result, row = self._time_once(contender, repeat)
                except _DROPS_OUT as error:
                    ready.remove(contender)
                    yield self._dropped(contender, repeat, error)
                    continue
                self.any_finished = True
                row |= self._read(contender, result, warming_up=turn < 0)
                del result  # or it would hold memory during a rival's turn
                if self.study.agree and "checksum" in row:
                    first = first or row
                    self._require_agreement(contender.case, first, row)
                if turn >= 0:
                    yield row

    def _time_once(self, contender: _Contender, repeat: int) -> tuple[Any, Row]:
        trial, name = contender.trial, self._name(contender.case)
        assert trial
        given = trial.given() if callable(trial.given) else copy.deepcopy(trial.given)
        before = fingerprint(given)
        with time_limit(self.plan.budget):
            result, (cpu, wall) = stopwatch(partial(trial.run, *given))
        own = self.extra.get(name)
        changed = fingerprint(given) != before or (isinstance(own, OwnCode) and own.changes_words)
        if changed:
            self._warn(f"{name!r} {CHANGED}, so each run had a new copy")
        row = contender.row(repeat, CHANGED if changed else "ok")
        return result, row | {"seconds": cpu, "wall_seconds": wall}

    def _read(self, contender: _Contender, result: Any, *, warming_up: bool) -> Row:
        trial = contender.trial
        assert trial
        try:
            answer = {"checksum": checksum(trial.answer(result))} if trial.answer else {}
            if contender.counts is None:
                contender.counts = trial.counts(result)
            readings = {} if warming_up else trial.readings(result)
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            raise InputError(
                f"{self.study.name}: the result of {self._name(contender.case)!r} is not what "
                f"this study reads ({cause(error)}).{self._advice}"
            ) from error
        return {**answer, **contender.counts, **readings, "_counts": tuple(contender.counts)}

    def _dropped(self, contender: _Contender, repeat: int, error: BaseException) -> Row:
        """The last row of a contender that cannot go on with this case."""
        if isinstance(error, OutOfTime):
            self.too_slow.append(contender.case)
            return contender.row(repeat, "over budget")
        if isinstance(error, Unavailable):
            self._warn(f"cases left out: {error}")
            return contender.row(repeat, "unavailable")
        name, place = self._name(contender.case), traceback.extract_tb(error.__traceback__)[-1]
        reason = f"{cause(error)} ({Path(place.filename).name}, line {place.lineno})"
        if self.errors.setdefault(name, error) is error:
            self._warn(f"{name!r} failed: {reason}.{self._advice}")
        return contender.row(repeat, FAILED) | {"reason": reason}

    def _require_agreement(self, case: Case, first: Row, row: Row) -> None:
        if row["checksum"] != first["checksum"]:
            rival = self._name(first) if self.study.contender else "an earlier repeat"
            changed = f" It also {CHANGED}." if row["status"] == CHANGED else ""
            raise InputError(
                f"{self.study.name}: the answer for {dict(case)} differs from that of {rival}, "
                f"so its time means nothing.{changed}{self._advice}"
            )

    def _name(self, case: Case) -> Any:
        return case.get(self.study.contender or "", "the trial")

    def _is_no_smaller(self, case: Case, other: Case) -> bool:
        size = self.study.grows
        return (
            size is not None and case == {**other, size: case[size]} and case[size] >= other[size]
        )

    def _warn(self, message: str) -> None:
        if message not in self.warned:
            self.warned.add(message)
            warnings.warn(f"{self.study.name}: {message}", InputWarning, stacklevel=1)


def cause(error: BaseException) -> str:
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
