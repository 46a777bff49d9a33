"""The player tells and draws what a run did, also when the code is wrong."""

import pytest

from boggle import Board
from boggle.classroom import Exercise
from boggle.lexicons import Trie
from boggle.viz import step_through
from tests.cells_support import cell
from tests.viz.witness import faults

FINDER = """
def find(board, word):
    path = []

    def extend(cell, index):
        face = board.faces[cell]
        if not word.startswith(face, index):
            return False  # step: mismatch
        if cell in path:
            return False  # step: used
        path.append(cell)  # step: choose
        if index + len(face) == len(word):
            return True  # step: found
        if any(extend(other, index + len(face)) for other in board.neighbours[cell]):
            return True
        path.pop()  # step: backtrack
        return False

    return path if any(extend(cell, 0) for cell in board.cells) else None
"""


def sentences(player):
    return [step.sentence for step in player.steps[1:-1]]


def owned(player, step, kind, drawing=0):
    return {p.owner: p.shape for p, _ in player.drawings[drawing].at(step) if p.kind == kind}


@pytest.mark.parametrize(
    ("right", "wrong", "board", "word", "told"),
    [
        ("board.neighbours[cell]", "board.cells", "tol/oas/ner", "rot", "find returns [8, 1, 0]."),
        ("(face, index)", "(face[0], index)", "qi/ts", "qxit", "The path spells “quit”."),
        ("index + len(face) == len(word)", "False", "ca/ts", "cat", "path loses 2."),
        ("path.pop()  # step: backtrack", "", "tol/oas/ner", "tool", "3 in path, so return False."),
    ],
)
def test_a_broken_finder_is_drawn_and_told_as_it_ran(right, wrong, board, word, told):
    def player():
        say = {"found": "The path spells “{spelt}”.", "backtrack": "{nothing}"}
        find = cell(FINDER.replace(right, wrong))["find"]
        return step_through(find, Board.parse(board), word, say=say)

    assert list(faults(player)) == []
    assert told in [step.sentence for step in player().steps]


def test_a_label_brings_no_sentence_about_the_right_algorithm():
    player = step_through(cell(FINDER)["find"], Board.parse("ca/ts"), "as")
    assert sentences(player)[:2] == [
        "not 'as'.startswith('c', 0), so return False.",
        "path gains 1.",
    ]


def test_a_line_is_told_with_its_own_work_alone():
    def choose(sol, left):
        if not left:
            return len(sol)
        sol = [*sol, left]
        choose(sol, left - 1)
        sol.pop()
        return 0

    assert sentences(step_through(choose, [], 1)) == [
        "Run: if not 1",
        "sol = [1].",
        "Run: choose(sol, 1 - 1)",
        "Run: if not 0",
        "not 0, so return len(sol).",
        "sol loses 1.",
        "Run: return 0",
    ]


def test_a_table_of_two_buckets_is_replaced_only_when_the_new_one_is_full():
    def build(words, size):
        buckets = [[] for _ in range(size)]
        for word in words:
            buckets[len(word) % size].append(word)  # step: add
        return buckets

    def grow(words):
        table = build(words, 2)
        table = build(words, 2 * len(table))  # step: grow

    words = "to", "be", "four"
    player = step_through(grow, words, say={"grow": "Use {len(table)} buckets."})
    assert sentences(player)[-2:] == ["buckets[0] gains four.", "Use 4 buckets."]
    texts = {key: shape.text for key, shape in owned(player, 3, "name").items()}
    assert texts == {0: "0", 1: "1", (0, 0): "to", (0, 1): "be", (0, 2): "four"}


@pytest.mark.parametrize(("heap", "top", "places"), [([], 0, range(7)), ([0], 1, range(1, 8))])
def test_a_heap_leaves_out_place_0_only_if_the_run_does(heap, top, places):
    def push_all(heap, items):
        for item in items:
            heap.append(item)
            i = len(heap) - 1
            while i > top and heap[i // 2] > heap[i]:
                heap[i], heap[i // 2] = heap[i // 2], heap[i]
                i //= 2

    player = step_through(push_all, heap, (7, 5, 8, 4, 9, 6, 2))
    assert set(owned(player, -1, "name")) == set(places)
    assert set(owned(player, -1, "edge")) == {(i // 2, i) for i in places[1:]}


def test_no_arrow_of_a_wide_tree_passes_behind_a_node():
    def join(parent):
        for v in range(1, len(parent)):
            parent[v] = 0

    assert len(step_through(join, list(range(8))).drawings) == 2
    assert list(faults(lambda: step_through(join, list(range(8))))) == []


@pytest.mark.parametrize(("words", "nodes"), [(["a"], 2), (["aa", "ab", "b", "ba"], 6)])
def test_one_of_our_tries_is_a_trie_however_small(words, nodes):
    def descend(node, text):
        for letter in text:
            node = node.get(letter, {})

    player = step_through(descend, Trie(words).root, "ab")
    assert player.graph is None
    assert (len(owned(player, 0, "vertex")), len(owned(player, 0, "edge"))) == (nodes, nodes - 1)


def test_an_exercise_steps_through_the_students_function_each_time():
    def prepare(items):
        return iter(sorted(items))  # step: sort

    def run(code, items):
        return code(prepare(items).__next__)

    def second(take):
        return take() + take()

    feedback = Exercise("Two", reference=second, run=run, examples=[[2, 1]]).check(second)
    for _ in range(2):
        assert feedback.player().steps[-1].sentence == "second returns 3."


@pytest.mark.parametrize(
    ("body", "options", "error"),
    [("next(iter([]))", {}, "StopIteration"), ("u = 1 / 0", {"roles": {"current": "u"}}, "Zero")],
)
def test_a_run_is_shown_up_to_its_failure(body, options, error):
    function = cell(f"def f(graph):\n    {body}\n")["f"]
    last = step_through(function, {"a": ["b"], "b": []}, **options).steps[-1]
    assert last.sentence.startswith(f"f raised {error}")


@pytest.mark.parametrize(
    "edges",
    [[(0, 1, 1), (0, 2, 2), (1, 2, 3), (2, 3, 4)], [(0, 1, 5), (0, 2, 5), (1, 2, 5), (1, 3, 5)]],
)
def test_small_weights_are_not_taken_for_vertices_that_the_union_find_lacks(edges):
    def kruskal(count, edges):
        parent, tree = list(range(count)), []

        def find(x):
            while parent[x] != x:
                x = parent[x]
            return x

        for u, v, weight in edges:
            if find(u) != find(v):
                parent[u] = v
                tree.append((u, v, weight))
        return tree

    graph = step_through(kruskal, 4, edges).graph
    assert {(u, v, w) for u in graph for v, w in graph[u].items() if u < v} == set(edges)
