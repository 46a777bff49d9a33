"""The two test cells that the guide gives, run by the real nbgrader."""

import inspect
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.api import Gradebook

from tests.classroom.solutions import layer_bfs

GUIDE = (Path(__file__).parents[2] / "docs" / "homework.md").read_text(encoding="utf-8")
TESTS = dict(re.findall(r"(?ms)^```python (\w+)\.py\n(.*?)^```", GUIDE))
ANSWERS = {
    "right": f"import math\n{inspect.getsource(layer_bfs)}my_bfs = layer_bfs\n"
    "longest = lambda ws: max(map(len, ws))",
    "ours": "from boggle.graphs import bfs as my_bfs\nlongest = lambda ws: max(map(len, ws))",
    "wrong": "my_bfs = None\nlongest = lambda words: len(words[0])",
}


def cell(source, **nbgrader):
    plain = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return new_code_cell(source, metadata={"nbgrader": plain | nbgrader})


@pytest.mark.thorough
def test_nbgrader_gives_the_marks_of_our_checks(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # for alembic

    def nbgrader(command):
        subprocess.run([sys.executable, "-m", "nbgrader", command, "hw"], cwd=tmp_path, check=True)

    def write(notebook, folder):
        (tmp_path / folder).mkdir(parents=True)
        nbformat.write(notebook, tmp_path / folder / "hw.ipynb")

    cells = [cell("", grade_id="answer", solution=True)]
    cells += [
        cell(s, grade_id=name, grade=True, locked=True, points=3) for name, s in TESTS.items()
    ]
    kernel = {"name": "python3", "display_name": "Python", "language": "python"}
    write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), "source/hw")
    nbgrader("generate_assignment")
    for student, answer in ANSWERS.items():
        notebook = nbformat.read(tmp_path / "release/hw/hw.ipynb", 4)
        notebook.cells[0].source = answer
        write(notebook, f"submitted/{student}/hw")
    nbgrader("autograde")
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        marks = {s: [book.find_grade(t, "hw", "hw", s).score for t in TESTS] for s in ANSWERS}
    assert marks == {"right": [3, 3], "ours": [0, 3], "wrong": [0, 2]}
