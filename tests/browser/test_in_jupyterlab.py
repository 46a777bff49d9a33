import nbformat
import pytest
from playwright.sync_api import expect

from boggle.graphs import bfs
from boggle.viz import step_through
from tests.browser.hard_to_fit import CASES, MEASURE, built


@pytest.fixture(scope="module")
def run(open_notebook):
    player = step_through(bfs, {"a": {"b": 1}, "b": {"a": 1}}, "a")
    output = nbformat.v4.new_output("display_data", {"text/html": player.html})
    heading = nbformat.v4.new_markdown_cell("# A heading, which ← would fold")
    return open_notebook(heading, nbformat.v4.new_code_cell("# stored", outputs=[output]))


def test_an_untrusted_notebook_shows_the_filmstrip(page, run):
    stored = page.locator(".jp-CodeCell", has_text="# stored")
    stills = stored.locator("img")
    expect(stills).to_have_count(1)
    expect(stills.first).to_be_visible()
    assert stills.first.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    assert "b is new. It was reached from a." in stills.get_attribute("alt")


PLAYERS = """
from boggle.graphs import as_graph, dijkstra
from boggle.viz import side_by_side, step_through

def countdown(n):
    while n:
        n -= 1  # step: tick

edges = [("s", "a", 9), ("s", "b", 1), ("b", "a", 1), ("s", "c", 5), ("a", "c", 1)]
side_by_side(
    step_through(dijkstra, as_graph(edges, directed=True), "s", only="settle relax stale"),
    step_through(countdown, 3, say={"tick": "{n} to go: $x$ <b>"}),
)
"""


def test_players_are_driven_by_buttons_slider_and_keys(page, run):
    players = run(PLAYERS).locator(".boggle-player")
    player, other = players.first, players.last
    sentence = player.locator(".sentence")
    expect(sentence).to_have_text("Call dijkstra(graph, 's').")
    expect(player.locator("img").first).to_be_hidden()

    player.get_by_label("Forward").click()
    expect(player.locator(".lit")).to_contain_text("done.add(u)")
    for key in "Right", "Right", "Right", "Left":
        page.keyboard.press(f"Arrow{key}")
    expect(sentence).to_have_text("b is now 1 away, by way of s.")
    expect(player.locator("svg .edge[data-look=current]")).to_have_count(1)
    expect(other).to_have_attribute("data-step", "0")

    player.get_by_role("slider").fill("6")
    expect(sentence).to_have_text("a is now 2 away, by way of b.")
    expect(player.locator("[data-name=heap] .entry")).to_have_text(["a: 2", "c: 5", "a: 9"])
    expect(player.locator(".entry[data-look=stale]")).to_have_text(["a: 9"])
    player.get_by_label("Back").click()
    expect(player.locator(".entry[data-look=stale]")).to_have_count(0)

    player.get_by_label("More").click()
    player.get_by_label("Speed").select_option("20")
    player.get_by_label("Play", exact=True).click()
    expect(player.locator(".label")).to_have_text("return")
    expect(player.locator(".table div").last).to_have_text("c3a✓")

    other.get_by_label("Forward").click()
    expect(other.locator(".sentence")).to_have_text("2 to go: $x$ <b>")
    expect(other.locator(".lit")).to_have_text("n -= 1")

    expect(player).to_have_css("background-color", "rgb(255, 255, 255)")
    page.evaluate(
        "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
    )
    expect(player).to_have_css("background-color", "rgb(17, 17, 17)")
    expect(sentence).to_have_css("color", "rgb(255, 255, 255)")
    assert page.blocked == []


def test_jupyterlab_gets_the_keys_that_a_player_does_not_use(page, run):
    notebook = "jupyterapp.shell.currentWidget"
    cell = run(PLAYERS)
    player = cell.locator(".boggle-player").first
    player.get_by_label("Forward").click()
    at = page.evaluate(f"{notebook}.content.activeCellIndex")
    for key, step in ("Home", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1):
        page.keyboard.press(key)
        expect(player).to_have_attribute("data-step", str(step))
    assert page.evaluate(f"{notebook}.content.activeCellIndex") == at

    page.evaluate(f"{notebook}.model.dirty = true")
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{notebook}.model.dirty", timeout=30_000)  # sooner than autosave
    count = f"{notebook}.content.widgets[{at}].model.executionCount"
    before = page.evaluate(count)
    player.locator(".story").click()
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{count} === {before + 1}")


def test_players_fit_the_notebook_on_a_projector(page, run, tmp_path):
    page.set_viewport_size({"width": 1280, "height": 720})
    room = page.locator(".jp-WindowedPanel-outer").last.evaluate("panel => panel.clientHeight")
    for case in CASES:
        (file := tmp_path / "player.html").write_text(built(case).html, encoding="utf-8")
        cell = run(f"from IPython.display import HTML\nHTML(filename={str(file)!r})")
        players = cell.locator(".boggle-player")
        expect(players.last).to_have_attribute("data-step", "0")
        players.first.evaluate("player => player.scrollIntoView()")
        for player in players.all():
            found = player.evaluate(MEASURE)
            assert found["faults"] == [], case
            assert found["least"] >= 12, case
            assert found["height"] <= room, case
        assert len({player.bounding_box()["y"] for player in players.all()}) == 1, case
    page.set_viewport_size({"width": 1400, "height": 1000})


GAME = """
from boggle.classroom import play

words = ["at", "cat", "cats", "dog", "quit", "sat", "taco"]
play("c a t/o s i/x y qu", words, seconds=600, seed=1)
"""


def test_a_game_is_played_by_typing_and_clicking(page, run):
    game = run(GAME).locator(".boggle-game")
    cells, message = game.locator(".cells button"), game.locator(".message")
    expect(cells).to_have_text(["?"] * 9)
    game.get_by_role("button", name="Start").click()
    expect(cells.first).to_have_text("c")
    expect(game.get_by_label("Your word")).to_be_focused()

    for word, answer in [
        ("Cat", "“cat” scores 1."),
        ("at", "“at” is too short: a word needs 3 letters."),
        ("cat", "“cat” was already found."),
        ("tis", "“tis” is not in this list."),
        ("dog", "“dog” is not on the board."),
    ]:
        page.keyboard.type(word)
        page.keyboard.press("Enter")
        expect(message).to_have_text(answer)

    for cell in 8, 5, 2:
        cells.nth(cell).click()
    expect(game.get_by_label("Your word")).to_have_value("quit")
    game.get_by_role("button", name="Enter").click()
    expect(message).to_have_text("“quit” scores 1.")
    expect(game.locator(".lit")).to_have_text(["t", "i", "qu"])
    expect(game.locator(".you .score")).to_have_text("2")
    expect(game.locator(".computer")).to_be_hidden()

    game.get_by_role("button", name="Finish").click()
    expect(game.locator(".computer .words button")).to_have_text(["cats", "taco", "sat"])
    game.get_by_role("button", name="taco").click()
    expect(game.locator(".lit")).to_have_text(["c", "a", "t", "o"])
    game.get_by_role("button", name="New board").click()
    expect(cells).to_have_count(16)


def test_the_timer_ends_the_game(run):
    code = 'from boggle.classroom import play\nplay("ca/ts", ["cat"], seconds=0.5)'
    game = run(code).locator(".boggle-game")
    game.get_by_role("button", name="Start").click()
    expect(game.locator(".message")).to_contain_text("You found 0 of 1 words.")
