"""The step player: one drawing of a function's run, restyled step by step in the browser.

A view (`graph_view`, `board_view`, `panels`) turns each moment into a state: a value for each
part of the page. `page` packs the changes between states for `player.js` to replay.
"""

from boggle.viz.player.stepping import side_by_side, step_through

__all__ = ["side_by_side", "step_through"]
