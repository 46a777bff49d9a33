"""An instructor's own exercises, in their notebook and in the student's copy."""

import json
import subprocess
import sys
import zlib
from base64 import b64decode
from bisect import bisect_left
from fractions import Fraction
from unittest.mock import ANY

import nbformat
import pytest
from nbclient import NotebookClient

from boggle import InputError
from boggle.classroom import Exercise, Feedback, check_function
from boggle.classroom.notebooks.assignment import cells_of, read_exercises
from boggle.classroom.notebooks.cells import statements
from boggle.classroom.notebooks.safe_copy import hand_out
from boggle.classroom.notebooks.student_copy import student_copy
from boggle.running.cells import run_source
from boggle.tracing import count_steps
from tests.classroom.homework import code, homework


def sealed(exercise, **options):
    return eval(exercise.source(**options))


def notes(feedback):
    return {note.label: note.text for note in feedback.notes}


def sorted_items(random, size):
    return sorted(random.sample(range(2000), size)), random.randrange(2000)


@pytest.fixture(scope="module")
def executed():
    notebook = homework()
    notebook.cells.append(code("import inspect\nprint(inspect.getsource(count_edges))"))
    return NotebookClient(notebook, timeout=180).execute()


def test_the_students_copy_holds_no_secret_even_when_unpacked(executed, tmp_path):
    nbformat.write(executed, tmp_path / "hw.ipynb")
    copy = hand_out(tmp_path / "hw.ipynb").notebook
    nbformat.validate(copy)
    assert "SECRET" in json.dumps(executed.cells[-1])
    assert "SECRET" not in json.dumps(copy)
    assert student_copy(copy) == copy
    for task in read_exercises(copy)[2:]:
        text = statements(copy.cells[task.cell - 1].source)[-1].node.value.args[1].value
        unpacked = zlib.decompress(b64decode(text))
        assert task.title.encode() in unpacked
        assert b"SECRET" not in unpacked
        assert b"degrees" not in unpacked


def test_each_starter_is_not_attempted_and_each_solution_passes_there(executed):
    copy, scope, verdicts = student_copy(executed), {"__name__": "__main__"}, []
    solutions = iter(task.solution for task in read_exercises(executed))
    for cell in cells_of(copy)[:-1]:
        feedback = run_source(cell.code, scope)
        if "exercise" in cell.tags:
            verdicts.append((feedback.verdict, run_source(next(solutions), scope).verdict))
    assert verdicts == [("Not attempted", "Passed")] * 5


def test_a_key_that_was_never_run_cannot_be_sealed_from_the_file():
    with pytest.raises(InputError, match="'Handshakes' has not been run"):
        student_copy(homework())


def test_a_failure_is_shrunk_to_a_legal_input_and_earns_part_of_the_credit():
    exercise = Exercise(
        "Search", reference=bisect_left, inputs=sorted_items, sizes=[1, 2, 4, 40, 80]
    )

    def short_sighted(items, target):
        return bisect_left(items[:4], target)

    feedback = exercise.check(short_sighted)
    items, target = feedback.call[1]
    assert (len(items), items) == (40, sorted(items))
    assert short_sighted(items, target) != bisect_left(items, target)
    assert 1 / 3 < feedback.fraction < 3 / 5  # it is right at three sizes of the five

    exercise = Exercise("Most", reference=max, inputs=lambda r, n: r.choices(range(30), k=n))
    feedback = exercise.check(lambda items: max(x for x in [0, *items] if x != 29))
    assert feedback.call[1] == ([29],)


def test_ready_made_cases_come_smallest_first_and_hidden_ones_only_in_marking():
    exercise = Exercise("Length", reference=len, inputs=lambda r, n: "a" * n, hidden=["b" * 50])
    tried = []
    assert sealed(exercise).check(lambda text: tried.append(text) or len(text))
    assert tried == ["a" * n for n in range(1, 13)]
    assert sealed(exercise, marking=True).check(lambda t: t.count("a")).fraction == 12 / (12 + 10)


def test_a_mistake_is_named_only_if_every_answer_matches_it():
    hints = {lambda n: n * n: "Squared.", lambda n: n + 2: "Added."}
    exercise = Exercise("Double", reference=lambda n: 2 * n, examples=[1, 2, 3], hints=hints)
    assert notes(sealed(exercise).check(lambda n: n**2))["Likely mistake"] == "Squared."
    assert "Likely mistake" not in notes(sealed(exercise).check(lambda n: min(n * n, 4)))


def test_a_limit_on_steps_fails_a_scan():
    exercise = Exercise(
        "Search",
        reference=bisect_left,
        inputs=sorted_items,
        sizes=[2, 20, 200],
        max_steps=lambda items, _: 10 + 6 * len(items).bit_length(),
    )
    assert sealed(exercise).check(bisect_left)
    assert "Limit" in notes(sealed(exercise).check(lambda items, x: sum(i < x for i in items)))


