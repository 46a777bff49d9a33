"""Two runs of one study, side by side: their counts and answers, rankings and set-up."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boggle._system.paths import RESULTS
from boggle.errors import InputError
from boggle.lab.ratios import paired
from boggle.lab.store import MY_RESULTS, exists, factors_of, load_plans, load_results

if TYPE_CHECKING:
    import pandas as pd

_SET_UP = [
    "cpu",
    "cores",
    "system",
    "clock",
    "garbage_collection",
    "uncommitted_changes",
    "complete",
]
_VERDICTS = {
    "reversed": "a pair is clearly the other way round",
    "unclear": "the order differs, but the timings are too close or too few to tell",
}
_SHOWN = 5

_Case = tuple[tuple[str, Any], ...]


@dataclass(frozen=True, repr=False, eq=False)
class Reproduction:
    """`cases` were finished in both runs, and `unmatched` in only one. `columns` were compared."""

    study: str
    plan: str
    cases: int
    unmatched: int
    columns: list[str]
    differences: pd.DataFrame
    rankings: pd.DataFrame
    setup: pd.DataFrame

    @property
    def agrees(self) -> bool:
        """Were counts or answers compared, and were they all equal?"""
        return bool(self.cases and self.columns) and self.differences.empty

    def __repr__(self) -> str:
        lines = [f"{self.study}, {self.plan} plan: {self.cases} cases were finished in both runs."]
        if self.unmatched:
            lines.append(f"{self.unmatched} more were finished in only one, and are left out.")
        return "\n".join([*lines, *self._counts(), *self._rankings(), *self._setup()])

    def _counts(self) -> Iterator[str]:
        if not (self.cases and self.columns):
            yield "Counts and answers: there are none to compare."
            return
        differing = list(self.differences["column"].unique())
        if same := [name for name in self.columns if name not in differing]:
            yield f"Counts and answers that agree: {', '.join(same)}."
        if differing:
            yield f"Counts and answers that DIFFER: {', '.join(differing)}."
            yield from _some(self.differences, "{case}: {column} {yours}, against {theirs}")

    def _rankings(self) -> Iterator[str]:
        verdicts = self.rankings["verdict"]
        if len(verdicts):
            yield f"Rankings by time: {sum(verdicts == 'holds')} of {len(verdicts)} hold."
        for verdict, meaning in _VERDICTS.items():
            if len(rows := self.rankings[verdicts == verdict]):
                yield f"In {len(rows)}, {meaning}:"
                yield from _some(rows, "{case}: {yours}, against {theirs}")

    def _setup(self) -> Iterator[str]:
        yield "Set-up: the same." if self.setup.empty else "Set-up that differed:"
        yield from _some(self.setup, "{what}: {yours}, against {theirs}", len(self.setup))


def compare_runs(
    yours: pd.DataFrame | str | Path,
    theirs: pd.DataFrame | str | Path | None = None,
    *,
    plan: str | None = None,
) -> Reproduction:
    """Set a run beside another of the same study, by default the one that comes with the lessons.

    Each is the rows of a run, the path of its CSV, or the name of a study in my-results.
    Unless `plan` says otherwise, this compares the larger plan that both have.
    """
    import pandas as pd

    a, b = _open(yours, theirs, plan)
    factors = [name for name in factors_of(a) if name in factors_of(b)]
    if "words" in factors and not set(a["words"]) & set(b["words"]):
        factors.remove("words")  # each has its own list, which the set-up will say
    columns = [name for name in a.attrs.get("counts", ()) if name in b.attrs.get("counts", ())]
    columns += ["checksum"] * ("checksum" in a and "checksum" in b)
    mine, other = _by_case(a, [*factors, "seed"]), _by_case(b, [*factors, "seed"])
    left, right = a.to_dict("records"), b.to_dict("records")
    shared = {case: (left[mine[case][0]], right[other[case][0]]) for case in mine if case in other}
    differences = [
        (_describe(case), name, x[name], y[name])
        for case, (x, y) in shared.items()
        for name in columns
        if not _equal(x[name], y[name])
    ]
    one, two = _set_up(a), _set_up(b)
    setup = [(k, one.get(k), two.get(k)) for k in one | two if one.get(k) != two.get(k)]
    return Reproduction(
        a.attrs["study"],
        a.attrs["plan"],
        len(shared),
        len(mine.keys() ^ other.keys()),
        columns,
        pd.DataFrame(differences, columns=["case", "column", "yours", "theirs"], dtype=object),
        pd.DataFrame(_rankings(a, b, factors), columns=["case", "verdict", "yours", "theirs"]),
        pd.DataFrame(setup, columns=["what", "yours", "theirs"], dtype=object),
    )


def _open(yours: Any, theirs: Any, plan: str | None) -> list[pd.DataFrame]:
    def peek(run: Any) -> tuple[str, set[str]]:
        if isinstance(run, str | Path):
            rows = load_plans(run, MY_RESULTS)
            return rows.attrs.get("study", ""), set(rows["plan"])
        if not {"study", "plan"} <= run.attrs.keys():
            raise InputError(
                "these rows have no provenance: use those of run_study or load_results"
            )
        return run.attrs["study"], {run.attrs["plan"]}

    study, plans = peek(yours)
    if theirs is None:
        if not exists(study, RESULTS):
            raise InputError(f"{study!r} is not one of our studies: name a second run to compare")
        theirs = RESULTS / f"{study}.csv"
    other, their_plans = peek(theirs)
    if study != other:
        raise InputError(f"these are runs of different studies: {study} and {other}")
    shared = [p for p in ([plan] if plan else ["full", "quick"]) if p in plans & their_plans]
    if not shared:
        held = [" and ".join(sorted(each)) for each in (plans, their_plans)]
        wanted = f"the {plan} plan" if plan else "the same plan"
        raise InputError(f"both runs need {wanted}: one has {held[0]}, and the other {held[1]}")
    runs = [
        load_results(run, shared[0], folder=MY_RESULTS) if isinstance(run, str | Path) else run
        for run in (yours, theirs)
    ]
    return [rows[rows["seconds"].notna()] for rows in runs]


def _by_case(rows: pd.DataFrame, keys: list[str]) -> dict[_Case, list[int]]:
    """The positions of the rows of each case."""
    found: dict[_Case, list[int]] = {}
    for position, row in enumerate(rows.to_dict("records")):
        case = tuple((key, row[key]) for key in keys if not _blank(row[key]))
        found.setdefault(case, []).append(position)
    return found


def _describe(case: _Case) -> str:
    return ", ".join(f"{name}={level}" for name, level in case) or "the only case"


def _blank(value: object) -> bool:
    return value in (None, "") or value != value


def _equal(a: Any, b: Any) -> bool:
    if _blank(a) or _blank(b):
        return _blank(a) and _blank(b)
    return math.isclose(a, b) if isinstance(a, Real) and isinstance(b, Real) else str(a) == str(b)


def _rankings(a: pd.DataFrame, b: pd.DataFrame, factors: list[str]) -> Iterator[list[str]]:
    by, per = a.attrs["contender"], a.attrs["per"]
    conditions = [name for name in factors if name != by]
    yours, theirs = _by_case(a, conditions), _by_case(b, conditions)
    for case in (case for case in yours if case in theirs and by in factors):
        runs = [a.iloc[yours[case]], b.iloc[theirs[case]]]
        both = set(runs[0][by]) & set(runs[1][by])
        if len(both) > 1:
            mine, other = ([who for who in _order(r, by, per) if who in both] for r in runs)
            swapped = set(combinations(mine, 2)) - set(combinations(other, 2))
            clear = any(_is_reversed(runs, by, *pair, per) for pair in swapped)
            verdict = "reversed" if clear else "unclear" if swapped else "holds"
            yield [_describe(case), verdict, *(" < ".join(map(str, o)) for o in (mine, other))]


def _order(rows: pd.DataFrame, by: str, per: str | None) -> list[Any]:
    times = rows["seconds"] / rows[per] if per else rows["seconds"]
    return list(times.groupby(rows[by]).median().sort_values().index)


def _is_reversed(runs: list[pd.DataFrame], by: str, a: object, b: object, per: str | None) -> bool:
    try:
        mine, other = (paired(rows, by, a, b, "seconds", per) for rows in runs)
    except InputError:  # no input in common, or too quick for the clock
        return False
    return mine.high < 1 < other.low


def _set_up(rows: pd.DataFrame) -> dict[str, Any]:
    about: Any = rows.attrs
    flat = {name.replace("_", " "): about.get(name) for name in _SET_UP}
    flat |= about["versions"] | about["plans"][about["plan"]]
    lists = about["word_lists"]
    used = {name: lists[name] for name in lists if name in set(rows.get("words", ()))} or lists
    digests = {"word list": used, "peer": about["peers"], "study file": about.get("study_file", {})}
    for what, named in digests.items():
        flat[what] = (
            ", ".join(f"{name} {str(digest)[:8]}" for name, digest in named.items()) or None
        )
    return flat | {"commit": about["commit"] and about["commit"][:8]}


def _some(table: pd.DataFrame, line: str, most: int = _SHOWN) -> Iterator[str]:
    yield from ("  " + line.format_map(row) for row in table.head(most).to_dict("records"))
    if len(table) > most:
        yield f"  and {len(table) - most} more"
