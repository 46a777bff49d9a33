import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell

from boggle.tracing import OutOfLines, count_steps, line_budget


def fibonacci(n):
    if n < 2:
        return n  # step: base case
    return fibonacci(n - 1) + fibonacci(n - 2)  # step: add


def test_counts_match_the_closed_form_for_a_recursion():
    assert count_steps(fibonacci, 10) == (55, {"base case": 89, "add": 88})


def test_labels_count_in_callees_nested_functions_and_generators():
    def outer(n):
        def numbers():
            for i in range(n):
                yield fibonacci(1) + i  # step: yield

        return sum(numbers())  # step: sum

    assert count_steps(outer, n=4) == (10, {"sum": 1, "yield": 4, "base case": 4})


def test_a_statement_counts_once_however_it_is_written():
    def awkward(n):
        for _ in range(n):
            squares = [i * i for i in range(5)]  # step: comprehension
            squares.sort(key=lambda x: -x)  # step: lambda
            total = max(
                sum(squares),
                len(squares),
            )  # step: wrapped
            text = "# step: in a string"
        while n:
            n -= 1  # step: whole body
        return total, text

    _, counts = count_steps(awkward, 3)
    assert counts == {"comprehension": 3, "lambda": 3, "wrapped": 3, "whole body": 3}


def test_functions_typed_in_cells_are_counted_by_their_own_labels():
    shell = InteractiveShell()
    for label in ("first", "second"):
        shell.run_cell(f"def f(n):\n    for i in range(n):\n        n += i  # step: {label}")
        assert count_steps(shell.user_ns["f"], 3)[1] == {label: 3}


def test_a_function_without_source_has_no_steps():
    assert count_steps(eval("lambda: 1")) == (1, {})
    assert count_steps(len, "abc") == (3, {})


def forever():
    while True:
        try:
            fibonacci(2)
        except Exception:
            continue


def test_the_budget_stops_an_endless_loop():
    with pytest.raises(OutOfLines, match="1,000 lines"), line_budget(1000):
        forever()


def test_the_budget_is_exact():
    with line_budget(2):
        assert fibonacci(1) == 1
    with pytest.raises(OutOfLines), line_budget(1):
        fibonacci(1)


def test_a_swallowed_stop_is_raised_again():
    def swallow():
        try:
            forever()
        except BaseException:
            return None

    with pytest.raises(OutOfLines), line_budget(100):
        swallow()


def test_an_earlier_tracer_is_put_back_even_after_an_error():
    def debugger(*_):
        return None

    before = sys.gettrace()
    sys.settrace(debugger)
    try:
        with pytest.raises(TypeError):
            count_steps(fibonacci, "x")
        assert sys.gettrace() is debugger
        with pytest.raises(OutOfLines), line_budget(10):
            forever()
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)
