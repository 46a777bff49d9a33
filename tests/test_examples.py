"""Each public function and class of the subject shows how to use it. Pytest runs the examples."""

import doctest
import inspect
import pkgutil
from importlib import import_module

import pytest

import boggle

NOT_THE_SUBJECT = {"__main__", "classroom", "cli", "lab", "tracing", "viz"}
PARTS = [m.name for m in pkgutil.iter_modules(boggle.__path__) if m.name not in NOT_THE_SUBJECT]
MODULES = [boggle, *(import_module(f"boggle.{part}") for part in PARTS)]


def lacks_an_example(thing):
    return not doctest.DocTestParser().get_examples(thing.__doc__ or "")


@pytest.mark.parametrize(
    "module", [module for module in MODULES if hasattr(module, "__all__")], ids=lambda m: m.__name__
)
def test_every_public_function_and_class_has_an_example(module):
    public = [getattr(module, name) for name in module.__all__]
    code = [x for x in public if inspect.isclass(x) or inspect.isfunction(inspect.unwrap(x))]
    assert code
    assert [x.__name__ for x in code if lacks_an_example(x)] == []
