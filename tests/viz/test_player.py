import base64
import json
import re
import zlib
from collections import defaultdict, deque
from html import unescape

import networkx as nx
import pytest
from bs4 import BeautifulSoup

from boggle import Board
from boggle.errors import InputError, InputWarning
from boggle.finder import find_word
from boggle.graphs import (
    a_star,
    as_graph,
    bellman_ford,
    bfs,
    dfs,
    dfs_stack,
    dijkstra,
    kruskal,
    maze,
    prim,
    random_graph,
)
from boggle.lexicons import Trie
from boggle.players import board_first, trie_walker
from boggle.viz import draw_board, side_by_side, step_through

EDGES = [("s", "a", 9), ("s", "b", 1), ("b", "a", 1), ("s", "c", 5), ("a", "c", 1)]
ARROWS, ROADS = as_graph(EDGES, directed=True), as_graph(EDGES)


class Replay:
    """Reads a player's page back, as its script does."""

    def __init__(self, player):
        self.page = BeautifulSoup(player.html, "html.parser")
        packed = base64.b64decode(self.page.select_one(".boggle-player")["data-recording"])
        self.recording = json.loads(zlib.decompress(packed))
        parts = (self.recording[part] for part in ("picture", "panels", "source"))
        self.picture, self.panels, source = (BeautifulSoup(part, "html.parser") for part in parts)
        self.labels, rows, self.sentences, changes = zip(*self.recording["steps"], strict=True)
        self.lines = [source.contents[row].text.strip() for row in rows]
        self.states = []
        for change in changes:
            self.states.append((self.states[-1] if self.states else {}) | change)

    def panel(self, name, step):
        part = self.panels.select_one(f'[data-name="{name}"]')["data-part"]
        return [text + "!" * (look == "stale") for text, look in self.states[step][part]]

    def row(self, name, step):
        cells = self.panels.select(f'[data-row="{name}"]')
        return {cell.parent.b.text: self.states[step][cell["data-part"]] for cell in cells}

    def count(self, kind, look, step):
        parts = self.picture.select(f"svg .{kind}[data-part]")
        return sum(self.states[step].get(part["data-part"]) == look for part in parts)


@pytest.fixture(scope="module")
def player():
    return step_through(dijkstra, ARROWS, "s")


def test_dijkstra_shows_its_line_heap_table_and_sentence(player):
    replay = Replay(player)
    step = replay.sentences.index("a is now 2 away, by way of b.")
    assert replay.lines[step] == "heappush(heap, (through_u, next(ticket), v))"
    assert replay.panel("heap", step) == ["a: 2", "c: 5", "a: 9!"]
    assert replay.row("dist", step) == {"s": "0", "a": "2", "b": "1", "c": "5"}
    assert replay.row("prev", step) == {"s": "–", "a": "b", "b": "s", "c": "s"}
    assert replay.row("done", step) == {"s": "✓", "a": "", "b": "✓", "c": ""}
    assert replay.count("edge", "current", step) == 1
    assert replay.row("dist", -1)["c"] == "3"


def test_the_page_is_one_small_drawing_with_a_filmstrip_and_needs_no_network(player):
    replay = Replay(player)
    assert len(replay.picture.select("svg")) == 1
    assert len(player.html) < 200_000
    assert not re.search(r"https?://", player.html + json.dumps(replay.recording))
    stills = [image["src"] for image in replay.page.select("td img")]
    assert len(set(stills)) == len(stills) == 6
    assert all(still.startswith("data:image/png;base64,") for still in stills)


def test_the_text_tells_the_key_steps_and_the_page_is_the_same_each_time(player):
    heading = "Step player: dijkstra, 23 steps (pop 6, settle 4, look 5, relax 5, stale 2)."
    assert player.text.startswith(heading)
    assert "dist: s=0, a=2, b=1, c=3" in player.text
    assert step_through(dijkstra, ARROWS, "s") == player


@pytest.mark.parametrize(
    ("function", "arguments", "panel"),
    [
        (bfs, ["s"], "queue"),
        (dfs, ["s"], "calls"),
        (dfs_stack, ["s"], "stack"),
        (bellman_ford, ["s"], "queue"),
        (prim, [], "heap"),
        (kruskal, [], "forest"),
    ],
)
def test_each_algorithm_shows_its_container_and_ends_on_a_spanning_tree(function, arguments, panel):
    replay = Replay(step_through(function, ROADS, *arguments))
    assert replay.panels.select(f'[data-name="{panel}"]')
    assert replay.count("edge", "tree", -1) == 3
    assert not [sentence for sentence in replay.sentences if sentence.startswith("Run: ")]


def test_bellman_ford_calls_no_vertex_done_until_it_has_finished():
    trap = as_graph([("s", "a", 1), ("s", "b", 2), ("b", "a", -2), ("a", "t", 1)], directed=True)
    replay = Replay(step_through(bellman_ford, trap, "s"))
    *running, finished = (replay.count("vertex", "done", i) for i in range(len(replay.states)))
    assert not any(running)
    assert finished == len(trap)
    step = replay.sentences.index("b is now 2 away, by way of s.")
    assert replay.panel("improved", step) == ["a"]
    assert replay.count("vertex", "waiting", step) == 1


