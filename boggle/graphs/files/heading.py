"""Tell the lines above the edges (titles, a header, algs4's counts) from the edges."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from boggle.graphs.columns import names_ends, names_weight
from boggle.graphs.files.weights import is_number

MAX_TITLE_LINES = 20

Row = tuple[int, list[str]]  # a line's number and its cells

_NOT_A_NAME = re.compile(r"nan|n/?a|#n/a|null|none|[-+]?inf(inity)?|\W*|\W*\d.*", re.IGNORECASE)


class Heading(NamedTuple):
    titles: list[Row]
    header: Row | None
    start: int  # how many rows come before the edges, or before algs4's counts


def is_count(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and len(cell) <= 30


def find_heading(rows: Sequence[Row]) -> Heading:
    """Read down from the top until a row is an edge, or should have been one."""
    titles: list[Row] = []
    table = [cells for _, cells in rows]
    for i, cells in enumerate(table[:MAX_TITLE_LINES]):
        below = table[i + 1 :]
        if _is_header(cells, below):
            return Heading(titles, rows[i], i + 1)
        if not _is_title(cells, below):
            break
        titles.append(rows[i])
    return Heading(titles, None, len(titles))


def _is_linked(cells: list[str], below: Sequence[list[str]]) -> bool:
    """Is either of the first two cells a vertex further down?"""
    ends = set(cells[:2]) - {""}
    return any(not ends.isdisjoint(row[:2]) for row in below if row != cells)


def _is_header(cells: list[str], below: Sequence[list[str]]) -> bool:
    if len(cells) < 2 or any(map(is_number, cells)):
        return False
    if below and (len(below[0]) < 2 or _is_heading_row(below[0], cells)):
        return False  # a title, such as `Roads from town to town`
    if len(cells) == 2:
        return names_ends(cells) and not _is_linked(cells, below)
    if len(cells) == 3 and _NOT_A_NAME.fullmatch(cells[2]):
        return False  # an edge with a bad weight
    if names_ends(cells) or any(map(names_weight, cells[2:])):
        return True
    # Unknown names, above a column of numbers.
    fits = bool(below) and len(below[0]) == len(cells) and any(map(is_number, below[0][2:]))
    return fits and not _is_linked(cells, below)


def _is_heading_row(cells: list[str], above: list[str]) -> bool:
    """Is this surely a header, whatever the row above it is?"""
    named = names_ends(cells) and all(len(cell) > 1 for cell in cells[:2] if cell)
    return named and cells != above and not any(map(is_number, cells)) and not names_ends(above[:2])


def _is_title(cells: list[str], below: Sequence[list[str]]) -> bool:
    if not below:
        return False
    if all(map(is_count, cells)):  # an edge or algs4's counts, unless it is one count alone
        return len(cells) == 1 and len(below[0]) > 1 and not _is_linked(cells, below)
    if len(cells) > 3:
        return not any(len(row) > 3 and row[2:] and is_number(row[-1]) for row in below[-3:]) or (
            len(cells) != len(below[-1]) and not _is_linked(cells, below)
        )
    if _is_linked(cells, below):
        return False
    if len(cells) == 1:
        return len(cells[0]) > 2  # a very short name is a vertex with no edges
    if _is_heading_row(below[0], cells) and _is_header(below[0], below[1:]):
        return True
    edges = [row for row in below[len(below) // 2 :] if len(row) > 1]
    if all(len(cell) <= 2 or is_number(cell) for cell in cells[:2]):
        return False
    if edges and all(is_count(cell) for row in edges for cell in row[:2]):
        return not any(map(is_count, cells[:2])) or all(len(row) != len(cells) for row in edges)
    if len(cells) == 3 and _NOT_A_NAME.fullmatch(cells[2]):
        return False
    return bool(edges) and all(len(row) != len(cells) for row in edges)
