"""Say what a race shows, in words that are computed from its rows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from boggle.lab.racing.laws import leader
from boggle.lab.ratios import FEWEST_PAIRS
from boggle.viz.tables import format_number

if TYPE_CHECKING:
    from boggle.lab.racing.result import Race

_BEST = {"seconds": "is fastest", "steps": "takes fewest steps", "bytes": "needs least memory"}
_MORE = {"seconds": "takes {} as long", "steps": "takes {} as many", "bytes": "needs {} as much"}


def rough(number: float) -> str:
    """Two digits, which is all that another run would repeat."""
    return format_number(float(f"{number:.2g}"), 2)


def amount(value: float, measure: str) -> str:
    """A measurement with its unit: 1.5 ms, 20 kB or 1,200."""
    units = {
        "seconds": {1e-9: "ns", 1e-6: "µs", 1e-3: "ms", 1: "s", 3600: "h", 31_557_600: "years"},
        "bytes": {1: "B", 1e3: "kB", 1e6: "MB", 1e9: "GB"},
    }.get(measure, {1: ""})
    scale = max((scale for scale in units if scale <= value * 1.001), default=min(units))
    return f"{rough(value / scale)} {units[scale]}".strip()


def title(race: Race) -> str:
    if not race.rounds:
        return "No contender finished"
    if race.rounds < FEWEST_PAIRS:
        return "Too few rounds for a finding"
    if race.factor:
        return _map_title(race)
    if len(race.logs) == 1:
        return _growth(race, *race.logs)
    return _standing(race)


def sentences(race: Race) -> Iterator[str]:
    if race.rounds >= FEWEST_PAIRS:
        for level, part in [(x, race.at(x)) for x in race.levels] or [(None, race)]:
            where = f"With {race.factor} = {level}: " if race.factor else ""
            yield from (f"{where}{sentence}." for sentence in _crossovers(part))
        if not race.factor and len(race.typical) > 1:
            yield from (f"{_growth(race, name)}." for name in race.logs)
            yield from _prediction(race)
    elif race.rounds:
        yield f"An interval needs {FEWEST_PAIRS} rounds: give the race more seconds."
    yield from _dropouts(race)
    most = race.rows.groupby("contender", sort=False)[race.measure].max()
    if nothing := list(most.index[most == 0]):
        hint = ": only lines with a `# step:` label count" * (race.measure == "steps")
        yield f"Not drawn: {_listed(nothing)}, with 0 {race.measure}{hint}."
    if race.rows.attrs.get("waited"):
        yield "A contender spent time waiting, so all times are elapsed time, not processor time."
    if race.edited:
        yield f"The stored run timed other code for {_listed(race.edited)}."


def _standing(race: Race) -> str:
    """Who leads at the largest size that two contenders ran, and by how much."""
    contests = race.winners.dropna(subset="second")
    if contests.empty:
        return "No two contenders finished the same size"
    size, (best, second, ratio, clear) = contests.index[-1], contests.iloc[-1]
    more = _MORE[race.measure]
    lead = f"{second} {more.format(rough(ratio) + '×')}"
    text = f"{best} and {second} are too close to call at {_size(race, size)}"
    if clear:
        text = f"At {_size(race, size)}, {best} {_BEST[race.measure]}: {lead}"
        led = contests[contests["clear"] & (contests["winner"] != best)]["winner"]
        passed = race.crossovers[race.crossovers["high"] < 20 * race.crossovers["low"]]
        passed = passed[passed["after"] == best]
        if len(led) and len(passed := passed[passed["before"] == led.iloc[-1]]):
            text = f"{best} overtakes {led.iloc[-1]} near {_size(race, passed['size'].max(), True)}"
            text += f"; at {size:,}, {lead}"
    behind = race.typical.drop(columns=[best, second]).div(race.typical[best], axis=0)
    behind = behind.dropna(axis=1, how="all")
    if behind.columns.empty:
        return text
    worst = str(behind.ffill().iloc[-1].idxmax())
    there: Any = behind[worst].last_valid_index()
    if leader(race.logs[worst][there] - race.logs[best][there]) <= 0:
        return text
    times = f"{rough(behind[worst][there])}×"
    if there != size:
        return f"{text}. Already at {_size(race, there)}, {worst} {more.format(times)}"
    return text + (f", and {worst} {times}" if clear else f"; {worst} {more.format(times)}")


def _map_title(race: Race) -> str:
    contests = race.winners.dropna(subset="second")
    clear = contests[contests["clear"]]
    if clear.empty:
        return "No contender is clearly ahead in any case"
    wins = clear.groupby("winner")["ratio"].agg(["size", "max"]).sort_values("size")[::-1]
    counts = [f"{wins['size'].iloc[0]} of {len(contests)} cases", *wins["size"].iloc[1:]]
    said = zip(wins.index, counts, wins["max"], strict=True)
    return "; ".join(f"{name} wins {count}, by up to {rough(most)}×" for name, count, most in said)


def _growth(race: Race, name: str) -> str:
    fit: Any = race.growth.loc[name]
    laws = ["a constant" if law == "1" else law for law in fit["laws"]]
    if math.isnan(fit["exponent"]):
        return f"{name} finished only one size"
    if laws == ["exponential"]:
        now, then = (race.predict(name, fit["largest"] + more).value for more in (0, 1))
        return f"{name} grows exponentially or worse, by {then / now:.3g}× for one more"
    claim = f"grows like {_listed(laws, 'or')}" if 0 < len(laws) <= 3 else "fits no single law"
    claim += ", which these data cannot tell apart" * (1 < len(laws) <= 3)
    if not fit["settled"]:  # overhead makes n look like √n, so name no law
        claim = "has not settled on a law of growth"
    digits = 2 if fit["high"] - fit["low"] < 0.3 else 1
    value, low, high = (
        f"{round(fit[x], digits) + 0:.{digits}f}" for x in ("exponent", "low", "high")
    )
    sizes = f"from {int(fit['smallest']):,} to {_size(race, fit['largest'])}"
    return f"{name} {claim}: exponent {value} ({low} to {high}), {sizes}"


def _crossovers(race: Race) -> Iterator[str]:
    """Those of the lead. The table `crossovers` has every pair."""
    leaders = set(race.winners["winner"][race.winners["clear"]])
    for size, low, high, before, after in race.crossovers.itertuples(index=False):
        if {before, after} <= leaders or len(race.logs) <= 3:
            between = f"{rough(math.floor(low))} to {rough(math.ceil(high))}"
            yield f"{after} overtakes {before} near {_size(race, size, True)} ({between})"


def _prediction(race: Race) -> Iterator[str]:
    """For the contender that was slowest where it ended, since that is the easiest to test."""
    ends = race.typical.loc[:, race.typical.count() > 1].ffill()
    if not ends.empty:
        name = str(ends.iloc[-1].idxmax())
        fit: Any = race.growth.loc[name]
        size = int(fit["largest"]) + 2 if fit["laws"] == ("exponential",) else 4 * fit["largest"]
        value, low, high = (amount(x, race.measure) for x in race.predict(name, size))
        value += " steps" * (race.measure == "steps")
        yield f"To test: at {_size(race, size)}, {name} should need {value} ({low} to {high})."


def _dropouts(race: Race) -> Iterator[str]:
    """In a race that chose its own sizes, stopping for want of time is only how it ends."""
    rows = race.rows[race.rows["status"] != "ok"]
    largest = race.rows[race.rows["status"] == "ok"]["size"].max()
    rows = rows[~((rows["size"] > largest) & (rows["status"] != "failed") & rows.attrs["chose"])]
    for reason, stops in rows.groupby("reason", sort=False):
        sizes = stops.groupby("contender", sort=False)["size"]
        who = [f"{name} at {_size(race, size)}" for name, size in sizes.min().items()]
        if race.factor:
            who = [f"{name} in {n} case{'s' * (n > 1)}" for name, n in sizes.size().items()]
        yield f"Dropped out: {_listed(who)} ({str(reason).rstrip('.')})."


def _size(race: Race, size: float, about: bool = False) -> str:
    number = rough(size) if about else f"{int(size):,}"
    return f"{number} {race.rows.attrs['unit']}"


def _listed(names: Iterable[str], word: str = "and") -> str:
    *most, last = names
    return f"{', '.join(most)} {word} {last}" if most else last
