"""The player goes by values alone, and shows nothing that the program does not hold."""

import ast
import builtins
import itertools
import re
import sys
from collections import Counter, deque
from functools import cache
from math import inf
from queue import Queue
from unittest import mock

import networkx as nx
import pytest

from boggle.viz import step_through
from boggle.viz.player import story
from tests.programs_support import GIVEN, LINKS, PROGRAMS, ROADS

every_program = pytest.mark.parametrize("name", PROGRAMS)
# The words that would mislead a player that went by names.
DECOYS = [
    "u",
    "v",
    "dist",
    "prev",
    "heap",
    "queue",
    "stack",
    "seen",
    "done",
    "tree",
    "tour",
    "graph",
    "weight",
    "source",
    "target",
]


@cache
def played(program_name, source):
    return step_through(*PROGRAMS[program_name]._replace(source=source).call())


def player_of(name):
    return played(name, PROGRAMS[name].source)


def renamed(source):
    """The program with every variable, attribute and function renamed, and the new names."""
    nodes = list(ast.walk(tree := ast.parse(source)))
    own = {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef) and n.name != "__init__"}
    stored = [n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store)]
    own |= {getattr(n, "id", None) or getattr(n, "attr", "_") for n in stored}
    own -= {"_", *GIVEN, *(name for name in own if hasattr(builtins, name))}
    new = {}
    for i, name in enumerate(sorted(own)):
        new[name] = next((x for x in DECOYS if x != name and x not in new.values()), f"name{i}")
    for node in nodes:
        for field in "id", "arg", "attr", "name", "value":
            old = getattr(node, field, None)
            is_ours = not isinstance(node, ast.keyword) and (
                field != "value" or "__slots__" in source
            )
            is_theirs = field == "attr" and ast.unparse(node).startswith("nx.")
            if isinstance(old, str) and old in new and is_ours and not is_theirs:
                setattr(node, field, new[old])
    return ast.unparse(tree), new


@every_program
def test_each_variable_gets_the_role_that_a_reader_would_give_it(name):
    assert player_of(name).roles == PROGRAMS[name].roles


@every_program
def test_the_graph_is_the_one_that_was_given(name):
    source, graph = PROGRAMS[name].source, player_of(name).graph
    drawn = {frozenset((u, v)): w for u in graph for v, w in graph[u].items()}
    if "ROADS" in source or "LINKS" in source:
        given = {frozenset((u, v)): w for u, v, w in (ROADS if "ROADS" in source else LINKS)}
        assert drawn in (given, dict.fromkeys(given, 1))
    elif "maze" in name:
        squares = nx.grid_2d_graph(3, 4)
        squares.remove_nodes_from([(0, 2), (1, 1), (1, 2)])
        assert drawn.keys() == set(map(frozenset, squares.edges))
    else:
        assert len(drawn) == {9: 12, 5: 10}[len(graph)]  # a 3×3 grid, and five cities


@every_program
def test_renaming_every_variable_gives_the_same_pictures(name):
    source, new = renamed(PROGRAMS[name].source)
    player, other = player_of(name), played(name, source)

    def translated(text):
        return re.sub(r"\w+", lambda word: new.get(word[0], word[0]), text)

    def picture(step, translate):
        return {
            (key[0], translate(key[1]), *key[2:]) if key[0] in ("panel", "cell") else key: (
                translate(value) if key[0] == "tag" else value
            )
            for key, value in step.state.items()
            if key != ("panel", "calls")
        }

    assert other.roles == {role: translated(x) for role, x in player.roles.items()}
    assert other.graph == player.graph
    assert [picture(s, str) for s in other.steps] == [picture(s, translated) for s in player.steps]
    assert [s.leaves and s.leaves[1] for s in other.steps] == [
        s.leaves and s.leaves[1] for s in player.steps
    ]


def real_states(name, expressions):
    """The player, and at each step the values of the expressions in the program's own frames.

    The recorder only says when a step is shown. The values are read here, with `eval`.
    """
    states, observe, last = [], story.Story.observe, {}

    def look(self, moment):
        frames, frame = [], sys._getframe()
        while frame := frame.f_back:
            frames += [frame] * frame.f_code.co_filename.startswith("<cell")
        # A step's calls are the outermost ones. After the return there are none.
        shown = [f for f in frames if f.f_code.co_name[0] != "<"][::-1][: len(moment.calls)]
        if moment.kind != "between":
            for key, read in expressions.items():
                last[key] = read(shown) if shown else None
            states.append(dict(last))
        observe(self, moment)

    with mock.patch.object(story.Story, "observe", look):
        return step_through(*PROGRAMS[name].call()), states


def label(x):
    """A vertex object by its name, an edge object by its ends, anything else as it is."""
    if hasattr(x, "tail"):
        return x.tail, x.head, x.weight
    if isinstance(x, list | tuple):
        return tuple(map(label, x))
    return getattr(x, "name", x)


