"""Saved players on a projector, on a phone, and under a lecturer's clicker."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from boggle.graphs import as_graph, dijkstra
from boggle.viz import step_through
from tests.browser import hard_to_fit
from tests.browser.hard_to_fit import CASES, MEASURE
from tests.viz import textbook

ROADS = as_graph([("s", "a", 9), ("s", "b", 1), ("b", "a", 1), ("s", "c", 5), ("a", "c", 1)])


@pytest.fixture
def show(page, tmp_path):
    def show(output, width=1280, height=720):
        output.save(tmp_path / "player.html")
        page.set_viewport_size({"width": width, "height": height})
        page.goto((tmp_path / "player.html").as_uri())
        player = page.locator(".boggle-player").first
        expect(player).to_have_attribute("data-step", "0")
        player.focus()
        return player

    yield show
    assert page.blocked == page.errors == []


def assert_legible(page, height):
    for player in page.locator(".boggle-player").all():
        found = player.evaluate(MEASURE)
        assert found["faults"] == []
        assert found["least"] >= 12
        assert found["height"] <= height


@pytest.mark.parametrize("case", CASES)
def test_a_player_fits_a_projector(page, show, case):
    show(hard_to_fit.built(case))
    assert_legible(page, 720)
    assert page.evaluate("document.documentElement.scrollHeight") <= 720


def test_the_table_of_towns_is_on_the_screen_and_the_player_is_small(show):
    output = hard_to_fit.built(hard_to_fit.towns)
    expect(show(output).locator(".table b").last).to_be_in_viewport(ratio=1)
    assert len(output.html) < 250_000


def test_a_player_suits_a_dark_phone(page, show):
    page.emulate_media(color_scheme="dark")
    player = show(step_through(*textbook.examples()["tree"]), 390, 844)
    assert_legible(page, 844)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(player).to_have_css("background-color", "rgb(18, 18, 18)")
    expect(player.locator(".sentence")).to_have_css("color", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="light")


def test_a_map_fills_the_screen_names_the_current_station_and_zooms(page, show):
    output = hard_to_fit.built(hard_to_fit.stations)
    player = show(output)
    player.get_by_role("slider").fill("150")
    (current,) = (
        key[1]
        for key, look in output.steps[150].state.items()
        if look == "current" and key[0] == "vertex"
    )
    tag = player.locator(".tag:not([data-look=absent])", has_text=current)
    assert player.locator(".picture svg").bounding_box()["height"] > 550
    expect(tag).to_be_in_viewport(ratio=1)
    expect(player.locator(".spare.shown")).to_have_count(0)
    height = tag.bounding_box()["height"]
    for _ in range(3):
        page.keyboard.press("+")
    assert player.locator(".spare.shown").count() > 200
    expect(tag).to_be_in_viewport(ratio=0.9)
    assert tag.bounding_box()["height"] == pytest.approx(height, abs=2)


def test_a_clicker_steps_and_hands_over_to_the_page_at_the_end(page, show):
    player = show(step_through(dijkstra, ROADS, "s"))
    page.evaluate("keys = []; addEventListener('keydown', (event) => keys.push(event.key))")
    for key in "PageDown", "PageDown", "PageDown", "PageUp":
        page.keyboard.press(key)
    expect(player).to_have_attribute("data-step", "2")
    for key in "End", "PageDown":
        page.keyboard.press(key)
    assert page.evaluate("keys") == ["PageDown"]
    assert player.evaluate("p => [p.atEnd, p.forward(), p.back()]") == [True, False, True]


def test_one_key_goes_to_the_next_change_in_the_picture(page, show):
    output = step_through(*textbook.examples()["binary"])
    player, (drawing,) = show(output), output.drawings
    changes = [i for i in range(1, len(output.steps)) if drawing.at(i) != drawing.at(i - 1)]
    assert 3 < len(changes) < len(output.steps) - 3
    for step in changes:
        page.keyboard.press("n")
        expect(player).to_have_attribute("data-step", str(step))


def test_the_lit_edge_is_painted_over_every_other(show):
    player = show(hard_to_fit.built(hard_to_fit.complete))
    on_top = """(p) => [...Array(p.last).keys()].flatMap((step) => {
        p.show(step);
        return p.all("svg .edge[data-look=current]").map((edge) => !edge.nextSibling);
    })"""
    assert set(player.evaluate(on_top)) == {True}


def test_the_class_predicts_each_vertex_that_leaves_the_heap(page, show):
    player = show(step_through(dijkstra, ROADS, "s"))
    label, sentence = player.locator(".label"), player.locator(".sentence")
    page.keyboard.press("p")
    for right in "sbac":
        while label.text_content() != "predict":
            assert not player.evaluate("p => p.atEnd")
            page.keyboard.press("PageDown")
        expect(sentence).to_have_text("Which vertex leaves heap next? Click it.")
        wrong = "a" if right == "c" else "c"
        player.locator("svg .vertex", has_text=wrong).click()
        expect(sentence).to_contain_text(f"Not {wrong}.")
        player.locator("svg .vertex", has_text=right).click()
        expect(label).to_have_text("right")
        expect(player.locator("svg .vertex[data-look=current]")).to_have_text(right)


def test_no_step_of_predict_mode_lists_the_answer_first_and_a_tie_is_right(page, show):
    graph = as_graph([("s", "a", 5), ("s", "b", 2), ("s", "c", 2)])
    player = show(step_through(dijkstra, graph, "s"))
    entries = player.locator("[data-name=heap] .entry")
    answer = player.evaluate("p => +Object.keys(p.recording.questions)[1]")
    player.get_by_role("slider").fill(str(answer - 1))
    expect(entries).to_have_text(["b: 2", "c: 2", "a: 5"])
    page.keyboard.press("p")
    expect(entries).to_have_text(["a: 5", "b: 2", "c: 2"])
    expect(player.get_by_text("least first")).to_be_hidden()
    page.keyboard.press("PageDown")
    player.locator("svg .vertex", has_text="c").click()
    expect(player.locator(".label")).to_have_text("right")
    expect(player.locator(".sentence")).to_have_text("c ties with b, which this run takes.")


def test_the_page_saves_a_step_and_itself(page, show, tmp_path):
    player = show(step_through(dijkstra, ROADS, "s"))
    player.get_by_role("slider").fill("3")
    for name, entry in ("step.png", "as an image"), ("copy.html", "as a page"):
        player.get_by_label("More").click()
        with page.expect_download() as download:
            player.get_by_text(entry).click()
        download.value.save_as(tmp_path / name)
    image = Image.open(tmp_path / "step.png").convert("RGB")
    assert (230, 159, 0) in {colour for _, colour in image.getcolors(2**24)}  # the lit edge
    page.goto((tmp_path / "copy.html").as_uri())
    player.get_by_label("Last step").click()
    expect(player.locator(".label")).to_have_text("return")
