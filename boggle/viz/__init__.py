"""Pictures for the lessons. Each one also says in plain text what it shows.

A name is imported when it is first used, so the step player needs no plotting library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boggle.viz.boards import draw_board as draw_board
    from boggle.viz.charts import finding as finding
    from boggle.viz.charts import label_ends as label_ends
    from boggle.viz.charts import label_points as label_points
    from boggle.viz.charts import tick_labels as tick_labels
    from boggle.viz.colours import colour as colour
    from boggle.viz.colours import palette as palette
    from boggle.viz.figures import figure as figure
    from boggle.viz.figures import use_style as use_style
    from boggle.viz.graphs import draw_graph as draw_graph
    from boggle.viz.lexicons import draw_lexicon as draw_lexicon
    from boggle.viz.mazes import draw_maze as draw_maze
    from boggle.viz.outputs import Picture as Picture
    from boggle.viz.player import side_by_side as side_by_side
    from boggle.viz.player import step_through as step_through
    from boggle.viz.source import show_source as show_source
    from boggle.viz.tables import table as table
    from boggle.viz.tiles import draw_tiles as draw_tiles
    from boggle.viz.tiles import replay_tiles as replay_tiles
    from boggle.viz.tries import draw_trie as draw_trie
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


_HOMES = {
    "Picture": "outputs",
    "colour": "colours",
    "draw_board": "boards",
    "draw_graph": "graphs",
    "draw_lexicon": "lexicons",
    "draw_maze": "mazes",
    "draw_tiles": "tiles",
    "draw_trie": "tries",
    "figure": "figures",
    "finding": "charts",
    "label_ends": "charts",
    "label_points": "charts",
    "palette": "colours",
    "replay_tiles": "tiles",
    "show_source": "source",
    "side_by_side": "player",
    "step_through": "player",
    "table": "tables",
    "tick_labels": "charts",
    "use_style": "figures",
}
__all__ = list(_HOMES)
