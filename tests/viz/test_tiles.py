import pytest

from boggle.bananagrams import DOWN, Grid, Move
from boggle.errors import InputError
from boggle.viz import draw_tiles, replay_tiles
from boggle.viz.tiles import MAX_DRAWN_TILES
from tests.viz.drawn import Drawn

GRID = Grid("catotq").play(Move("cat")).play(Move("cot", step=DOWN))


def test_a_picture_says_what_it_shows():
    picture = draw_tiles(GRID, title="$x")
    assert picture.png.startswith(b"\x89PNG")
    assert picture.text == "$x: 5 tiles laid out, and q left over.\ncat\no..\nt.."


def test_each_tile_is_drawn_in_its_place():
    drawn = Drawn(draw_tiles, GRID)
    faces = drawn.shapes("face")
    letters = {face.centre / faces[1].centre: face.text for face in faces}
    assert letters == {0: "C", 1: "A", 2: "T", 1j: "O", 2j: "T", 4j: "Q"}
    assert list(map(drawn.look, drawn.shapes("vertex"))) == ["plain"] * 5 + ["tried"]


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


def test_too_long_a_replay_is_refused_at_once(monkeypatch):
    monkeypatch.setattr("boggle.viz.tiles.MAX_DRAWN_TILES", 4)
    with pytest.raises(InputError, match="1 to 4 tiles, not 5"):
        replay_tiles(GRID)
