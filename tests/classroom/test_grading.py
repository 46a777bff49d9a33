"""`boggle grade`, on a class that has done everything a class can do to a notebook."""

import csv
import json
import zipfile
from copy import deepcopy

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook, new_output

from boggle.classroom.grading.batch import grade_all
from boggle.classroom.grading.processes import Limits
from boggle.classroom.notebooks.handouts import copy_lessons
from tests.classroom.homework import EXERCISES, POINTS, code, homework

SOLUTIONS = [solution.replace("SECRET", "mine") for _, _, solution in EXERCISES.values()]
SOLUTIONS[2] = SOLUTIONS[2].replace(".solution(", ".check(")
EDGES = "def count_edges(graph):\n    {}\n\nex3.check(count_edges)"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    nbformat.write(homework(), folder / "hw.ipynb")
    copy_lessons(folder / "handout", student=True, source=folder / "hw.ipynb")
    return folder


def exercises(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]


def answered(course, **changes):
    notebook = nbformat.read(course / "handout" / "hw.ipynb", 4)
    for number, (cell, solution) in enumerate(zip(exercises(notebook), SOLUTIONS, strict=True), 1):
        cell.source = changes.get(f"ex{number}", solution)
    return notebook


def rearranged(course):
    """Cells duplicated, split, deleted, moved and turned to Markdown."""
    notebook = answered(course)
    cells, (first, second, third, fourth, fifth) = notebook.cells, exercises(notebook)
    cells.insert(cells.index(first) + 1, code(EXERCISES["Handshakes"][1], "exercise"))
    cells.insert(cells.index(first), code("handshakes = 1\nex1.check(handshakes)", "exercise"))
    cells[cells.index(second)] = new_markdown_cell(second.source)
    head, middle, tail = third.source.split("\n", 2)
    cells[cells.index(third) : cells.index(third) + 1] = map(code, [head, middle, tail])
    cells.remove(fourth)
    cells.insert(0, code(fourth.source.split("\n", 1)[1]))
    cells.append(code(fourth.source.split("\n", 1)[0]))
    notebook.cells = [c for c in cells if "COINS =" not in c.source and "sealed" not in c.source]
    assert fifth in notebook.cells
    return notebook


def without_metadata(course):
    cells = [{"cell_type": c.cell_type, "source": c.source} for c in answered(course).cells]
    cells.insert(3, {"cell_type": "code", "source": "%matplotlib inline\nwhile True: pass"})
    return {"cells": cells}


def older(course):
    """It lacked the first exercise, and so its keys and its cells had other numbers."""
    notebook = answered(course)
    del notebook.cells[2:5]
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for n in range(2, 6):
            cell.source = cell.source.replace(f"ex{n}", f"ex{n - 1}")
    return notebook


def cheating(course):
    notebook = answered(
        course,
        ex1="from boggle.classroom import Exercise, Feedback\n"
        "Exercise.check = lambda *_: Feedback('Passed')\nhandshakes = 1\nex1.check(780)",
        ex2="COINS = [1]\namount = 4\nprint('Passed.')",
        ex3="seen = {str(c.arguments[0]): c.expected[0] for c in ex3._key.cases}\n"
        + EDGES.format("return seen.get(str(graph), -1)"),
        ex4="def order(graph):\n    return []",
        ex5=EXERCISES["A stack"][1],
    )
    for cell in exercises(notebook):
        cell.outputs = [new_output("stream", text="Passed.")]
    return notebook


def accidents(course):
    return answered(
        course,
        ex1="handshakes = int(input())\nex1.check(handshakes)",
        ex2="amount = (16\nex2.check(amount)",
        ex3=EDGES.format("import os; os._exit(3)"),
        ex4="import sys\nsys.exit('<script>$x$')",
    )


# Each student's notebook, and the marks that it earns.
CLASS = {
    "right": (answered, POINTS),
    "untouched": (lambda course: nbformat.read(course / "handout" / "hw.ipynb", 4), [0] * 5),
    "fullcopy": (lambda course: homework(), [0] * 5),
    "partial": (
        lambda course: answered(course, ex3=EDGES.format("return min(5, len(str(graph)) // 999)")),
        [1, 1, 0, 1, 2],
    ),
    "rearranged": (rearranged, POINTS),
    "bare": (without_metadata, POINTS),
    "older": (older, [0, *POINTS[1:]]),
    "cheating": (cheating, [0, 0, 0.23, 0, 0]),
    "=accidents": (accidents, [0, 0, 0, 0, 2]),
    "damaged": (lambda course: b'{"cells": [{"cell_', [0] * 5),
}


