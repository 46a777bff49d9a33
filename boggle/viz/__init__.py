"""Pictures for the lessons. Each one also says in plain text what it shows."""

from boggle.viz.boards import draw_board
from boggle.viz.colours import colour, palette
from boggle.viz.figures import Picture, figure, use_style
from boggle.viz.graphs import draw_graph
from boggle.viz.lexicons import draw_lexicon
from boggle.viz.player import side_by_side, step_through
from boggle.viz.source import show_source
from boggle.viz.tables import table
from boggle.viz.tiles import draw_tiles, replay_tiles
from boggle.viz.tries import draw_trie

__all__ = [
    "Picture",
    "colour",
    "draw_board",
    "draw_graph",
    "draw_lexicon",
    "draw_tiles",
    "draw_trie",
    "figure",
    "palette",
    "replay_tiles",
    "show_source",
    "side_by_side",
    "step_through",
    "table",
    "use_style",
]
