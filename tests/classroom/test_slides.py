"""Which cell goes on which slide. tests/browser/test_decks.py looks at the result."""

import pytest

from boggle.classroom import Feedback
from boggle.errors import InputWarning
from tests.site_support import code, export, read, text

TALK = "talk " * 50


@pytest.fixture
def deck_of(tmp_path):
    """Each slide as its blocks, with + before one that waits for a click, and then its notes."""

    def deck_of(*cells):
        deck = read(export(tmp_path, *cells).with_suffix(".slides.html"))
        return [
            ["+" * ("pause" in b["class"]) + b.text.strip() for b in slide.select(".block")]
            + [f"({note.text.strip()})" for note in slide.select("aside > *")]
            for slide in deck.select(".slide")
        ]

    return deck_of


def test_a_deck_follows_the_metadata(deck_of):
    assert deck_of(
        text("# Title", slide="slide"),
        text("same", slide="-"),
        text("aside", slide="notes"),
        text("unmarked"),
        text("later", slide="fragment"),
        code("setup", slide="skip"),
        code("plot", {"text/plain": "picture"}, slide="subslide", folded=True),
        code("x", tag="exercise", slide="slide"),
        code("y", {"text/html": Feedback("Passed")._repr_html_()}, tag="solution", folded=True),
    ) == [["Title", "same", "unmarked", "+later", "(aside)"], ["picture"], ["x", "+y"]]


def test_without_metadata_headings_and_outputs_divide_the_slides(deck_of):
    assert deck_of(
        text("# Title\n\nWhy?", slide=""),  # as JupyterLab marks a cell that has no type
        text("Not this", slide="skip"),
        code("import math"),
        text(f"## Part\n\nShort.\n\n{TALK}"),
        code("1 + 1", {"text/plain": "2"}),
        text(TALK),
        code("2 + 2", {"text/plain": "4"}),
    ) == [
        ["Title", "Why?"],
        ["Part", "Short.", "1 + 1", "2", f"({TALK.strip()})", f"({TALK.strip()})"],
        ["2 + 2", "4"],
    ]


def test_long_code_is_cut_between_functions_and_loses_no_line(deck_of):
    functions = [f"def f{n}():\n    '''a\n" + "    b\n" * 14 + "    '''" for n in range(3)]
    assert deck_of(code("\n\n\n".join(functions))) == [functions]


def test_a_long_table_says_how_many_rows_it_leaves_to_the_page(deck_of):
    table = {"text/html": f"<table><tbody>{'<tr><td>x</td></tr>' * 20}</tbody></table>"}
    assert deck_of(code("t", table, folded=True)) == [["The page has 6 more rows." + "x" * 14]]


def test_a_figure_is_shown_again_without_its_prose_or_code(deck_of):
    deck = deck_of(
        text("Prose\n\n|table|\n|-|", slide="slide", tag="figure:table"),
        code("code", {"text/plain": "output"}, slide="skip", tag="figure:output"),
        text("One?", slide="slide", tag="beside:table"),
        text("Two?", slide="slide", tag="beside:output"),
    )
    assert deck[1:] == [["One?", "table"], ["Two?", "output"]]


def test_a_figure_that_is_not_published_is_named(tmp_path):
    cells = code("1", {"text/plain": "secret"}, tag="solution figure:a"), text("?", tag="beside:a")
    with pytest.warns(InputWarning, match="has the tag figure:a"):
        page = export(tmp_path, *cells, student=True)
    assert "secret" not in read(page.with_suffix(".slides.html")).text
