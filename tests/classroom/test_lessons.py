"""What every lesson promises a student about its exercises. For one lesson, add `-k 07_`."""

import ast
import re
from collections import Counter

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_notebook

from boggle._system.paths import LESSONS
from boggle.classroom.grading.marking import Assignment
from boggle.classroom.grading.processes import Limits
from boggle.classroom.notebooks.assignment import cells_of, read_exercises
from boggle.classroom.notebooks.cells import bound_by, statements
from boggle.classroom.notebooks.handouts import copy_lessons, student_copy
from boggle.classroom.notebooks.needs import Script
from boggle.running.cells import run_source
from tests.classroom.homework import code

PATHS = sorted(LESSONS.glob("*.ipynb"))
FOLDED = {"source_hidden": True, "outputs_hidden": True}
every_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


def verdict(cell):
    return cell.outputs[-1]["data"]["text/plain"].partition(".")[0]


def borrowed_names(notebook):
    """Names that a cell takes from another cell which a student lacks or has not finished."""
    cells, found = cells_of(notebook), set()
    # A key's variable is in the student's copy, so what the key was made from does not count.
    keys = {name for cell in cells for name in cell.keys}
    sources = [
        "\n".join(s.source for s in statements(cell.code) if not s.names.binds & keys)
        for cell in cells
    ]
    script = Script(sources)
    for i, cell in enumerate(cells):
        for place, statement in script.needed_by(statements(cell.code), i):
            tags = set(cells[place].tags)
            is_given = "exercise" in tags and not statement.blank
            if place < i and tags & {"key", "exercise", "solution"} and not is_given:
                found |= statement.names.binds
    return found


def test_a_borrowed_name_is_noticed():
    cells = [
        code("def reference(): pass\nex1 = Exercise('One', reference=reference)", "key"),
        code("size = 3\nanswer = ...\nex1.check(answer)", "exercise"),
        code("helper = size\nanswer = 3\nex1.check(answer)", "solution"),
        code("def later():\n    return helper + answer + reference()"),
    ]
    assert borrowed_names(new_notebook(cells=cells[:3])) == set()
    assert borrowed_names(new_notebook(cells=cells)) == {"helper", "answer", "reference"}


@every_lesson
def test_the_exercises_have_the_form(path):
    notebook = nbformat.read(path, 4)
    cells, tasks = cells_of(notebook), read_exercises(notebook)
    assert len(tasks) >= 5
    assert sum(bool(re.search(r"(?m)^(def|class) ", task.starter)) for task in tasks) >= 2
    assert len(tagged(notebook, "solution")) == len(tasks)
    for task in tasks:
        exercise, solution = notebook.cells[task.cell : task.cell + 2]
        assert "solution" in solution.metadata.tags, task.title
        assert verdict(exercise) == "Not attempted", task.title
        assert verdict(solution) == "Passed", task.title
        assert len(task.checks) == 1, task.title
        assert statements(task.starter)[-1].check, f"{task.title} must end with its check"
        assert re.match(r"(\w+\.)?check\(", ast.unparse(task.checks[0])), f"{task.title} tells"
        assert not any(tag.startswith("nbval-") for tag in solution.metadata.tags), task.title
    assert all("key" in cell.tags for cell in cells if cell.keys)
    for cell in tagged(notebook, "key") + tagged(notebook, "solution"):
        assert cell.metadata.get("jupyter") == FOLDED, cell.source


@every_lesson
def test_each_name_has_one_use(path):
    notebook = nbformat.read(path, 4)
    cells = cells_of(notebook)
    uses = Counter(name for task in read_exercises(notebook) for name in task.answers)
    uses.update(name for cell in cells for name in cell.keys)
    ordinary = [cell for cell in cells if not {"key", "exercise", "solution"} & set(cell.tags)]
    uses.update(bound_by(s for cell in ordinary for s in statements(cell.code)) & set(uses))
    assert [name for name, count in uses.items() if count > 1] == []


@every_lesson
def test_no_cell_needs_a_key_or_an_answer(path):
    assert borrowed_names(nbformat.read(path, 4)) == set()


@every_lesson
@pytest.mark.filterwarnings("error::boggle.InputWarning")
def test_the_solutions_pass_in_the_students_copy(path):
    notebook = nbformat.read(path, 4)
    copies = read_exercises(student_copy(notebook))
    for task, copy in zip(read_exercises(notebook), copies, strict=True):
        scope = {"__name__": "__main__"}
        run_source(copy.setup_for(f"{copy.starter}\n{task.solution}"), scope)
        for source, wanted in [(copy.starter, "Not attempted"), (task.solution, "Passed")]:
            *_, feedback = [run_source(statement.source, scope) for statement in statements(source)]
            assert feedback.verdict == wanted, f"{task.title}: {feedback}"


@every_lesson
def test_the_solutions_earn_full_marks(path):
    assert [(m.title, m.text) for m in Assignment(path, Limits()).try_solutions()] == []


@every_lesson
def test_links_lead_to_files_that_are_copied_with_the_lesson(path):
    prose = "\n".join(c.source for c in cells_of(nbformat.read(path, 4)) if not c.is_code)
    links = set(re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", re.sub(r"`[^`]*`", "", prose)))
    assert links <= {lesson.name for lesson in PATHS}


def test_a_student_copy_runs_untouched(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.delenv("BOGGLE_DATA", raising=False)
    assert copy_lessons(tmp_path, student=True).written == [path.name for path in PATHS]
    assert not any(tagged(nbformat.read(tmp_path / path.name, 4), "solution") for path in PATHS)

    notebook = nbformat.read(tmp_path / PATHS[0].name, 4)
    NotebookClient(notebook, timeout=180).execute(cwd=str(tmp_path))
    assert set(map(verdict, tagged(notebook, "exercise"))) == {"Not attempted"}