def evaluate(expression, frames):
    for frame in frames:
        try:
            return eval(expression, frame.f_globals, frame.f_locals)
        except (NameError, AttributeError):
            continue
    return None


def table(expression):
    def read(frames):
        if expression.startswith("."):
            vertices = frames[0].f_globals["made"].values()
            return {
                x.name: label(getattr(x, expression[1:]))
                for x in vertices
                if hasattr(x, expression[1:])
            }
        held = evaluate(expression, frames)
        if (isinstance(held, list) and all(isinstance(x, bool) for x in held)) or "." in expression:
            held = dict(enumerate(held or ()))
        return {
            label(v): label(x)
            for v, x in (enumerate(held) if isinstance(held, list) else (held or {}).items())
        }

    return read


def collection(expression):
    def read(frames):
        held = evaluate(expression, frames)
        held = held.queue if isinstance(held, Queue) else getattr(held, "elements", held)
        return [label(x) for x in held] if isinstance(held, list | deque | set) else []

    return read


def everywhere(expression):
    return lambda frames: [label(evaluate(expression, [frame])) for frame in frames]


def atoms(x):
    """The numbers and names in a value or in a text."""
    text = str(x).replace("∞", "inf").replace("None", "")
    return Counter(re.findall(r"-?\w+", text))


def within(x, v):
    return x == v or (isinstance(x, tuple) and (v in pairs(x) or any(within(y, v) for y in x)))


def pairs(x):
    return list(itertools.pairwise(x))


@every_program
def test_each_number_colour_and_entry_equals_the_real_state(name):
    roles = PROGRAMS[name].roles
    is_flags = roles.get("marked") in (".color", "self.marked", "inside") and "lazy" not in name
    readers = {"dist": table, "prev": table, "frontier": collection, "tree": collection}
    readers |= {
        "marked": table if is_flags else collection,
        "current": everywhere,
        "next": everywhere,
    }
    expressions = {role: readers[role](x) for role, x in roles.items() if role != "graph"}
    player, states = real_states(name, expressions)
    assert len(states) == len(player.steps)
    checked = Counter()
    for step, real in list(zip(player.steps, states, strict=True))[:-1]:
        checked += check_step(step.state, real, roles, player.graph)
    assert checked["vertex"] > len(player.graph)
    assert all(
        checked[kind] for kind, role in [("note", "dist"), ("entry", "frontier")] if role in roles
    )


def check_step(state, real, roles, graph):
    def of(kind):
        return {key[1]: value for key, value in state.items() if key[0] == kind}

    dist, prev, frontier = real.get("dist", {}), real.get("prev", {}), real.get("frontier", [])
    assert {v: atoms(x) for v, x in of("note").items()} == {v: atoms(x) for v, x in dist.items()}
    for role, held in ("dist", dist), ("prev", prev):
        cells = {key[2]: x for key, x in state.items() if key[:2] == ("cell", roles.get(role))}
        assert {v: atoms(x) for v, x in cells.items() if x} == {
            v: atoms(x) for v, x in held.items()
        }
    entries = [text for text, _ in of("panel").get(roles.get("frontier"), [])]
    # An entry may be put in another order, and one that has come from nowhere says so.
    assert sorted(sorted(atoms(x).elements()) for x in entries) == sorted(
        sorted(atoms(x).elements()) for x in frontier
    )

    marked = real.get("marked", [])
    if isinstance(marked, dict):
        marked = [v for v, x in marked.items() if x in (True, "black")]
    looks = of("vertex")
    assert all(v in looks for v in marked)
    for v, look in looks.items():
        if look in ("current", "next"):
            assert v in real[look]
            assert roles[look] in state["tag", v]
        elif look == "waiting":
            assert (
                any(within(x, v) for x in frontier) if "frontier" in roles else v in real["current"]
            )
        elif look == "done" and "marked" in roles:
            assert v in marked
        elif look == "done" and "dist" in roles and "frontier" in roles:
            assert dist[v] == real_distance(graph, dist, v)  # green is for ever
        elif look == "tried":
            assert (
                dist.get(v, inf) != inf
                or prev.get(v) is not None
                or v in prev
                or ".color" in roles.values()
            )

    for (u, v), look in of("edge").items():
        assert v in graph[u] or u in graph[v]
        if look == "tree" and "tree" in roles:
            tree = real["tree"]
            assert any(within(x, u) and within(x, v) for x in [*tree, *pairs([*tree, tree[0]])])
        elif look == "tree" and "prev" in roles:
            assert prev[v] == u or prev[v][:2] == (u, v)
        elif look == "current" and "next" in roles:
            assert {u, v} & set(real["current"])
    return Counter(vertex=len(looks), note=len(of("note")), entry=len(entries))


def real_distance(graph, dist, v):
    source = next(u for u in dist if dist[u] == 0)
    edges = nx.DiGraph([(a, b, {"weight": w}) for a in graph for b, w in graph[a].items()])
    return nx.shortest_path_length(edges, source, v, weight="weight")
