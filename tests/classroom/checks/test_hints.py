"""Planted mistakes, and mechanical mutations. Set ALL_MUTANTS=1 to try every mutant."""

import ast
import inspect
import os
import random
from copy import deepcopy
from functools import cache
from itertools import pairwise, permutations
from math import inf

import networkx as nx
import pytest

from boggle import Board
from boggle.classroom import check
from boggle.lexicons import Status, Trie
from boggle.running.attempts import attempt
from tests.classroom import solutions as s
from tests.classroom.checks import programs as p
from tests.classroom.checks.planting import compiled, hint_of, planted

KIND = {
    s.SortedLexicon: "lexicon",
    s.SetLexicon: "lexicon",
    s.TrieLexicon: "lexicon",
    s.grid_finder: "finder",
    s.marking_finder: "finder",
    s.marking_player: "player",
    s.queue_bfs: "bfs",
    s.heap_dijkstra: "dijkstra",
    s.lazy_prim: "spanning-tree",
    s.labelling_kruskal: "spanning-tree",
    p.stack_dfs: "dfs",
    p.finishing_sort: "topological-order",
    p.rounds: "bellman-ford",
    p.MinHeap: "heap",
    p.DisjointSets: "union-find",
}
# The program, what the hint must say, and pairs of right and wrong code.
MISTAKES = [
    (s.SortedLexicon, "not sorted", "sorted(set(words))", "list(dict.fromkeys(words))"),
    (s.SortedLexicon, "given twice", "sorted(set(words))", "sorted(words)"),
    (s.TrieLexicon, "every prefix for a word", '"$" in node else', "node else"),
    (s.SetLexicon, "one letter short", "range(len(word))", "range(len(word) - 1)"),
    (s.SetLexicon, "WORD wins", "in self.words:", "in self.words - self.prefixes:"),
    (s.grid_finder, "does not free", "path.pop()", "pass"),
    (s.grid_finder, "no diagonal", "itertools.product((-1, 0, 1), repeat=2)", "STRAIGHT"),
    (s.grid_finder, "uses a cell twice", "cell in path or ", ""),
    (s.grid_finder, "one call to the next", "word):\n    path = []", "word, path=[]):"),
    (s.grid_finder, "no `return`", "return path", "pass"),
    (s.marking_finder, "does not free", "used.remove(cell)", "pass"),
    (s.marking_finder, "Qu as one letter", "board.faces[cell]", "board.faces[cell][:1]"),
    (s.marking_finder, "uses a cell twice", "cell in used or ", ""),
    (s.marking_finder, "backwards", "[cell, *tail]", "[*tail, cell]"),
    (s.marking_player, "does not free", "used.remove(cell)", "pass"),
    (s.marking_player, "stops at a word", "found.add(prefix)", "return found.add(prefix)"),
    (s.marking_player, "every prefix", "status is Status.WORD and ", ""),
    (s.marking_player, "exactly the minimum", ">= min_length", "> min_length"),
    (s.marking_player, "ignores `min_length`", " and len(prefix) >= min_length", ""),
    (s.marking_player, "Count letters", "len(prefix) >=", "len(used) + 1 >="),
    (s.marking_player, "uses a cell twice", "neighbour not in used", "True", "remove", "discard"),
    (s.marking_player, "in a set", "found = set()", "found = []", "found.add", "found.append"),
    (s.marking_player, "one call to the next", "found = set()", "found = GLOBAL"),
    (s.marking_player, "no `return`", "return found", "pass"),
    (s.queue_bfs, "as from a stack", "popleft()", "pop()"),
    (s.queue_bfs, "BFS counts edges", "+ 1", "+ graph[u][v]"),
    (s.queue_bfs, "does not mark the source", "v not in dist", "v not in prev"),
    (s.queue_bfs, "source at distance 1", "source: 0", "source: 1"),
    (
        s.heap_dijkstra,
        "first distance",
        "dist[u] + weight < dist.get(v, math.inf)",
        "v not in dist",
    ),
    (s.heap_dijkstra, "longer way replace", " and dist[u] + weight < dist.get(v, math.inf)", ""),
    (s.heap_dijkstra, "farthest", "(dist[v], v)", "(-dist[v], v)"),
    (s.heap_dijkstra, "weight alone", "dist[u] + weight", "weight"),
    (s.heap_dijkstra, "counts edges", "+ weight", "+ 1"),
    (s.heap_dijkstra, "first `prev[v]`", "prev[v] = u", "prev.setdefault(v, u)"),
    (s.heap_dijkstra, "keep going", "continue", "break"),
    (s.lazy_prim, "shortest paths", "(weight, v, w)", "(_cost + weight, v, w)"),
    (s.lazy_prim, "far end has joined", "if v in inside", "if u == v"),
    (s.lazy_prim, "newest vertex", "inside.add(v)", "inside.add(v); heap.clear()"),
    (s.labelling_kruskal, "heaviest", "graph[u].items())", "graph[u].items())[::-1]"),
    (s.labelling_kruskal, "does not sort", "sorted(", "list("),
    (p.stack_dfs, "breadth-first", "pop()", "pop(0)"),
    (p.finishing_sort, "backwards", "[::-1]", ""),
    (p.rounds, "never looks for a negative cycle", 'raise ValueError("negative cycle")', "pass"),
    (p.rounds, "only once", "len(graph) - 1", "1"),
    (p.MinHeap, "right child", "child += 1", "pass"),
    (p.MinHeap, "down by one level", "i = child", "break"),
    (p.MinHeap, "up by one level", "i = (i - 1) // 2", "break"),
    (p.MinHeap, "does not sift down", "if items[i] <= items[child]", "if True"),
    (p.MinHeap, "for the parent", "(i - 1) // 2", "i // 2"),
    (p.DisjointSets, "links an item", "[self.find(a)]", "[a]"),
]


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda m: f"{m[0].__name__}: {m[1]}")
def test_a_known_mistake_is_named(mistake):
    program, hint, *edits = mistake
    feedback = check(KIND[program], planted(program, *edits))
    assert hint in hint_of(feedback), feedback


