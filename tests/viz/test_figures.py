import subprocess
import sys

import matplotlib.pyplot as plt
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from boggle import InputError, viz
from boggle.lexicons import LEXICONS
from boggle.players import PLAYERS
from boggle.viz import colour, figure, palette, show_source, table
from boggle.viz.tables import format_number

PLOTS = {
    "line": lambda data: sns.lineplot(data, x="size", y="seconds"),
    "bar": lambda data: sns.barplot(data, x="size", y="seconds"),
    "sideways bar": lambda data: sns.barplot(data, y="size", x="seconds", orient="y"),
    "scatter": lambda data: sns.scatterplot(data, x="size", y="seconds"),
    "histogram": lambda data: sns.histplot(data, x="seconds", bins=20),
    "step histogram": lambda data: sns.histplot(data, x="seconds", bins=20, element="step"),
    "heat map": lambda data: sns.heatmap(data),
}


@pytest.mark.parametrize("kind", PLOTS)
def test_changing_one_value_changes_the_text(kind):
    data = pd.DataFrame({"size": range(20), "seconds": [1.0 * n for n in range(20)]})
    before = figure(PLOTS[kind](data), "Caption.")
    assert figure(PLOTS[kind](data), "Caption.").text == before.text
    data.loc[7, "seconds"] = 11
    assert figure(PLOTS[kind](data), "Caption.").text != before.text
    assert before.png.startswith(b"\x89PNG")
    assert not plt.get_fignums()


def test_the_text_names_each_series_and_its_values():
    data = pd.DataFrame({"who": ["trie", "linear"] * 2, "n": [1, 1, 2, 2], "s": [1, 2, 3, 4000]})
    ax = sns.lineplot(data, x="n", y="s", hue="who", marker="o", errorbar=None)
    assert figure(ax, "Caption.").text.splitlines() == [
        "Caption.",
        "s against n",
        "  trie line: 1 → 1; 2 → 3",
        "  linear line: 1 → 2; 2 → 4,000",
    ]


@pytest.mark.parametrize(
    "peers",
    [
        ["networkx", "networkx, dist only", "scipy"],
        ["networkx prim", "networkx kruskal", "scipy"],
        ["marisa-trie", "pygtrie"],
        ["norvig", "hybrid-boggle"],
    ],
)
def test_other_peoples_programs_are_different_shades_of_grey(peers):
    shades = {to_rgb(shade) for shade in palette(peers).values()}
    assert len(shades) == len(peers)
    assert all(red == green == blue for red, green, blue in shades)


@pytest.mark.parametrize("rivals", [[*LEXICONS, "marisa-trie", "pygtrie"], list(PLAYERS)])
def test_rivals_keep_their_own_colours_and_a_newcomer_gets_another(rivals):
    colours = palette(["mine", *rivals])
    assert len(set(colours.values())) == len(rivals) + 1
    assert all(colours[name] == colour(name) for name in rivals)


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.012345, "0.0123"), (1234.56, "1,235"), (2.0, "2"), (float("nan"), "–"), (-1.5, "-1.50")],
)
def test_numbers(value, text):
    assert format_number(value) == text


def test_text_in_a_table_stays_text():
    shown = table(pd.DataFrame({"<b>": ["<script>"], "n": [12029640]}))
    assert shown.text == "<b> | n\n<script> | 12,029,640"
    assert "<script>" not in shown.html
    assert "<b>" not in shown.html


def test_a_listing_is_the_real_source():
    assert show_source(colour).text.startswith("def colour(name: str)")


def test_new_contenders_get_different_colours_and_keep_them():
    first = palette(["by hand", "by machine", "trie"])
    later = palette(["by luck", "by machine", "by hand"])
    assert len(set(first.values())) == len(set(later.values())) == 3
    assert all(first[name] == later[name] == colour(name) for name in ("by hand", "by machine"))
    assert colour("one more") != colour("and another")


@pytest.mark.parametrize(
    "source",
    [
        "class Bag:\n    size = 0\n\n    @property\n    def twice(self):\n        return 2",
        "@dataclass\nclass Bag:\n    size: int",
    ],
)
def test_a_class_from_a_cell_is_listed(source):
    cell = f"x = 1\n{source}\ny = 2"
    script = f"""
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
shell = InteractiveShell.instance(config=Config(HistoryManager={{"enabled": False}}))
shell.run_cell("from dataclasses import dataclass\\nclass Bag:\\n    old = True")
shell.run_cell({cell!r})
shell.run_cell("from boggle.viz import show_source\\nprint(show_source(Bag))")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == source


def test_what_has_no_source_says_so():
    with pytest.raises(InputError, match="source of 'len' cannot be read"):
        show_source(len)


DRAWS = [
    lambda: figure(plt.subplots()[1], "Empty."),
    lambda: viz.draw_board("ab/cd", [0, 1]),
    lambda: viz.draw_graph([(1, 2)]),
    lambda: viz.draw_trie(["at"]),
    lambda: viz.draw_lexicon(LEXICONS["linear"](["at"])),
    lambda: viz.draw_maze([((0, 0), (0, 1))], [(0, 0), (0, 1)]),
    lambda: viz.draw_tiles(["at"]),
]


@pytest.mark.parametrize("draw", DRAWS)
def test_any_picture_is_saved_as_its_name_ends(draw, tmp_path):
    picture = draw()
    for name, start in ("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF"):
        picture.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert b"<image" not in (tmp_path / "a.SVG").read_bytes()
    with pytest.raises(InputError, match=r"end its name with \.png or \.svg or \.pdf"):
        picture.save(tmp_path / "a.doc")
    assert not (tmp_path / "a.doc").exists()


@pytest.mark.parametrize("draw", DRAWS)
def test_a_picture_is_rendered_only_when_it_is_wanted_and_only_once(draw, monkeypatch):
    rendered, render = [], Figure.draw
    monkeypatch.setattr(Figure, "draw", lambda *args: rendered.append(render(*args)))
    picture = draw()
    assert not rendered and not plt.get_fignums()
    png, _ = picture._repr_png_()
    assert rendered
    rendered.clear()
    assert picture.png == png and picture.text and not rendered


def test_a_picture_keeps_the_style_in_which_it_was_made():
    with plt.rc_context({"font.sans-serif": ["DejaVu Serif"]}):
        late, early = figure(plt.subplots()[1], "Late."), figure(plt.subplots()[1], "Early.").png
    assert late.png == early != figure(plt.subplots()[1], "Plain.").png
