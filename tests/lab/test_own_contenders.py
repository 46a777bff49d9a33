"""Code from outside that changes its input, returns the wrong shape or fails."""

import heapq
from dataclasses import replace
from math import inf

import pytest

from boggle import Board
from boggle.errors import InputError, InputWarning
from boggle.finder import find_word
from boggle.graphs import UnionFind, bfs, dijkstra, prim, topological_order
from boggle.lab import Plan, run_study
from boggle.lab.studies import find_study
from boggle.lexicons import HashLexicon
from boggle.players import board_first


def first_case(name, **extra):
    study = find_study(name)
    return run_study(replace(study, quick=Plan(study.quick.cases[:1], repeats=2)), extra=extra)


def emptying(function):
    def run(graph, *arguments):
        result = function(graph, *arguments)
        for neighbours in graph.values():
            neighbours.clear()
        return result

    return run


def bfs_that_empties(graph, source):
    return emptying(bfs)(graph, source)


def dijkstra_that_empties(graph, source):
    return emptying(dijkstra)(graph, source)


def prim_that_empties(graph):
    return emptying(prim)(graph)


def finder_that_blanks(board, word):
    path = find_word(board, word)
    object.__setattr__(board, "faces", ("z",) * len(board.faces))
    return path


def player_that_forgets(board, lexicon, min_length):
    found = board_first(board, lexicon, min_length)
    lexicon.forgotten = True
    return found


class LexiconThatEmpties(HashLexicon):
    def __init__(self, words):
        super().__init__(words)
        if isinstance(words, list):
            words.clear()


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("traversal", bfs_that_empties),
        ("shortest-paths", dijkstra_that_empties),
        ("spanning-density", prim_that_empties),
        ("finder", finder_that_blanks),
        ("players", player_that_forgets),
        ("player-lexicons", LexiconThatEmpties),
        ("lexicon-build", LexiconThatEmpties),
        ("lexicon-lookup", LexiconThatEmpties),
    ],
)
def test_code_that_changes_its_input_is_named_and_harms_nobody(name, code):
    before = first_case(name)
    with pytest.warns(InputWarning, match="'mine' changed its input"):
        rows = first_case(name, mine=code)
    mine = rows[find_study(name).contender] == "mine"
    assert list(rows.status[mine]) == ["changed its input"] * 2
    assert list(rows.status[~mine]) == ["ok"] * 2
    assert set(rows.checksum) == set(before.checksum) == set(first_case(name).checksum)


@pytest.mark.parametrize("result", [None, [1, 2], "abc"])
@pytest.mark.parametrize("name", ["traversal", "shortest-paths", "spanning-trees"])
def test_the_wrong_shape_is_refused_and_its_author_named(name, result):
    with pytest.raises(InputError, match=r"'mine'.*check says why"):
        first_case(name, mine=lambda graph, source=None: result)


@pytest.mark.parametrize("name", ["players", "lexicon-build"])
def test_a_number_is_no_player_and_no_lexicon(name):
    with pytest.raises(InputError, match=r"'mine' .*check says why"):
        first_case(name, mine=lambda *arguments: 7)


def test_added_code_that_raises_drops_out_and_ours_goes_on():
    with pytest.warns(InputWarning, match=r"'mine' failed: AttributeError.*check says why"):
        rows = first_case("lexicon-lookup", mine=lambda words: 7)
    assert list(rows.status) == ["failed", "ok", "ok"]


def test_an_order_that_is_not_topological_is_not_timed():
    with pytest.raises(InputError, match="not a topological order"):
        first_case("graph-properties", mine=lambda dag: sorted(dag, reverse=True))


def pairs_dijkstra(n, adjacent, start):
    dist, heap = [inf] * n, [(0, start)]
    while heap:
        d, u = heapq.heappop(heap)
        if d < dist[u]:
            dist[u] = d
            for v, weight in adjacent[u]:
                heapq.heappush(heap, (d + weight, v))
    return dist


def weight_of_tree(n, edges):
    sets = UnionFind(range(n))
    return sum(w for u, v, w in sorted(edges, key=lambda edge: edge[2]) if sets.union(u, v))


def dfs_order(graph, start):
    order, stack = {}, [start]
    while stack:
        if (u := stack.pop()) not in order:
            order[u] = None
            stack.extend(graph[u])
    return list(order)


def exists(rows, word):
    return bool(
        find_word(Board(len(rows), len(rows[0]), tuple(x for row in rows for x in row)), word)
    )


class InsertAndSearch:
    def __init__(self):
        self.words, self.prefixes = set(), set()

    def insert(self, word):
        self.words.add(word)
        self.prefixes.update(word[:end] for end in range(len(word) + 1))

    def search(self, word):
        return word in self.words

    def startsWith(self, prefix):
        return prefix in self.prefixes


class CountedSets:
    def __init__(self, n):
        self.sets = UnionFind(range(n))

    def find(self, v):
        return self.sets.find(v)

    def union(self, u, v):
        self.sets.union(u, v)


def push(heap, item):
    heapq.heappush(heap, item)


def pop(heap):
    return heapq.heappop(heap)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("shortest-paths", pairs_dijkstra),
        ("shortest-paths-worst-case", pairs_dijkstra),
        ("spanning-trees", weight_of_tree),
        ("traversal", dfs_order),
        ("graph-properties", topological_order),
        ("finder", exists),
        ("lexicon-lookup", InsertAndSearch),
        ("lexicon-build", InsertAndSearch),
        ("lexicon-memory", InsertAndSearch),
        ("priority-queues", (push, pop)),
        ("union-find", CountedSets),
    ],
)
def test_code_in_another_convention_is_timed_and_agrees(name, code):
    rows = first_case(name, mine=code)
    assert list(rows.status) == ["ok"] * 4
    assert rows.checksum.nunique() == 1


def test_a_lexicon_that_cannot_list_its_words_gets_no_time_for_it():
    with pytest.warns(InputWarning, match="__iter__"):
        rows = first_case("lexicon-iteration", mine=InsertAndSearch)
    assert list(rows.status[rows.lexicon == "mine"]) == ["unavailable"]