@pytest.mark.parametrize(
    "mistake",
    [
        (s.queue_finder, "finder", "path[-1]", "path[0]"),
        (s.queue_bfs, "bfs", "deque([source])", "deque(source)"),
        (s.SortedLexicon, "lexicon", "middle + 1", "middle"),
        (s.heap_dijkstra, "dijkstra", "math.inf", "9999"),
    ],
)
def test_any_other_mistake_gets_only_facts(mistake):
    program, kind, *edits = mistake
    assert hint_of(check(kind, planted(program, *edits))) == ""


def test_a_dict_whose_prefixes_overwrite_its_words_hears_nothing_of_tries():
    class Overwriting(s.SetLexicon):
        def __init__(self, words):
            self.words, self.known = set(words), {}
            for word in words:
                self.known |= {word[:n]: Status.PREFIX for n in range(len(word))}
                self.known[word] = Status.WORD

        def status(self, text):
            return self.known.get(text, Status.NEITHER)

    assert hint_of(check("lexicon", Overwriting)).endswith("whatever the order of the words.")


SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}


def changes(node):
    yield from (new() for new in SWAPS.get(type(node), ()))
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.If | ast.Break):
        yield ast.Pass()
    if isinstance(node, ast.Continue):
        yield ast.Break()
    if isinstance(node, ast.BoolOp):
        yield from node.values


def mutants(program):
    tree = ast.parse(inspect.getsource(program))
    for parent in list(ast.walk(tree)):
        for name, value in ast.iter_fields(parent):
            items = value if isinstance(value, list) else [value]
            for i, node in enumerate(items):
                for new in changes(node):
                    edited = [*items[:i], new, *items[i + 1 :]] if items is value else new
                    setattr(parent, name, edited)
                    yield ast.unparse(ast.fix_missing_locations(tree))
                    setattr(parent, name, value)


def graph_input(kind, rng):
    size = rng.choice([1, 2, 3, 4, 5, 6, 8, 14])
    names, graph = rng.sample(range(size), size), nx.DiGraph()
    graph.add_nodes_from(rng.sample(names, size))
    pairs = [(rng.randrange(v), v) for v in range(1, size) if kind == "spanning-tree"]
    pairs += [(rng.randrange(size), rng.randrange(size)) for _ in range(2 * size)]
    for u, v in pairs:
        if kind != "topological-order" or u < v:
            weight = rng.randint(-2 if kind == "bellman-ford" else 0, rng.choice([3, 30]))
            graph.add_edge(names[u], names[v], weight=weight)
    graph = graph.to_undirected() if kind == "spanning-tree" else graph
    plain = {u: {v: data["weight"] for v, data in graph[u].items()} for u in graph}
    return graph, plain, names[0]


def depth_first(graph, order):
    path = order[:1]
    for i, v in enumerate(order[1:], 1):
        while not set(graph[path[-1]]) - set(order[:i]):
            path.pop()
        if v not in graph[path[-1]]:
            return False
        path.append(v)
    return True