def test_a_search_for_a_target_ends_on_its_path():
    replay = Replay(step_through(a_star, ROADS, "s", "c", lambda v, target: 0))
    assert replay.count("edge", "done", -1) == 3


def my_bfs(adj, start):
    visited = {start}
    q = deque([start])
    while q:
        node = q.popleft()
        for neighbor in adj[node]:
            if neighbor not in visited:
                visited.add(neighbor)
                q.append(neighbor)
    return visited


@pytest.mark.parametrize("graph", [{1: [2, 3], 2: [1], 3: [1]}, nx.Graph([(1, 2), (1, 3)])])
def test_a_students_unlabelled_function_is_drawn_with_its_own_names(graph):
    replay = Replay(step_through(my_bfs, graph, 1))
    step = replay.sentences.index("q gains 3.")
    assert replay.lines[step] == "q.append(neighbor)"
    assert replay.panel("q", step) == ["2", "3"]
    assert replay.count("edge", "current", step) == 1
    assert [entry.text for entry in replay.picture.select(".legend span")][:2] == [
        "node",
        "neighbor",
    ]


def test_the_finder_shows_its_path_and_its_call_stack():
    replay = Replay(step_through(find_word, Board.parse("tol/oas/ner"), "tool"))
    step = replay.labels.index("found")
    assert replay.count("vertex", "done", step) == 4
    calls = [f"extend({cell}, {index})" for index, cell in enumerate([0, 3, 1, 2])]
    assert replay.panel("calls", step) == ["find_word(board, 'tool')", *calls]


@pytest.mark.parametrize("play", [board_first, trie_walker])
def test_a_player_is_followed_on_the_board_and_in_the_trie(play):
    words = ["cat", "cats", "cow"]
    replay = Replay(step_through(play, Board.parse("ca/ts"), Trie(words), trie=words))
    assert replay.panel("found", -1) == ["cat", "cats"]
    assert len(replay.picture.select("svg .vertex")) == 4 + 7
    assert "“cats” is a word: keep it." in replay.sentences


def test_an_error_is_the_last_step():
    negative = {"s": {"a": 1, "b": 2}, "b": {"a": -2}, "a": {}}
    replay = Replay(step_through(dijkstra, negative, "s"))
    assert replay.labels[-1] == "error"
    assert replay.lines[-1].startswith("raise")
    assert "b → a has the negative weight -2" in replay.sentences[-1]


def test_an_endless_function_says_how_to_narrow_it():
    def forever(n):
        while True:
            n += 1

    player = step_through(forever, 0)
    for shown in player.text, player.html, Replay(player).recording["notice"]:
        assert re.search(r"Stopped after 2,000 steps.*smaller input.*only=", shown)


def test_watching_and_saying_change_nothing():
    def tally(words):
        counts = defaultdict(int)
        for word in words:
            counts[word] += 1  # step: count
        return dict(counts)

    replay = Replay(step_through(tally, "aa", say={"count": "{counts[word]:.1f} of {word}"}))
    assert replay.sentences[1:] == ("1.0 of a", "2.0 of a", "tally returns {'a': 2}.")
    with pytest.raises(InputError, match=r"say\['count'\] raised KeyError.*words, counts, word"):
        step_through(tally, "aa", say={"count": "{counts['z']}"})
    with pytest.warns(InputWarning, match="named cuonts"):
        step_through(tally, "aa", watch="counts cuonts")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: step_through(bfs, ROADS, "s", only="relax"), "the labels are: discover, look"),
        (lambda: step_through(bfs, ROADS, "s", pos={"s": (0, 0)}), "for the vertex 'a'"),
        (
            lambda: step_through(bfs, random_graph(500, 1500, seed=1), 0, only="discover"),
            "too many to step through.*smaller graph",
        ),
        (lambda: step_through(find_word, Board.parse("a" * 169), "b"), "use a small board"),
        (lambda: side_by_side("text"), "players, pictures and tables"),
    ],
)
def test_what_cannot_be_shown_says_why(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_maze_has_no_table_of_its_many_squares():
    replay = Replay(step_through(bfs, maze(5, 6, seed=1), (0, 0), only="discover"))
    assert replay.count("edge", "tree", -1) == 29
    assert not replay.panels.select(".table")


def test_text_stays_text():
    names = ["<script>x()</script>", r"$\frac$", '"&amp;']
    graph = as_graph([(names[0], names[1], 2), (names[1], names[2], 3)])
    replay = Replay(step_through(dijkstra, graph, names[0], title="<i>$x$</i>"))
    assert list(replay.row("dist", -1)) == names
    assert set(names) <= {text.text for text in replay.picture.select("text")}
    assert len(replay.page.select("script")) == 1
    assert not replay.picture.select("script") + replay.panels.select("script")
    filmstrip = replay.page.select_one(".mathjax_ignore").text
    assert all(name in filmstrip for name in [*names, "<i>$x$</i>"])


def test_side_by_side_keeps_the_words_of_each(player):
    picture = draw_board("ca/ts")
    row = side_by_side(player, picture)
    assert row.text == f"{player.text}\n\n{picture.text}"
    assert player.html in row.html
    assert picture.text in unescape(row.html)
