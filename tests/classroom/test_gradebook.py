"""The gradebook and the marks folder, over several runs."""

import nbformat
from nbformat.v4 import new_notebook

from boggle.classroom.grading.batch import grade_all
from boggle.classroom.grading.processes import Limits
from tests.classroom.homework import code


def test_a_second_run_marks_only_what_is_new(tmp_path):
    key = code("from boggle.classroom import Exercise\nex = Exercise('Four', answer=4)", "key")
    cells = [key, code("n = ...\nex.check(n)", "exercise"), code("n = 4\nex.check(n)", "solution")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "hw.ipynb")
    (tmp_path / "in").mkdir()

    def mark(answer_of_b):
        for name, answer in {"a": 4, "b": answer_of_b}.items():
            notebook = new_notebook(cells=[code(f"n = {answer}\nex.check(n)")])
            notebook.cells[0].id = "answer"
            nbformat.write(notebook, tmp_path / "in" / f"{name}.ipynb")
        grades = grade_all(tmp_path / "hw.ipynb", tmp_path / "in", tmp_path / "out", Limits())
        return {grade.student: grade.score for grade in grades}

    assert mark(4) == {"a": 1, "b": 1}
    stored = tmp_path / "out/students/a/marks.json"
    written = stored.stat().st_mtime_ns
    assert mark(5) == {"a": 1, "b": 0}
    assert stored.stat().st_mtime_ns == written