def on_a_graph(kind, code, rng):
    graph, plain, source = graph_input(kind, rng)
    if kind == "topological-order":
        order = code(plain)
        forwards = all(order.index(u) < order.index(v) for u, v in graph.edges)
        return order, sorted(order) == sorted(graph) and forwards
    if kind == "spanning-tree":
        edges = [edge[:2] for edge in code(deepcopy(plain))]
        weights, tree = sorted(plain[u][v] for u, v in edges), nx.MultiGraph(edges)
        tree.add_nodes_from(graph)
        best = nx.minimum_spanning_tree(graph).size("weight")
        return weights, nx.is_tree(tree) and sum(weights) == best
    if kind == "dfs":
        order, reached = code(plain, source), [source, *nx.descendants(graph, source)]
        return order, sorted(order) == sorted(reached) and depth_first(graph, order)
    if kind == "bellman-ford":
        try:
            right = nx.single_source_bellman_ford_path_length(graph, source)
        except nx.NetworkXUnbounded:
            right = None
        try:
            dist = {v: d for v, d in code(plain, source).items() if d != inf}
        except ValueError:
            dist = None
        return dist, dist == right
    weight = (lambda *_: 1) if kind == "bfs" else "weight"
    before, right = nx.dijkstra_predecessor_and_distance(graph, source, weight=weight)
    dist, prev = code(plain, source)
    tree = nx.DiGraph((prev[v], v) for v in right if v != source and prev.get(v) in before[v])
    tree.add_node(source)
    linked = len(nx.descendants(tree, source)) == len(right) - 1 and prev.get(source) is None
    return dist, dist == right and linked


def on_a_board(kind, code, rng):
    faces = tuple(rng.choices(["a", "a", "b", "b", "qu", ""], k=6))
    board = Board(rows := rng.choice([1, 2, 3]), 6 // rows, faces)
    words = ["".join(rng.choices(["a", "b", "qu"], k=rng.randint(1, 4))) for _ in range(12)]
    paths = {
        path: "".join(faces[cell] for cell in path)
        for size in range(1, 7)
        for path in permutations(board.cells, size)
        if all(b in board.neighbours[a] for a, b in pairwise(path))
    }
    if kind == "player":
        found = sorted(code(board, Trie(words), least := rng.randint(1, 4)))
        return found, found == sorted({w for w in paths.values() if w in words and len(w) >= least})
    found = [tuple(code(board, word) or ()) for word in words]
    right = (
        paths.get(path) == word if path else word not in paths.values()
        for path, word in zip(found, words, strict=True)
    )
    return found, all(right)


def on_a_structure(kind, code, rng):
    if kind == "heap":
        heap, keys = code(), rng.choices(range(30), k=rng.randint(1, 20))
        for key in keys:
            heap.push(key)
        return (popped := [heap.pop() for _ in keys]), popped == sorted(keys)
    if kind == "union-find":
        sets, graph = code(9), nx.empty_graph(9)
        for _ in range(7):
            graph.add_edge(a := rng.randrange(9), b := rng.randrange(9))
            sets.union(a, b)
        joined = [sets.find(a) == sets.find(b) for a in graph for b in graph]
        return joined, joined == [nx.has_path(graph, a, b) for a in graph for b in graph]
    texts = ["".join(rng.choices("ab", k=rng.randint(1, 4))) for _ in range(rng.randint(8, 16))]
    lexicon, words = code(texts[8:]), set(texts[8:])
    starts = {w[:n]: Status.PREFIX for w in words for n in range(len(w))}
    known = starts | dict.fromkeys(words, Status.WORD)
    said = [lexicon.status(text) for text in texts], sorted(lexicon), len(lexicon)
    return said, said == ([known.get(t, Status.NEITHER) for t in texts], sorted(words), len(words))


def answers(kind, code):
    """On inputs that the checks never use: each answer, and whether an oracle accepts it."""
    ask = on_a_structure if kind in ("heap", "union-find", "lexicon") else on_a_graph
    ask = on_a_board if kind in ("finder", "player") else ask
    for seed in range(25 if ask is on_a_board else 80):
        outcome = attempt(lambda: ask(kind, code, random.Random(seed)), seconds=0.5)  # noqa: B023
        yield outcome.value or (None, False)


@cache
def answers_of_mistake(index):
    program, _, *edits = MISTAKES[index]
    return list(answers(KIND[program], planted(program, *edits)))


MUTATED = [program for program in KIND if program not in (s.TrieLexicon, s.grid_finder)]
MUTANTS = [(program, source) for program in MUTATED for source in dict.fromkeys(mutants(program))]
MUTANTS = MUTANTS[:: 1 if os.environ.get("ALL_MUTANTS") else 7]


@pytest.mark.parametrize(("program", "source"), MUTANTS, ids=lambda x: getattr(x, "__name__", ""))
@pytest.mark.thorough
def test_a_mutant_passes_only_if_right_and_gets_no_other_mistake_s_name(program, source):
    kind, mutant = KIND[program], compiled(program, source)
    feedback = check(kind, mutant)
    assert feedback.passed == all(right for _, right in answers(kind, mutant)), source
    if feedback.unread:  # only an error on every probe leaves room for doubt
        assert "Yours raised" in repr(feedback), source
    if feedback.passed or feedback.unread:
        return
    if "`return`" in (hint := hint_of(feedback)):
        returns = (n for n in ast.parse(source).body[0].body if isinstance(n, ast.Return))
        assert not any(node.value for node in returns), source
    elif hint:
        named = [i for i, m in enumerate(MISTAKES) if m[0] is program and m[1] in hint]
        assert named, (hint, source)
        assert list(answers(kind, mutant)) == answers_of_mistake(named[0]), (hint, source)