def test_a_judge_travels_with_what_it_uses():
    least = 10

    def is_even(n):
        return n == 0 or not is_even(n - 1)

    _, judge = (lambda n: False), (lambda n: "Too small." if n < least else is_even(n))
    exercise = sealed(Exercise("Even", judge=judge))
    assert [exercise.check(n).verdict for n in [..., 12, 13]] == [
        "Not attempted",
        "Passed",
        "Not yet",
    ]
    assert notes(exercise.check(2))["What is wrong"] == "Too small."
    assert "form" in notes(exercise.check("twelve"))["What is wrong"]
    half = Exercise("Half", judge=lambda _: Feedback("Not yet", credit=0.5))
    assert sealed(half).check(len).fraction == 0.5


def test_a_judge_keeps_its_step_labels():
    def loop(n):
        for _ in range(n):  # a remark
            abs(
                n,
            )  # step: turn

    exercise = sealed(Exercise("Turns", judge=lambda n: count_steps(loop, n)[1] == {"turn": 3}))
    assert exercise.check(3) and not exercise.check(2)


def test_a_judge_gets_the_expected_result_but_never_the_reference():
    def reference(words):
        return max(words, key=len)

    given = {"reference": reference, "examples": [["ab", "cd", "e"]]}
    fair = Exercise("Longest", judge=lambda w, _, expected: len(w) == len(expected), **given)
    assert [sealed(fair).check(f).passed for f in [lambda ws: ws[1], max]] == [True, False]
    with pytest.raises(InputError, match="would hold `reference`"):
        Exercise("Longest", judge=lambda w, words: w == reference(words), **given).source()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answer": 1, "points": -1}, "points"),
        ({"answer": 1, "judge": bool}, "only one"),
        ({"reference": len}, "needs `inputs`"),
        ({"reference": len, "examples": [3]}, "reference raised TypeError"),
    ],
)
def test_a_faulty_key_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Exercise("Faulty", **options)


def test_checking_loads_no_compiled_package():
    script = "import sys, boggle.classroom.notebooks.assignment\n"
    script += "from boggle.classroom import check\nprint(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "boggle.classroom.keys" in loaded
    assert not loaded & {"numpy", "pandas", "matplotlib", "psutil", "nbformat", "IPython"}


def test_an_object_that_equals_everything_earns_nothing():
    assert Exercise("A number", answer=17).check(ANY).fraction == 0
    pairs = Exercise("Pairs", reference=lambda n: [n, n], examples=[(1,), (2,)])
    for cheat in (lambda n: ANY, lambda n: [ANY, ANY]):
        assert pairs.check(cheat).fraction == 0
    assert pairs.check(lambda n: [n] * 2).passed


def test_a_fraction_is_a_number():
    exercise = Exercise("A die", answer=0.17, tolerance=0.1)
    assert [exercise.check(Fraction(1, n)).passed for n in (6, 4)] == [True, False]


def test_a_long_argument_is_cut_in_feedback():
    words = [f"word{n:02}" for n in range(98)]
    count = Exercise("Count", reference=len, examples=[words])
    for feedback in (count.check(lambda _: 0), check_function(lambda _: 0, [((words,), 98)])):
        assert feedback.notes[0].text.endswith("'word07', … 90 more])")


def test_too_many_steps_on_one_case_cost_half():
    def count(n):
        return sum(1 for _ in range(n))

    key = Exercise("Count", reference=abs, examples=[1, 2, 3, 900], max_steps=lambda n: 50)
    assert key.check(count).fraction == 0.5


def timer_key():
    def inputs(random, size):
        return random.randint(1, 9), random.choices(range(12), k=size)

    def late(limit, times):
        return [time >= limit for time in times]

    return Exercise("Late", reference=late, inputs=inputs, examples=[(5, [4, 5])]), late


def test_one_slip_is_charged_once_though_every_group_holds_it():
    for key in (timer_key()[0], sealed(timer_key()[0], marking=True)):
        feedback = key.check(lambda limit, times: [time > limit for time in times])
        assert not any(feedback.parts)
        assert 0.4 < feedback.fraction <= 0.75


def test_a_table_of_the_visible_answers_earns_little():
    key, late = timer_key()
    table = {}
    assert sealed(key).check(lambda *given: table.setdefault(repr(given), late(*given)))
    assert sealed(key, marking=True).check(lambda *given: table[repr(given)]).fraction < 0.06


def test_a_constant_earns_nothing_though_it_is_mostly_right():
    key = Exercise("Square", reference=lambda n: n**0.5 % 1 == 0, examples=range(2, 50))
    assert key.check(lambda n: False).fraction == 0
    assert key.check(lambda n: n in (4, 9, 16)).fraction == 3 / 6


def test_doing_nothing_earns_nothing():
    def run(remove, items):
        remove(items)
        return items

    cases = [[1], [2], [3], [0, 1]]
    key = Exercise("Drop 0", reference=lambda x: x[0] or x.pop(0), run=run, examples=cases)
    assert key.check(lambda items: None).fraction == 0


def test_a_wrong_answer_loses_a_quarter_at_least():
    key = Exercise("Size", reference=abs, examples=range(-1, 99))
    assert key.check(lambda n: n).fraction == 0.75
