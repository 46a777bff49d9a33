"""Every usual way to hand a graph to some code, the likeliest first."""

import builtins
import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from types import FunctionType
from typing import Any

from boggle.classroom.checks.conventions import code as study
from boggle.classroom.checks.conventions.code import Entry
from boggle.classroom.checks.conventions.graph_call import COUNT, GraphWay
from boggle.classroom.checks.conventions.graph_forms import (
    ADD_EDGE,
    Form,
    object_forms,
    own_form,
    plain_forms,
)
from boggle.classroom.checks.kinds.graph_cases import GraphCase

_SOURCE = "source.*|src|start.*|s|root|origin|begin.*|initial.*|from.*"
_TARGET = "target.*|dest.*|dst|end.*|goal.*|t|to|finish|stop"
_ROLES = {
    COUNT: "count vertices graph",
    "n|v": "count source vertices",
    ".*graph|g|adj.*|.*matrix|edges|.*list": "graph",
    _SOURCE: "source",
    _TARGET: "target",
    "w|weights?|costs?|lengths?": "weights edge-weights graph",
    "visit.*|seen|explored|marked|vis": "empty-set empty-list empty-dict",
    "path|order|res|result|stack|out|queue": "empty-list",
    "prev|parents?|pred.*|dist|distances": "empty-dict",
    ".*": "graph source count target",
}
_GRAPH = ".*graph.*|g|adj.*|.*matrix|edges|.*list"


def graph_ways(
    code: Any, likely: str, ours: tuple[str, ...], *, weighted: bool, directed: bool | None
) -> Iterator[GraphWay]:
    """`directed` is None for an algorithm that makes sense on either kind of graph."""
    for entry in study.entries(code, likely):
        for built_with, called_with in dict.fromkeys(_bindings(entry, ours)):
            roles = built_with + called_with
            if roles.count("graph") > 1 or ("target" in roles and "source" not in ours):
                continue
            finds_source = "source" in ours and not {"source", "count", "vertices"} & {*roles}
            apart = any(role.endswith("weights") for role in roles)
            for home, form in _homes(code, entry, built_with, roles, weighted and not apart):
                namings = ["0"] if form.numbered else ["any", "0"]
                # Code must show that it means to leave 0 out, or a fault at 0 would pass for it.
                namings += ["1"] * ("count" in roles or not ("source" in roles or form.numbered))
                onces = {None: [False, True], True: [False], False: [True, False]}[directed]
                objects = form.name == "vertex objects"
                for naming, once, by_object in product(
                    namings[: 1 if objects else 3],
                    onces if form.edges else [False],
                    [True, False] if objects else [False],
                ):
                    options = naming, once, by_object, finds_source and form.edges
                    yield GraphWay(entry, built_with, called_with, form, home, *options)


def _bindings(entry: Entry, ours: tuple[str, ...]) -> Iterator[tuple[Any, Any]]:
    """Roles for the arguments of the class and of the function. An optional target comes last."""
    optional = [f"{_GRAPH}|{_SOURCE}", f"{_GRAPH}|{_SOURCE}|{_TARGET}"]
    for wanted in optional if "source" in ours else [_GRAPH]:
        built = study.parameters(entry.cls, wanted) if entry.cls else []
        called = study.parameters(entry.function, wanted) if entry.function else []
        yield from product(
            study.bindings(built, _ROLES, () if entry.function else ours),
            study.bindings(called[bool(entry.cls) :], _ROLES, ours if entry.function else ()),
        )


def _homes(
    code: Any, entry: Entry, built_with: tuple[str, ...], roles: tuple[str, ...], weighted: bool
) -> Iterator[tuple[str, Form]]:
    """Where the graph might go, and in what form."""
    whole = (entry.function, entry.cls) if entry.cls and entry.function else code
    if "graph" in roles:
        yield from (("", form) for form in plain_forms(whole, weighted))
        for cls in study.classes_beside(whole):
            if study.named(cls, ADD_EDGE) and cls is not entry.cls:
                sized = ("count",) * len(study.parameters(cls))
                yield "", own_form(cls, partial(_empty, cls, sized))
    elif entry.cls and entry.function:
        if study.named(entry.cls, ADD_EDGE):
            yield "self", own_form(entry.cls, partial(_empty, entry.cls, built_with))
        for name in sorted(study.attributes_read(entry.cls)):
            if re.fullmatch(_GRAPH, study.squeezed(name)) and name != "list":
                yield from ((f"self.{name}", form) for form in plain_forms(whole, weighted))
    elif isinstance(code, FunctionType):
        for name in sorted(study.mentions(code) - set(dir(builtins))):
            value = code.__globals__.get(name)
            filled = isinstance(value, list | dict) and value and _holds_rows(value)
            if filled or (re.fullmatch(_GRAPH, study.squeezed(name)) and not callable(value)):
                yield from ((name, form) for form in plain_forms(code, weighted))
    if "graph" in roles or ("source" in roles and not entry.cls):
        yield from (("", form) for form in object_forms(whole, weighted))


def _holds_rows(value: Any) -> bool:
    first = next(iter(value.values() if isinstance(value, dict) else value))
    return isinstance(first, list | dict | set | tuple)


def _empty(cls: type, roles: tuple[str, ...], case: GraphCase) -> Any:
    known = {"vertices": list(case.vertices), "source": case.source}
    return cls(*(known.get(role, len(case.vertices)) for role in roles))
