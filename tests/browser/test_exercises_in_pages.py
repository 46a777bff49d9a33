"""A student does the exercises in a page, served under a sub-path by a host that knows little."""

import hashlib
import itertools
import json
import re
from urllib.parse import quote

import nbformat
import pytest
from playwright.sync_api import expect

from boggle.classroom.publishing.pyodide import CHECKSUMS
from tests.site_support import NAME, STORED_SITE, code, exercise, export, pyodide, serving, text

pytestmark = pytest.mark.filterwarnings("error::boggle.errors.InputWarning")
SEARCH = """from collections import deque
def search(graph, source):
    dist, prev, queue = {source: 0}, {source: None}, deque([source])
    while queue:
        u = queue.popleft()
        for v in graph[u]:
            if v not in dist:
                dist[v], prev[v] = dist[u] + 1, u
                queue.append(v)
    return dist, prev
ex.check(search)"""
DOUBLE = "def double(n):\n    return {}\nex2.check(double)"
CELLS = [
    text("# Homework </script>"),
    code("import numpy as np\nfrom boggle import solve\nbig = np.ones(9)\nboard = 'ca/ts'"),
    *exercise("ex1 = Exercise('Count', answer=4)", "n = ...\nex1.check(n)", "n = 4\nex1.check(n)"),
    *exercise(
        "ex2 = Exercise('Double', reference=lambda n: 2 * n, inputs=lambda _, size: size)",
        DOUBLE.format("..."),
        DOUBLE.format("n + n"),
    ),
    *exercise(
        "ex = Exercise('Search', judge=lambda code: check('bfs', code), points=3)",
        "def search(graph, source):\n    raise NotImplementedError\nex.check(search)",
        SEARCH,
    ),
]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    export(folder, *CELLS, student=True, pyodide=pyodide())
    with serving(folder) as (address, asked):
        yield folder, f"{address}site/{quote(NAME)}.html", asked


@pytest.fixture
def boxes(page, host):
    """The page stays open from test to test, since Python takes some seconds to start."""
    if page.url != host[1]:
        page.goto(host[1])
    yield page.locator(".exercise").all()
    assert page.blocked == page.errors == []


def run(box, source):
    box.locator("textarea").fill(source)
    box.get_by_role("button", name="Run").click()
    return box.locator(".results")


def test_the_checksums_are_those_of_the_pyodide_that_is_tested():
    found = {name: hashlib.sha256((pyodide() / name).read_bytes()) for name in CHECKSUMS}
    assert {name: checksum.hexdigest() for name, checksum in found.items()} == CHECKSUMS


def test_python_is_not_loaded_until_it_is_needed(page, host):
    host[2].clear()
    page.goto(host[1])
    page.locator("textarea").first.fill("n = 1")
    assert [path for path in host[2] if "python" in path] == []


def test_a_wrong_answer_and_then_a_right_one(boxes):
    expect(run(boxes[0], "n = 3\nex1.check(n)")).to_contain_text("Not yet")
    right = "n = len(solve(board, ['cat', 'cats', 'act', 'sat']).words)\nex1.check(n)"
    expect(run(boxes[0], right)).to_contain_text("Passed")
    expect(run(boxes[1], DOUBLE.format("n * n"))).to_contain_text("Not yet")
    expect(run(boxes[1], DOUBLE.format("n + n"))).to_contain_text("Passed")


def test_a_wrong_answer_gets_its_verdict_its_prints_and_a_player(boxes):
    results = run(boxes[1], DOUBLE.format("print('given', n) or n"))
    expect(results.locator(".verdicts")).to_contain_text("✗ Not yet")
    expect(results.locator(".printed")).to_contain_text("given 1")
    expect(results.locator(".output_error")).to_have_count(0)
    boxes[1].get_by_role("button", name="Step through").click()
    expect(boxes[1].locator(".boggle-player .source")).to_contain_text("or n")


