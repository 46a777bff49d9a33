"""Pictures for the lessons. Each one also says in plain text what it shows."""

from boggle.viz.boards import draw_board
from boggle.viz.colours import colour, palette
from boggle.viz.figures import Picture, figure, use_style
from boggle.viz.graphs import draw_graph
from boggle.viz.source import show_source
from boggle.viz.tables import table

__all__ = [
    "Picture",
    "colour",
    "draw_graph",
    "draw_board",
    "figure",
    "palette",
    "show_source",
    "table",
    "use_style",
]
