"""Keys that 5b29472 sealed still open, and the copies that hold them are still marked."""

import io
import pickle
from pathlib import Path

import nbformat
from matplotlib.figure import Figure
from PIL import Image

from boggle import Board
from boggle.classroom.grading.marking import Assignment
from boggle.classroom.grading.processes import Limits
from boggle.classroom.keys.sealing import Opener
from boggle.classroom.notebooks.assignment import cells_of
from boggle.running.cells import run_source
from boggle.viz import figure
from boggle.viz.boards import lay_tiles
from tests.classroom.homework import EXERCISES, POINTS, homework

HERE = Path(__file__).parent


def solved_copy():
    notebook = nbformat.read(HERE / "student_copy.json", 4)
    exercises = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]
    for cell, (_, _, solution) in zip(exercises, EXERCISES.values(), strict=True):
        cell.source = solution
    return notebook


def test_a_released_copy_checks_its_answers():
    scope = {"__name__": "__main__"}
    results = [run_source(cell.code, scope) for cell in cells_of(solved_copy())]
    assert [result.verdict for result in results if result is not None] == ["Passed"] * 5
    assert "counted twice" in repr(scope["ex1"].check(1560))


def test_a_released_copy_is_marked(tmp_path):
    nbformat.write(homework(), tmp_path / "hw.ipynb")
    marks = Assignment(tmp_path / "hw.ipynb", Limits()).mark(cells_of(solved_copy()), {})
    assert [mark.score for mark in marks] == POINTS


def test_all_that_a_released_key_can_name_is_found():
    """The list has what every lesson's keys name, and each function and class in the manual."""
    for line in (HERE / "pickled_names.txt").read_text("utf-8").split():
        module, name = line.split(":")
        data = pickle.GLOBAL + f"{module}\n{name}\n".encode() + pickle.STOP
        assert Opener(io.BytesIO(data), []).load().__qualname__ == name


def test_a_released_copy_of_lesson_24_can_colour_its_tiles():
    ax = Figure(figsize=(2, 2)).add_axes((0, 0, 1, 1))
    for cell, tile in lay_tiles(Board.parse("ab/cd"), ax).items():
        tile.set_facecolor("blue" if cell == 1 else "white")
    image = Image.open(io.BytesIO(figure(ax, "").png)).convert("RGB").resize((100, 100))
    corners = [image.getpixel((x, y)) for y in (14, 86) for x in (14, 86)]
    assert [red < 100 for red, _, _ in corners] == [False, True, False, False]
