import sys
import threading
from unittest.mock import ANY

import numpy as np
import pytest

from boggle import InputError
from boggle.classroom import check_answer, check_function
from boggle.running import attempts

DOUBLES = [((1,), 2), ((5,), 10)]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (3, 3.0),
        (0.1 + 0.2, 0.3),
        (float("inf"), float("inf")),
        (" Trie", "trie"),
        (("a", "b"), ["a", "b"]),
        (["b", "a"], {"a", "b"}),
        (np.array([1, 2]), [1, 2]),
        (4, np.int64(4)),
        ({"a": (1, 2)}, {"a": [1, 2]}),
        (None, None),
    ],
)
def test_the_same_answer_in_another_form_passes(answer, expected):
    feedback = check_answer(answer, expected, explain="Because.")
    assert feedback.passed
    assert repr(feedback) == "Passed. Because."


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (115_066_382_912, 115_066_382_913),
        (["b", "a"], ["a", "b"]),
        (["a", "a"], {"a", "b"}),
        ([1], [1, 2]),
        (float("nan"), 1.0),
        (10**400, 1.5),
        (1.5, 10**400),
        (1e300, float("inf")),
        (np.arange(3), 1),
        (None, 0),
        (ANY, 0),
        (type("Yes", (int,), {"__eq__": lambda *_: True})(1), 0),
    ],
)
def test_a_different_answer_fails(answer, expected):
    feedback = check_answer(answer, expected)
    assert not feedback.passed
    assert repr(feedback).startswith("Not yet")


@pytest.mark.parametrize("answer", [..., [1, ...], {"a": ...}])
def test_dots_are_not_an_attempt(answer):
    assert repr(check_answer(answer, 1)).startswith("Not attempted")


def test_a_wrong_answer_gets_its_hint_and_not_the_right_answer():
    feedback = check_answer([1, 2], [7391], {(1, 2): "Count again."}, explain="It is 7391.")
    assert "Count again." in repr(feedback)
    assert "7391" not in repr(feedback) + feedback._repr_html_()


def test_an_answer_of_the_wrong_kind_is_told_so():
    assert "The answer is a number" in repr(check_answer("12", 12))


def test_an_estimate_passes_within_its_tolerance():
    assert check_answer(95, 100, tolerance=0.1).passed
    assert not check_answer(85, 100, tolerance=0.1).passed


def test_text_stays_text():
    html = check_answer("<script>$x$", "a", hint="<i>")._repr_html_()
    assert "&lt;script&gt;$x$" in html
    assert "<script>" not in html
    assert "<i>" not in html


def test_text_has_no_addresses_and_no_set_order():
    assert "{'a', 'b', 'c'}" in repr(check_answer({"c", "a", "b"}, 1))
    assert "0x" not in repr(check_answer([object(), len, lambda: 1], 1))


def test_a_right_function_passes():
    assert repr(check_function(lambda n: 2 * n, DOUBLES)) == "Passed. All 2 cases are right."


def test_a_generator_counts_as_its_items():
    assert check_function(lambda n: (i for i in range(n)), [((2,), [0, 1])]).passed


def test_the_first_failing_case_is_shown():
    def double(n):
        print("n is", n)
        return n + 1

    assert repr(check_function(double, DOUBLES, hint="Multiply.")).splitlines() == [
        "Not yet. Your code passes 1 of 2 cases.",
        "  Call: double(5)",
        "  Expected: 10",
        "  Yours: 6",
        "  It printed: n is 5",
        "  General advice: Multiply.",
        "  Watch it: Add `.player()` to the check, to step through your code on this input.",
    ]


def test_a_starter_is_not_an_attempt():
    def starter(n):
        raise NotImplementedError

    for function in (starter, lambda n: ..., ...):
        assert repr(check_function(function, DOUBLES)).startswith("Not attempted")


def test_an_exception_is_shown_with_its_line():
    def double(n):
        return {}[n]

    text = repr(check_function(double, DOUBLES))
    assert "KeyError: 1" in text
    assert "return {}[n]" in text
    assert "SystemExit" in repr(check_function(sys.exit, DOUBLES))


def test_changing_an_argument_harms_no_later_case():
    numbers = [1, 2]
    assert check_function(lambda items: items.pop(), [((numbers,), 2)] * 2).passed
    assert numbers == [1, 2]


def spins(n):
    while True:
        pass


def prints(n):
    while True:
        print("still here")


def swallows(n):
    while True:
        try:
            n = int(str(n))
        except BaseException:
            n = str(n).strip()


@pytest.mark.parametrize("function", [spins, prints, swallows])
def test_an_endless_loop_is_stopped(function, monkeypatch, capsys):
    monkeypatch.setattr(attempts, "MAX_SECONDS", 0.05)
    threads = threading.active_count()
    assert "ran for too long" in repr(check_function(function, DOUBLES))
    assert capsys.readouterr().out == ""
    assert threading.active_count() <= threads


def test_a_loop_that_doubles_its_memory_is_stopped(monkeypatch):
    def hoards(n):
        items = [n]
        while len(items) < 2**27:
            items = items + items

    monkeypatch.setattr(attempts, "MAX_BYTES", 20_000_000)
    assert "more memory" in repr(check_function(hoards, DOUBLES))


def test_advice_is_not_passed_off_as_a_fact_about_the_answer():
    def said(answer):
        options = {"hints": {"grain": "That one is there."}, "hint": "Corners touch too."}
        return repr(check_answer(answer, "slate", choices=["grain", "plate", "slate"], **options))

    assert said("grain").endswith("Hint: That one is there.")
    assert said("plate").endswith("General advice: Corners touch too.")
    assert said("zebra").endswith("Hint: Choose from 'grain', 'plate', 'slate'.")


def test_a_mistake_is_named_only_if_it_agrees_on_every_case():
    mistakes = {"It adds one.": lambda n: n + 1}
    assert "It adds one." in repr(check_function(lambda n: 1 + n, DOUBLES, mistakes=mistakes))
    other = check_function(lambda n: n + 1 if n > 1 else 0, DOUBLES[::-1], mistakes=mistakes)
    assert "It adds one." not in repr(other)


def test_a_missing_return_is_named_only_if_it_is_missing():
    def forgets(n):
        n *= 2

    assert "no `return`" in repr(check_function(forgets, DOUBLES))
    assert "return" not in repr(check_function(lambda n: {}.get(n), DOUBLES))


def test_partial_credit_is_the_share_of_cases():
    assert check_function(lambda n: n + 1, DOUBLES).fraction == 0.5


def test_only_containers_are_copied():
    lock = threading.Lock()
    assert check_function(lambda thing: thing, [((lock,), lock)]).passed


def test_a_check_with_no_cases_is_refused():
    with pytest.raises(InputError, match="no cases"):
        check_function(abs, [])
