"""A worksheet and its key, for a notebook and for the printer."""

from base64 import b64encode
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from html import escape
from itertools import count
from math import ceil
from numbers import Integral
from pathlib import Path
from typing import Any
from zlib import crc32

from boggle._system.atomic import write_atomically
from boggle.classroom.worksheets.puzzles import SPANNING, Puzzle, make_puzzle, own_puzzle
from boggle.classroom.worksheets.tasks import TASKS, Row, task_for
from boggle.errors import InputError
from boggle.graphs import as_graph, edge_list
from boggle.viz import Picture, draw_graph
from boggle.viz.outputs import Html

_TABLE = "border-collapse:collapse;width:100%;line-height:1.2"
_CELL = "border:1px solid #999;padding:0 .2em;text-align:center;background:none"
_ROOM = 24  # in em, for the table on a Letter page with margins of an inch
_SIZES = (1, 0.9, 0.8, 0.7)  # of the table's type, in em
_DOCUMENT = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<style>body {{ font: 11pt/1.4 sans-serif; max-width: 46em; margin: 1em auto }}
h3, p {{ margin: .6em 0 }} @media print {{ body {{ margin: 0 auto }} }}</style>
</head><body>{body}</body></html>
"""


@dataclass(frozen=True, repr=False)
class Worksheet:
    """In a notebook this shows the sheet, with the key folded below. Each also shows by itself."""

    name: str
    graph: Puzzle
    sheet: Html
    key: Html

    def save(self, folder: str | Path) -> list[Path]:
        """Write the sheet and the key as two web pages that need no other file.

        A file that differs is never replaced: the two then get a number after their name.
        """
        pages = {"": self.sheet, "-key": self.key}
        for copy in count(1):
            name = self.name if copy == 1 else f"{self.name}-copy-{copy}"
            files = {
                Path(folder, f"{name}{end}.html"): _document(name + end, page)
                for end, page in pages.items()
            }
            if all(path.read_bytes() == files[path] for path in files if path.exists()):
                break
        for path, data in files.items():
            write_atomically(path, data)
        return list(files)

    def __repr__(self) -> str:
        return self.sheet.text

    def _repr_html_(self) -> str:
        return f"{self.sheet.html}<details><summary>Answer key</summary>{self.key.html}</details>"


def worksheet(
    algorithm: str,
    seed: Any = 0,
    *,
    graph: Any = None,
    source: Hashable = None,
    pos: Mapping[Any, tuple[float, float]] | None = None,
) -> Worksheet:
    """A sheet for "bfs", "dijkstra", "prim" or "kruskal". One seed gives all four one graph.

    Or give a `graph` of your own, and if you like its `source` and the positions of its vertices.
    """
    if algorithm not in TASKS:
        raise InputError(f"there is no worksheet for {algorithm!r}: choose from {', '.join(TASKS)}")
    if graph is None and isinstance(seed, Collection) and not isinstance(seed, str):
        graph, seed = seed, 0
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise InputError(f"the seed must be a whole number, 0 or more, not {seed!r}")
    title, is_own = TASKS[algorithm].title, graph is not None
    if is_own:
        graph = as_graph(graph, directed=isinstance(graph, Mapping))  # a dict lists each way
        pos = pos or getattr(graph, "pos", None)
        pos = pos and {str(v): place for v, place in pos.items()}
        graph, order = own_puzzle(graph, algorithm)
        name = f"{algorithm}-{crc32(repr([graph, source]).encode()):08x}"
    else:
        (graph, pos), order = make_puzzle(int(seed)), "alphabetical"
        name, title = f"{algorithm}-{seed}", f"{title}, sheet {seed}"
        if source is not None:
            name, title = f"{name}-from-{source}", f"{title}, from {source}"
    start = next(iter(graph)) if source is None else str(source)
    if start not in graph:
        raise InputError(f"the source {source!r} is not a vertex of the graph")
    if algorithm == "bfs":
        graph = {u: dict.fromkeys(graph[u], 1) for u in graph}
    task = task_for(algorithm, graph, start)
    rows, tree = task.trace(graph, start)
    ties = task.ties if is_own or source else task.ties and "There are no ties."
    instructions = f"{task.instructions} {ties}".format(source=start, order=order).strip()

    # The first row is an example. Kruskal's sheet must not tell how many edges it considers.
    height = len(edge_list(graph)) if algorithm == "kruskal" else len(rows)
    blank = [rows[0]] + [dict.fromkeys(rows[0], "")] * (height - 1)
    ask, answer = "Mark the tree on the drawing.", "The tree is marked on the drawing."
    if algorithm in SPANNING:
        ask += " Its total weight is ________."
        answer += f" Its total weight is {sum(weight for _, _, weight in tree):.10g}."
    question = draw_graph(graph, pos=pos, weights=algorithm != "bfs")
    solution = draw_graph(graph, pos=pos, weights=algorithm != "bfs", edges=tree)
    sheet = _page(title, ["Name: " + "_" * 32, instructions], question, blank, ask)
    key = _page(f"{title}: answer key", [instructions], solution, rows, answer)
    return Worksheet(name, graph, sheet, key)


def _document(title: str, page: Html) -> bytes:
    return _DOCUMENT.format(title=title, body=page.html).encode()


def _page(title: str, opening: list[str], picture: Picture, rows: list[Row], closing: str) -> Html:
    table = [["Step", *rows[0]], *([str(n), *row.values()] for n, row in enumerate(rows, 1))]
    lines = [title, *opening, picture.text, *(" | ".join(row).rstrip(" |") for row in table)]
    share = 100 / len(table[0])
    columns = f'<col span="{len(table[0])}" style="width:{share:.1f}%">'
    if table[0][-1].endswith(("afterwards", "in the tree", "Improved")):  # such a list needs room
        columns = f'<col span="{len(rows[0])}"><col style="width:50%">'
    size = next((size for size in _SIZES if _height(table, size) <= _ROOM), _SIZES[-1])
    tall = 19 if _height(table, size) <= _ROOM else 16  # the drawing gives way to a long table
    html = [
        f'<div class="tex2jax_ignore mathjax_ignore"><h3>{escape(title)}</h3>',
        *(f"<p>{escape(paragraph)}</p>" for paragraph in opening),
        f'<p><img alt="{escape(picture.text)}" style="max-width:100%;max-height:{tall}em" '
        f'src="data:image/png;base64,{b64encode(picture.png).decode()}"></p>',
        f'<table style="{_TABLE};font-size:{size}em;max-width:{46 / size:.0f}em">{columns}',
        *(
            _table_row(row, "td" if n else "th", min(2.2, _ROOM / len(table)) / size)
            for n, row in enumerate(table)
        ),
        f'</table><p style="margin-top:1.2em">{escape(closing)}</p></div>',
    ]
    return Html("".join(html), "\n".join([*lines, closing]))


def _height(table: list[list[str]], size: float) -> float:
    """In em, if the longest text of each row has half of the page's width."""
    letters = 36 / size
    return sum(ceil(max(map(len, row)) / letters) * 1.2 * size + 0.1 for row in table)


def _table_row(cells: list[str], tag: str, height: float) -> str:
    inside = "".join(f'<{tag} style="{_CELL}">{escape(cell)}</{tag}>' for cell in cells)
    return f'<tr style="height:{height:.2f}em">{inside}</tr>'
