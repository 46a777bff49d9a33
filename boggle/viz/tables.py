"""Tables that read well from a distance, and whose text is the same under every pandas."""

import math
import numbers
from typing import TYPE_CHECKING, Any

from boggle.viz.outputs import Html

if TYPE_CHECKING:
    import pandas as pd


def format_number(value: float, digits: int = 3) -> str:
    """At least `digits` significant digits, and every digit before the point."""
    if not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "-∞"}.get(value, "–")
    value = float(f"{value:.10g}") + 0.0 if value != int(value) else int(value)  # drop float noise
    if abs(value) >= 1e15 or 0 < abs(value) < 1e-6:
        return f"{value:.{digits}g}"
    if value == int(value):
        return f"{int(value):,}"
    return f"{value:,.{max(0, digits - 1 - math.floor(math.log10(abs(value))))}f}"


def table(data: "pd.DataFrame | pd.Series[Any]", digits: int = 3) -> Html:
    """Show a DataFrame or a Series. Row numbers are left out, and a missing value is a dash."""
    import pandas as pd

    def cell(value: Any) -> str:
        if isinstance(value, numbers.Real) and not isinstance(value, bool):
            return f"{value:,}" if isinstance(value, int) else format_number(float(value), digits)
        return "–" if value is None or value is pd.NA else str(value)

    frame = data.to_frame(data.name or "") if isinstance(data, pd.Series) else data
    cells = frame.astype(object).map(cell)
    labelled = frame.index.name is not None or not pd.api.types.is_integer_dtype(frame.index)
    heading = [_label(list(frame.index.names)), *map(_label, cells.columns)]
    rows = [heading, *([_label(label), *row] for label, *row in cells.itertuples(name=None))]
    text = "\n".join(" | ".join(row if labelled else row[1:]) for row in rows)
    with pd.option_context("display.max_colwidth", None):
        # The classes stop MathJax from reading a user's `$x$` as a formula.
        html = cells.to_html(index=labelled, border=0, classes="tex2jax_ignore mathjax_ignore")
    return Html(f'<div style="font-size:1.15em;overflow-x:auto">{html}</div>', text)


def _label(label: object) -> str:
    parts = label if isinstance(label, tuple | list) else [label]
    return ", ".join(str(part) for part in parts if part is not None)
