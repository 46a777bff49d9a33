"""What the pages hold. Files and folders are in test_site_files.py, and decks in test_slides.py."""

import re
import warnings
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output, new_raw_cell

from boggle._system.paths import LESSONS
from boggle.errors import InputWarning
from tests.site_support import PIXEL, code, export, our_site, read, text

pytestmark = pytest.mark.filterwarnings("error::boggle.errors.InputWarning")


@pytest.fixture
def page_of(tmp_path):
    return lambda *cells, **options: read(export(tmp_path, *cells, **options))


@pytest.mark.thorough
def test_every_lesson_becomes_a_page_and_a_deck_that_need_no_network():
    folder, faults = our_site()
    names = [f"{path.stem}.html" for path in sorted(LESSONS.glob("*.ipynb"))]
    assert [link["href"] for link in read(folder / "index.html").select("h2 a")] == names
    pages = {}
    for path in folder.glob("*.html"):
        html = re.sub(r"(?s)<(script|pre)\b.*?</\1>", "", path.read_text(encoding="utf-8"))
        pages[path.name] = BeautifulSoup(html, "html.parser")
    assert len(pages) == 1 + 2 * len(names)
    for name, page in pages.items():
        assert len(page.find_all("h1")) == 1, name
        assert all(image.get("alt") for image in page.find_all("img")), name
        assert all(element["src"].startswith("data:") for element in page.find_all(src=True)), name
        for url in (urlsplit(link["href"]) for link in page.find_all("a", href=True)):
            if not url.scheme:
                target = pages[unquote(url.path) or name]
                assert not url.fragment or target.find(id=unquote(url.fragment)), (name, url)
    assert faults == []


def test_prose_has_formulas_anchors_and_links(page_of):
    page = page_of(text("# A *b* & c\n\n$x^2 < y$ [up](./my%20lesson%20é.ipynb#A-b-&-c)"))
    assert (page.h1["id"], page.title.text) == ("A-b-&-c", "A b & c")
    assert page.select_one("math msup").text == "x2"
    assert unquote(page.main.a["href"]) == "my lesson é.html#A-b-&-c"


@pytest.mark.parametrize(
    ("formula", "rows"),
    [
        (r"$$\begin{aligned} a &= b \\ c &< d \end{aligned}$$", [["a", "=b"], ["c", "<d"]]),
        (r"\begin{align} a &= b \nonumber \\ c &= d \end{align}", [["a", "=b"], ["c", "=d"]]),
        (r"$\begin{cases} 1 & \text{a<b} \\ 2 & x>0 \end{cases}$", [["1", "a<b"], ["2", "x>0"]]),
    ],
)
def test_the_columns_of_a_formula_line_up(formula, rows, page_of):
    found = page_of(text(formula)).select("mtr")
    assert [[column.text for column in row.select("mtd")] for row in found] == rows


@pytest.mark.parametrize(
    ("formula", "spaced"),
    [(r"V \log V", "V log V"), (r"O(\log(n))", "O(log(n))"), (r"(a)\log_2 n", "(a) log2 n")],
)
def test_a_function_has_spaces_where_tex_puts_them(formula, spaced, page_of):
    math = page_of(text(f"${formula}$")).math
    for space in math.select("mspace"):
        space.string = " "
    assert math.text == spaced


def test_an_escaped_dollar_is_a_dollar(page_of):
    page = page_of(text(r"\$1, \\$2 and \\$3, `\$4`, $\$5$, $6\$$"))
    assert page.main.p.text == r"$1, $2 and $3, \$4, $5, 6$"
    assert [math.text for math in page.select("math")] == ["$5", "6$"]


@pytest.mark.parametrize("formula", ["x^", r"\mine{x}"])
def test_a_formula_that_cannot_be_set_is_shown_as_typed(formula, page_of):
    with pytest.warns(InputWarning, match="as typed"):
        assert page_of(text(f"${formula}$")).main.code.text == formula


def test_text_stays_text(page_of):
    odd = "<script>$x$ {{ x }}</script>"
    outputs = [
        new_output("stream", text=f"10%\r{odd}"),
        new_output("display_data", {"text/plain": odd}),
        new_output("error", ename="KeyError", evalue=odd, traceback=[]),
    ]
    page = page_of(text(f"# `{odd}`"), code(f"'{odd}'", *outputs), new_raw_cell(odd))
    assert not page.select("script, math")
    assert page.title.text == odd
    shown = [pre.text.strip() for pre in page.select("pre")]
    assert shown == [f"'{odd}'", odd, odd, f"KeyError: {odd}", odd]


def test_an_open_tag_does_not_swallow_later_cells(page_of):
    page = page_of(text("<div hidden>"), code("1", {"text/html": "</main><b>"}), text("# After"))
    assert page.h1.parent.name == "main"


@pytest.mark.parametrize("kind", ["image/png", "image/jpeg", "image/gif"])
def test_a_picture_has_its_text_as_its_description(kind, page_of):
    picture = page_of(code("1", {kind: PIXEL, "text/plain": 'A "<b>" board'})).img
    assert (picture["src"], picture["alt"]) == (f"data:{kind};base64,{PIXEL}", 'A "<b>" board')


def test_coloured_output_keeps_its_colour(page_of):
    page = page_of(code("1", new_output("stream", text="\x1b[31mred\x1b[0m plain")))
    assert page.select_one(".ansi-red-fg").text == "red"
    assert ".ansi-red-fg" in page.style.text
    assert "\x1b" not in page.text


def test_a_folded_cell_leaves_its_output(page_of):
    page = page_of(code("tidy()", {"text/markdown": "It **holds**."}, folded=True))
    assert "tidy" in page.select_one("details:not([open])").text
    assert page.select_one(".claim").find_parent("details") is None


def test_an_exercise_keeps_its_outputs(page_of):
    outputs = {"image/png": PIXEL, "text/plain": "A maze"}, {"text/plain": "Not attempted. Run it."}
    exercise = page_of(code("x = ...", *outputs, tag="exercise")).select_one(".exercise")
    assert exercise.img["alt"] == "A maze"
    assert "Not attempted" not in exercise.text


def test_solutions_are_folded_and_students_get_none(page_of, tmp_path):
    (tmp_path / "answers.pdf").write_text("secret")
    cells = [
        code("x = ...", tag="exercise"),
        code("x = 'secret'", {"text/plain": "secret"}, tag="solution"),
        text("The [secret](answers.pdf)", tag="solution"),
    ]
    assert "secret" in page_of(*cells).select_one("details:not([open])").text
    page_of(*cells, student=True)
    assert [p for p in (tmp_path / "site").iterdir() if b"secret" in p.read_bytes()] == []


def test_what_a_page_cannot_show_is_named(page_of):
    plot = {"application/vnd.plotly.v1+json": {}, "text/plain": "Figure()"}
    cells = [text("![](https://example.com/a.png)"), new_code_cell("step()"), code("plot", plot)]
    with warnings.catch_warnings(record=True, action="always") as caught:
        page = page_of(*cells)
    said = "\n".join(str(warning.message) for warning in caught)
    assert "my lesson é.ipynb: cells that were not run have no output: 2." in said
    assert "vnd.plotly.v1+json needs Jupyter" in said
    assert "a.png is shown only to a reader who is online" in said
    assert "This cell was not run" in page.text
    assert "Figure()" in page.text