def test_an_indented_paste_runs_as_in_jupyter(boxes):
    expect(run(boxes[0], "  n = 4\n  ex1.check(n)").locator(".verdicts")).to_contain_text("Passed")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("print('<b>hi</b>')\n1 / 0", "<b>hi</b>.*line 2.*ZeroDivisionError"),
        ("def f(:", "line 1.*SyntaxError"),
        ("big", "The page has no module numpy"),
        ("input()", "EOFError"),
        ("def f(): f()\nf()", "RecursionError"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_an_accident_is_explained(source, said, boxes):
    expect(run(boxes[0], source)).to_contain_text(re.compile(said, re.DOTALL))


@pytest.mark.parametrize("after", ["ex2.check(double)", "ex2.check(double)\ndone = True", ""])
def test_what_is_printed_and_the_verdict_are_both_shown(after, boxes):
    results = run(boxes[1], f"def double(n):\n    print('given', n)\n    return 2 * n\n{after}")
    expect(results).to_contain_text(re.compile("given 1.*Passed", re.DOTALL))


def test_a_pass_goes_when_the_answer_or_an_earlier_one_changes(boxes):
    reset = boxes[1].get_by_role("button", name="Reset").click
    edits = [lambda box=box: box.locator("textarea").press("Space") for box in boxes[:2]]
    for change in reset, *edits:
        expect(results := run(boxes[1], DOUBLE.format("n + n"))).to_contain_text("Passed")
        change()
        expect(results).to_be_empty()
    expect(run(boxes[1], DOUBLE.format("n"))).to_contain_text("Not yet")
    edits[1]()
    expect(results).to_contain_text("Not yet")


def test_a_run_leaves_nothing_behind_and_allows_no_more_than_jupyter(boxes):
    deep = "def f(n):\n    return f(n - 1) if n else 4\nn = f(5000)\nex1.check(n)"
    limit = "from sys import setrecursionlimit\nsetrecursionlimit(10000)\n"
    expect(run(boxes[0], limit + deep)).to_contain_text("Passed")
    expect(run(boxes[0], deep)).to_contain_text("RecursionError")
    node = "class Node:\n    def link(self, to: Node): ...\nex1.check(4)"
    expect(run(boxes[0], node)).to_contain_text("'Node' is not defined")
    expect(run(boxes[0], f"from __future__ import annotations\n{node}")).to_contain_text("Passed")


def test_a_student_steps_through_their_own_function(boxes):
    expect(run(boxes[2], SEARCH.replace("queue", "waiting"))).to_contain_text("Passed")
    boxes[2].get_by_role("button", name="Step through").click()
    player = boxes[2].locator(".boggle-player")
    player.get_by_label("Forward", exact=True).click()
    expect(player).to_have_attribute("data-step", "1")
    expect(player.locator(".source")).to_contain_text("waiting.popleft()")
    expect(player.locator("svg .vertex").first).to_be_visible()


def test_the_editor_indents(page, boxes):
    area = boxes[0].locator("textarea")
    area.fill("for n in [4]:")
    for key in ["Enter", "n", "Enter", "Backspace", "n", "Tab", "Shift+Enter"]:
        page.keyboard.press(key)
    expect(area).to_have_value("for n in [4]:\n    n\nn    ")
    expect(boxes[0].locator(".results")).to_contain_text("Passed")
    boxes[0].get_by_role("button", name="Reset").click()
    expect(area).to_have_value("n = ...\nex1.check(n)")


def test_an_endless_loop_is_stopped_and_the_next_answer_runs(page, boxes):
    page.clock.install()
    results = run(boxes[0], "import itertools\nsum(itertools.count())")
    expect(boxes[0].get_by_role("status")).to_have_text("Running…")
    page.clock.fast_forward(31_000)
    expect(results).to_contain_text("Stopped after 30 seconds")
    expect(run(boxes[0], "ex1.check(4)")).to_contain_text("Passed")
    run(boxes[0], "while True: pass")
    boxes[0].get_by_role("button", name="Stop").click()
    expect(results).to_have_text("Stopped.")


def test_answers_survive_a_reload_and_their_notebook_is_marked(
    page, boxes, host, command, tmp_path
):
    answers = ["n = 5  # é\nex1.check(n)", DOUBLE.format("2 * n"), SEARCH]
    for box, answer in zip(boxes, answers, strict=True):
        box.locator("textarea").fill(answer)
    page.reload()
    for box, answer in zip(boxes, answers, strict=True):
        expect(box.locator("textarea")).to_have_value(answer)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the notebook").click()
    download.value.save_as(tmp_path / "in/ada.ipynb")
    nbformat.validate(nbformat.read(tmp_path / "in/ada.ipynb", 4))
    assignment = host[0] / f"{NAME}.ipynb"
    [row] = command("grade", assignment, tmp_path / "in", "--out", tmp_path / "out", "--json").rows
    assert (row["score"], row["out_of"]) == (4, 5)


def keyless(name, number):
    return code(f"{name} = ...\ncheck_answer({name}, {number})", tag="exercise")


@pytest.fixture
def publish(browser, tmp_path):
    """Publishes cells again and again at one address, and gives the tab that shows them."""
    with serving(tmp_path) as (address, _), browser.new_context() as context:
        tab, visits = context.new_page(), itertools.count()

        def publish(*cells):
            opening = code("from boggle.classroom import check_answer")
            export(tmp_path, opening, *cells, student=True, pyodide=pyodide())
            tab.goto(f"{address}site/{quote(NAME)}.html?{next(visits)}")  # not the cached page
            return tab

        yield publish


def answers_in(tab):
    return [area.input_value() for area in tab.locator("textarea").all()]


def test_answers_stay_with_their_exercises_when_the_lesson_changes(publish):
    a, b, c = keyless("a", 1), keyless("b", 2), keyless("c", 3)
    tab = publish(text("A?"), a, text("B?"), b)
    for area, answer in zip(tab.locator("textarea").all(), ["first", "second"], strict=True):
        area.fill(answer)
    renewed = text("C?"), c, text("A?"), keyless("a", 1), text("B?"), b  # one cell has a new id
    assert answers_in(publish(*renewed)) == [c.source, "first", "second"]
    b.source += "  # mended"
    assert answers_in(publish(text("B, then?"), b, text("C?"), c)) == ["second", c.source]
    expect(tab.locator(".stray")).to_have_text("first")
    assert answers_in(publish(text("A?"), a)) == ["first"]


@pytest.mark.parametrize("inserted", [0, 1])
def test_the_answers_that_release_0_1_saved_are_taken_over(inserted, publish):
    saved = json.loads((STORED_SITE / "answers.json").read_text(encoding="utf-8"))
    count = exercise("ex1 = Exercise('Count', answer=4)", "n = ...\nex1.check(n)", "n = 4")
    cells = [keyless("a", 1), keyless("b", 2), code("# Say why.", tag="exercise")]
    new = [keyless("c", 3)] * inserted
    tab = publish(*count, *new, *cells)
    tab.evaluate("saved => Object.assign(localStorage, saved) && null", saved)
    first, a, b, why = saved.values()
    # The last has lost both its number and its starter, so nothing says where it belongs.
    moved = [first, *(cell.source for cell in new), a, b, "# Say why."]
    for _ in range(2):
        tab.reload()
        assert answers_in(tab) == (moved if inserted else [first, a, b, why])
        assert tab.locator(".stray").all_text_contents() == [why] * inserted


def test_a_page_without_its_python_says_why(page, host):
    page.goto((host[0] / f"site/{NAME}.html").as_uri())
    expect(run(page.locator(".exercise").first, "1")).to_contain_text("need a web server")
    wasm = host[0] / "site/python/pyodide.asm.wasm"
    away = wasm.rename(wasm.with_suffix(".away"))
    try:
        page.goto(host[1])
        expect(run(page.locator(".exercise").first, "1")).to_contain_text("wasm did not arrive")
    finally:
        away.rename(wasm)
