"""Pictures for the lessons. Each one also says in plain text what it shows."""

from boggle.viz.colours import colour, palette
from boggle.viz.figures import Picture, figure, use_style
from boggle.viz.source import show_source
from boggle.viz.tables import table

__all__ = [
    "Picture",
    "colour",
    "figure",
    "palette",
    "show_source",
    "table",
    "use_style",
]
