"""Sentences and growth rates that are computed from data, so that they cannot go stale."""

from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True, repr=False)
class Claim:
    """A sentence that a notebook shows as prose."""

    sentence: str

    def __repr__(self) -> str:
        return self.sentence

    def _repr_markdown_(self) -> str:
        return self.sentence


def claim(sentence: str, *, holds: object) -> Claim:
    """Show a sentence, as the last line of a cell. Raise if the data do not support it."""
    if not holds:
        raise AssertionError(f"The data do not support this claim: {sentence}")
    return Claim(sentence)


def doubling(
    frame: pd.DataFrame, size: str = "size", by: str | None = None, value: str = "seconds"
) -> pd.DataFrame:
    """Fit value = c × size^exponent to the medians of each contender.

    `ratio` is how many times the value grows when the size doubles: 2 to the exponent.
    """
    frame = frame[frame[value] > 0]
    exponents = {}
    for name, rows in frame.groupby(by, sort=False) if by else [(value, frame)]:
        medians = rows.groupby(size)[value].median()
        sizes, values = np.log(medians.index.to_numpy(float)), np.log(medians.to_numpy(float))
        exponents[name] = np.polyfit(sizes, values, 1)[0] if len(medians) > 1 else np.nan
    exponent = pd.Series(exponents, dtype=float).round(9).rename_axis(by) + 0.0  # never -0.0
    return pd.DataFrame({"exponent": exponent, "ratio": 2**exponent})
