import pytest
from matplotlib.figure import Figure

from boggle.bananagrams import DOWN, Grid, Move
from boggle.errors import InputError
from boggle.viz import draw_tiles, replay_tiles
from boggle.viz.tiles import MAX_DRAWN_TILES

GRID = Grid("catotq").play(Move("cat")).play(Move("cot", step=DOWN))


def test_a_picture_says_what_it_shows():
    picture = draw_tiles(GRID, title="$x")
    assert picture.png.startswith(b"\x89PNG")
    assert picture.text == "$x: 5 tiles laid out, and q left over.\ncat\no..\nt.."


def test_each_tile_is_drawn_in_its_place():
    ax = Figure().add_subplot()
    draw_tiles(["$a", ".<"], ax=ax)
    centres = [patch.get_bbox().get_points().mean(axis=0).round() for patch in ax.patches[::2]]
    assert [tuple(centre) for centre in centres] == [(0, 0), (1, 0), (1, -1)]


def test_a_replay_tells_the_words_in_order():
    replay = replay_tiles(GRID, title="<b>")
    assert "6 tiles to play. Play cat across. Play cot down. Left over: q." in replay.text
    assert "&lt;b&gt;" in replay.html
    assert "data:image/png" in replay.html


@pytest.mark.parametrize("grid", [None, [], ["a" * (MAX_DRAWN_TILES + 1)]])
def test_what_cannot_be_drawn_is_refused(grid):
    with pytest.raises(InputError):
        draw_tiles(grid)


def test_an_empty_table_has_no_replay():
    with pytest.raises(InputError, match="at least one word"):
        replay_tiles(Grid("cat"))