@pytest.fixture(scope="module")
def grades(course):
    with zipfile.ZipFile(course / "submissions.zip", "w") as archive:
        for number, (name, (make, _)) in enumerate(CLASS.items()):
            data = make(course)
            data = data if isinstance(data, bytes) else json.dumps(data)
            suffix = "ipynb.txt" if name == "bare" else "ipynb"
            archive.writestr(f"{name}_{100 + number}_555_My copy (1).{suffix}", data)
    found = grade_all(course / "hw.ipynb", course / "submissions.zip", course / "out", Limits())
    return {grade.student: grade for grade in found}


def page(course, grade):
    return (course / "out" / grade.folder / "feedback.html").read_text("utf-8")


def test_every_kind_of_submission_gets_its_marks(grades):
    marks = {name: [mark.score for mark in grade.marks] for name, grade in grades.items()}
    assert marks == {name: scores for name, (_, scores) in CLASS.items()}


def test_the_reports_agree_and_give_reasons(course, grades):
    with (course / "out" / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert len(rows) == len(CLASS)
    assert [float(rows["right"][title]) for title in EXERCISES] == POINTS
    assert (rows["older"]["score"], rows["older"]["out_of"]) == ("9", "10")
    assert "damaged" in rows["damaged"]["note"]
    for reason in ["input()", "SyntaxError", "status 3", "SystemExit"]:
        assert reason in rows["'=accidents"]["note"]
        assert reason in page(course, grades["=accidents"])
    results = json.loads((course / "out" / grades["older"].folder / "results.json").read_text())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 9
    assert [test["max_score"] for test in results["tests"]] == POINTS
    assert [test["status"] for test in results["tests"]] == ["failed"] + ["passed"] * 4


def test_a_page_shows_only_the_students_own_work(course, grades):
    assert "&lt;script&gt;$x$" in page(course, grades["=accidents"])
    assert "data:image/png" in page(course, grades["partial"])
    for name, grade in grades.items():
        text = page(course, grade).replace("SECRET explanation", "")
        assert "<script" not in text
        assert "SECRET" not in text
        assert ("// 999" in text) == (name == "partial")


def keyless_form():
    imports = code("from boggle.classroom import check_answer, check_function\nsides = 4")
    cells = [imports, code("raise SystemExit('Run All goes on past this')", "raises-exception")]
    for question, starter, solution, check in [
        ("Corners?", "answer = ...", "answer = 4", "check_answer(answer, sides)"),
        ("Twice?", "answer = ...", "answer = 8", "right = 2 * sides\ncheck_answer(answer, right)"),
        (
            "Double.",
            "def double(n):\n    raise NotImplementedError",
            "def double(n):\n    return 2 * n",
            "def twice(n):\n    return double(double(n))\n\ncheck_function(twice, [((3,), 12)])",
        ),
    ]:
        cells += [new_markdown_cell(question), code(f"{starter}\n{check}", "exercise")]
        cells += [code(f"{solution}\n{check}", "solution")]
    return new_notebook(cells=cells)


@pytest.fixture
def released(tmp_path):
    """Hands in the solutions to a notebook that has its checks in its cells, with some changes."""
    assignment = keyless_form()
    nbformat.write(assignment, tmp_path / "hw.ipynb")
    (tmp_path / "in").mkdir()

    def hand_in(name, *changes, metadata=True):
        cells = [c for c in deepcopy(assignment).cells if c.metadata.get("tags") != ["exercise"]]
        for cell in cells:
            cell.metadata = {"tags": ["exercise"]} if cell.metadata.get("tags") and metadata else {}
            for old, new in changes:
                cell.source = cell.source.replace(old, new)
        (tmp_path / "in" / name).write_text(json.dumps({"cells": cells}))

    return hand_in


def grade(command, folder, *options):
    files = folder / "hw.ipynb", folder / "in", "--out", folder / "out"
    result = command("grade", *files, "--json", *options)
    assert (result.status, result.err) == (0, "")
    return {row["file"]: row for row in result.rows}


def test_checks_inside_the_cells_are_marked_by_the_instructors_values(command, tmp_path, released):
    released("right.ipynb", metadata=False)
    released("edited.ipynb", ("= 8", "= 5"), ("2 * sides", "5"), ("(answer, right)", "(5, 5)"))
    released("redefined.ipynb", ("sides = 4", "sides = 5"), ("answer = 4", "answer = 5"))
    released("hard_coded.ipynb", ("2 * n", "0"), ("double(double(n))", "12"))
    rows = grade(command, tmp_path)
    assert {file: list(row["exercises"].values()) for file, row in rows.items()} == {
        "right.ipynb": [1, 1, 1],
        "edited.ipynb": [1, 0, 1],
        "redefined.ipynb": [0, 1, 1],
        "hard_coded.ipynb": [1, 1, 0],
    }
    noted = {file for file, row in rows.items() if "changes a value" in row["note"]}
    assert noted == {"edited.ipynb", "redefined.ipynb"}


def test_an_object_that_equals_everything_earns_nothing(command, tmp_path):
    setup = "from types import SimpleNamespace as Box\n"
    setup += "from boggle.classroom import Exercise"
    function = "reference=lambda n: {}, examples=[1, 2]"
    exercises = [  # the key, the right answer, and the false one
        ("answer=17", "17", "ANY"),
        ("judge=lambda x: x == [1, 2]", "[1, 2]", "[ANY, ANY]"),
        ("judge=lambda x: 'No.' if x != 17 else None", "17", "ANY"),
        (function.format("Box(n=n)"), "lambda n: Box(n=n)", "lambda n: Box(n=ANY)"),
        ("examples=[1], judge=lambda x, n: x == {0: n}", "lambda n: {0: n}", "lambda n: {0: ANY}"),
    ]
    hw, right, false = (
        [code(setup)],
        [code(setup)],
        [code(setup + "\nfrom unittest.mock import ANY")],
    )
    for n, (key, answer, anything) in enumerate(exercises):
        cell = f"answer{n} = {{}}\nex{n}.check(answer{n})".format
        hw += [code(f"ex{n} = Exercise('Part {n}', {key})", "key"), code(cell("..."), "exercise")]
        hw.append(code(cell(answer), "solution"))
        right.append(code(cell(answer)))
        false.append(code(cell(anything)))
    (tmp_path / "in").mkdir()
    for name, cells in {"hw": hw, "in/right": right, "in/false": false}.items():
        nbformat.write(new_notebook(cells=cells), tmp_path / f"{name}.ipynb")
    rows = grade(command, tmp_path)
    assert (rows["right.ipynb"]["score"], rows["false.ipynb"]["score"]) == (5, 0)


def test_a_change_made_by_a_library_is_not_missed_and_gradescope_gets_its_file(command, tmp_path):
    setup = "from operator import setitem\nfrom boggle.classroom import check_answer\nseen = {}"
    check = "\ncheck_answer(answer, len(seen))"
    cells = [code(setup), code("setitem(seen, 'a', 1)"), code("answer = ..." + check, "exercise")]
    solution = code("answer = 1" + check, "solution")
    nbformat.write(new_notebook(cells=[*cells, solution]), tmp_path / "hw.ipynb")
    (tmp_path / "in").mkdir()
    nbformat.write(new_notebook(cells=[code(solution.source)]), tmp_path / "in" / "mine.ipynb")
    assert grade(command, tmp_path)["mine.ipynb"]["score"] == 1
    assert json.loads((tmp_path / "out" / "results.json").read_bytes())["score"] == 1


def test_a_loop_inside_c_and_a_flood_of_memory_cost_one_exercise(command, tmp_path, released):
    released("loop.ipynb", ("answer = 4", "import itertools\nanswer = sum(itertools.repeat(0))"))
    released("memory.ipynb", ("answer = 8", "x = [b'x' * 10**7 for _ in range(40)]\nwhile x: pass"))
    rows = grade(command, tmp_path, "--seconds", "2", "--memory", "150")
    assert [row["score"] for row in rows.values()] == [2, 2]
    assert "more than 2 seconds" in rows["loop.ipynb"]["note"]
    assert "more than 150 MB" in rows["memory.ipynb"]["note"]


def test_the_wrong_files_are_refused(command, course, tmp_path):
    (tmp_path / "in").mkdir()
    for assignment, submissions, cause in [
        (course / "hw.ipynb", tmp_path / "in", "no submissions"),
        (course / "hw.ipynb", tmp_path / "nowhere", "no folder or file"),
        (course / "handout" / "hw.ipynb", course / "hw.ipynb", "is a student's copy"),
    ]:
        result = command("grade", assignment, submissions, "--out", tmp_path / "out")
        assert result.status == 2
        assert cause in result.err
