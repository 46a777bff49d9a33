"""The two pictures of a race: growth with slopes, and a map of who wins where."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Patch, Rectangle

from boggle.errors import InputError
from boggle.lab.racing.findings import amount, rough
from boggle.lab.ratios import FEWEST_PAIRS, interval
from boggle.viz.charts import finding, label_ends, plain, tick_labels
from boggle.viz.colours import BLACK, SILVER, palette
from boggle.viz.figures import styled
from boggle.viz.outputs import PictureOrNone

if TYPE_CHECKING:
    from boggle.lab.racing.result import Race

_MOST_COLOURS = 4
_RING = 15  # points across
_MEASURED = {"seconds": "time", "steps": "steps", "bytes": "peak memory"}


def plot(race: Race, highlight: Sequence[str], title: str, ax: Axes | None) -> PictureOrNone:
    if unknown := set(highlight) - set(race.contenders):
        raise InputError(f"{min(unknown)!r} is not among the contenders, {race.contenders}")
    with styled():
        axes = ax or plt.subplots(figsize=(10, 5.6))[1]
        axes.set_xlabel(plain(race.rows.attrs["unit"]))
        if race.typical.empty:
            axes.set_axis_off()
        elif race.factor:
            _map(race, axes)
        else:
            _growth(race, highlight or _chief(race, title), axes)
        return None if ax else finding(axes, title)


def _chief(race: Race, title: str) -> list[str]:
    """Of many contenders, colour those that the title names, and any that the reader added."""
    added = race.rules.newcomers if race.rules else ()
    few = len(race.logs) <= _MOST_COLOURS or race.rounds < FEWEST_PAIRS
    words = f" {title} ".replace(";", " ").replace(",", " ").replace(":", " ")
    return [name for name in race.logs if few or name in added or f" {name} " in words]


def _growth(race: Race, chief: Sequence[str], ax: Axes) -> None:
    colours, labels = palette(race.contenders), {}
    earlier = {name: line for name, line in _earlier(race).items() if name in chief}
    for name, logs in race.logs.items():
        sizes, typical = logs.columns.to_numpy(), np.exp(logs.mean())
        slope = race.growth["exponent"][name] if race.rounds >= FEWEST_PAIRS else math.nan
        colour = colours[name] if name in chief else SILVER
        style: dict[str, Any] = {"marker": "o", "zorder": 3} if name in chief else {"lw": 1.6}
        [line] = ax.plot(sizes, typical, color=colour, label=name, **style)
        labels[line] = name if math.isnan(slope) else f"{name}, slope {round(slope, 1) + 0:.1f}"
        if race.growth["laws"][name] == ("exponential",):
            labels[line] = f"{name}, ever steeper"
        if name in chief and race.rounds >= FEWEST_PAIRS:
            _, low, high = zip(*(interval(list(np.exp(logs[n]))) for n in sizes), strict=True)
            ax.fill_between(sizes, low, high, color=colour, alpha=0.15, lw=0)
        if name in earlier:
            ax.plot(earlier[name], ":", color=colour, alpha=0.55, lw=2)
    task = plain(race.rows.attrs["task"])
    ax.set(xscale="log", yscale="log", ylabel=f"{_MEASURED[race.measure]} for {task}")
    ax.set_ylim(*_span(ax))
    tick_labels(ax.xaxis)
    tick_labels(ax.yaxis, lambda value: amount(value, race.measure))
    for size, low, high, before, after in race.crossovers.itertuples(index=False):
        if {before, after} <= set(chief) and {before, after} <= set(race.winners["winner"]):
            curve = race.logs[after].mean()
            height = np.exp(np.interp(np.log(size), np.log(curve.index.to_numpy(float)), curve))
            ax.plot([low, high], [height] * 2, color=BLACK, lw=1.5, zorder=4)
            ax.plot(size, height, "o", mfc="none", mec=BLACK, mew=2, ms=_RING, zorder=4)
    note = "dotted: the stored run; " * bool(earlier)
    note += f"{race.rounds} round{'s' * (race.rounds > 1)}"
    note += "; bands: 95% intervals" * (race.rounds >= FEWEST_PAIRS)
    note += "; ring: a crossover" * any(line.get_markersize() == _RING for line in ax.lines)
    ax.annotate(note, (0, 1), (0, 4), "axes fraction", "offset points", color="#666", size=12)
    label_ends(ax, labels)


def _earlier(race: Race) -> dict[str, Any]:
    """The stored run's lines, if it measured the same thing, but for those that ours would hide."""
    stored = race.stored
    if not stored or stored.factor or stored.measure != race.measure or "inputs" in race.edited:
        return {}
    lines = {name: stored.typical[name].dropna() for name in race.logs if name in stored.logs}
    gaps = (stored.typical / race.typical).sub(1).abs()
    return {n: line for n, line in lines.items() if not (gaps[n][line.index] < 0.05).all()}


def _span(ax: Axes) -> tuple[float, float]:
    """Fit the lines, and not their bands, which few rounds can make very wide."""
    heights = np.concatenate([np.asarray(line.get_ydata(), float) for line in ax.lines])
    margin = max(1.5, (heights.max() / heights.min()) ** 0.06)
    return heights.min() / margin, heights.max() * margin


def _map(race: Race, ax: Axes) -> None:
    """Each case has its winner's colour, deeper for a wider lead over the second."""
    colours, levels = palette(race.contenders), race.levels
    sizes, owners = sorted({size for _, size in race.winners.index}), {}
    ties: set[tuple[int, int]] = set()
    victors = set(race.winners["winner"][race.winners["clear"]])
    letters = min(14, 170 / len(sizes))  # smaller, if there are many columns
    for (level, size), winner, _, ratio, clear in race.winners.itertuples():
        x, y = sizes.index(size), levels.index(level)
        text, shade = "alone" if math.isnan(ratio) else "≈", to_rgba(SILVER, 0.3)
        if winner in victors and not math.isnan(ratio):
            owners[x, y] = winner
        if clear:
            text = f"{rough(ratio)}×"
            shade = to_rgba(colours[winner], min(0.9, 0.25 + 0.3 * math.log10(ratio)))
        else:
            ties.add((x, y))
        dark = shade[3] * (1 - np.dot(shade[:3], (0.3, 0.6, 0.1))) > 0.5
        ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=shade, ec="white", lw=2))
        ax.text(
            x, y, text, ha="center", va="center", color="white" if dark else BLACK, size=letters
        )
    for (x, y), owner in owners.items():
        for right, up in ((1, 0), (0, 1)):
            if owners.get((x + right, y + up), owner) != owner:
                known = {(x, y), (x + right, y + up)} - ties  # between two ties it is a guess
                ends = [x + right - 0.5, x + 0.5], [y + up - 0.5, y + 0.5]
                ax.plot(*ends, "-" if known else ":", color=BLACK, lw=4 if known else 2)
    ax.set_xticks(range(len(sizes)), [f"{size:,}" for size in sizes], size=letters)
    ax.set_yticks(range(len(levels)), [plain(str(level)) for level in levels])
    ax.set(xlim=(-0.5, len(sizes) - 0.5), ylim=(-0.5, len(levels) - 0.5))
    ax.set_ylabel(plain(race.factor.replace("_", " ")))
    ax.grid(False)
    ax.spines[:].set_visible(False)
    keys = {f"{name} wins": colours[name] for name in colours if name in victors}
    if "≈" in {text.get_text() for text in ax.texts}:
        keys["too close to call"] = SILVER
    handles = [Patch(color=colour, alpha=0.7, label=plain(key)) for key, colour in keys.items()]
    ax.legend(handles=handles, loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0)
