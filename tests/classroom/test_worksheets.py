import networkx as nx
import numpy as np
import pytest

from boggle.classroom import worksheet
from boggle.classroom.worksheets.puzzles import make_puzzle, own_puzzle
from boggle.classroom.worksheets.tasks import TASKS, task_for
from boggle.errors import InputError
from boggle.graphs import as_graph

seeds = pytest.mark.parametrize("seed", range(6))


def key_and_network(algorithm, seed):
    graph, _ = make_puzzle(seed)
    network = nx.Graph({u: {v: {"weight": w} for v, w in graph[u].items()} for u in graph})
    return TASKS[algorithm].trace(graph, "A")[0], network


def edge_name(edge):
    return "–".join(sorted(edge[:2]))


@seeds
def test_the_bfs_key_follows_the_alphabetical_rule(seed):
    rows, network = key_and_network("bfs", seed)
    order = ["A", *(v for _, v in nx.bfs_edges(network, "A", sort_neighbors=sorted))]
    found = dict(nx.bfs_successors(network, "A", sort_neighbors=sorted))
    assert [row["Visit"] for row in rows] == order
    for done, row in enumerate(rows, 1):
        seen = 1 + sum(len(found.get(u, [])) for u in order[:done])
        assert row["dist"] == str(nx.shortest_path_length(network, "A", row["Visit"]))
        assert row["Newly found"] == " ".join(found.get(row["Visit"], ["none"]))
        assert row["Queue afterwards"] == (" ".join(order[done:seen]) or "empty")


@seeds
def test_each_row_of_the_dijkstra_key_holds_the_one_best_offer_so_far(seed):
    rows, network = key_and_network("dijkstra", seed)
    dist = nx.single_source_dijkstra_path_length(network, "A")
    order = sorted(dist, key=dist.get)
    assert len(set(dist.values())) == len(dist)
    assert [row["Settle"] for row in rows] == order
    for done, row in enumerate(rows, 1):
        for v in order[1:]:
            ways = [u for u in order[:done] if u in network[v]]
            offers = {dist[u] + network[u][v]["weight"]: u for u in ways}
            assert len(offers) == len(ways)
            assert row[v] == (f"{min(offers)} ({offers[min(offers)]})" if offers else "∞")


@seeds
def test_the_prim_key_takes_the_lightest_edge_that_leaves_the_tree(seed):
    rows, network = key_and_network("prim", seed)
    inside = {"A"}
    for row in rows:
        edge = min(nx.edge_boundary(network, inside, data="weight"), key=lambda edge: edge[2])
        inside.add(edge[1])
        assert list(row.values()) == [edge_name(edge), str(edge[2]), " ".join(sorted(inside))]
    assert inside == set(network)


@seeds
def test_the_kruskal_key_keeps_the_one_minimum_tree(seed):
    rows, network = key_and_network("kruskal", seed)
    edges = sorted(network.edges(data="weight"), key=lambda edge: edge[2])
    assert len({weight for _, _, weight in edges}) == len(edges)
    assert [row["Edge"] for row in rows] == [edge_name(edge) for edge in edges[: len(rows)]]
    kept = {row["Edge"] for row in rows if row["Keep or skip"] == "keep"}
    assert kept == set(map(edge_name, nx.minimum_spanning_edges(network)))
    assert len(rows) >= len(kept) + 2
    assert rows[-1]["Trees afterwards"] == "ABCDEFGH"


def test_a_seed_decides_the_graph():
    assert make_puzzle(3) == make_puzzle(3)
    assert make_puzzle(3) != make_puzzle(4)


@pytest.mark.parametrize("algorithm", TASKS)
def test_the_sheet_and_its_key_are_saved_apart(algorithm, tmp_path):
    made = worksheet(algorithm, seed=7)
    sheet, key = (path.read_text("utf-8") for path in made.save(tmp_path / "week 3"))
    assert key.count('"></td>') == 0 < sheet.count('"></td>')
    assert "Highlighted" in key
    assert "Highlighted" not in sheet + repr(made)
    for page in (sheet, key):
        assert page.count("src=") == page.count('src="data:image/png') == 1
        assert "href=" not in page
    assert made.key.html in made._repr_html_().partition("<details>")[2]


def test_no_sheet_replaces_another_or_an_edited_one(tmp_path):
    first = worksheet("dijkstra", seed=7)
    sheet, key = first.save(tmp_path)
    assert first.save(tmp_path) == [sheet, key]
    other, _ = worksheet("dijkstra", seed=7, source="C").save(tmp_path)
    assert (sheet.name, other.name) == ("dijkstra-7.html", "dijkstra-7-from-C.html")
    key.write_text("My remarks")
    copies = first.save(tmp_path)
    assert [path.stem for path in copies] == ["dijkstra-7-copy-2", "dijkstra-7-copy-2-key"]
    assert key.read_text() == "My remarks"
    assert "Start at A" in sheet.read_text("utf-8")
    assert "Start at C" in other.read_text("utf-8")


@seeds
def test_a_dijkstra_key_that_is_too_wide_lists_each_improvement(seed):
    network = nx.connected_watts_strogatz_graph(15, 4, 0.5, seed=seed)
    for power, (u, v) in enumerate(network.edges):  # no two routes weigh the same
        network[u][v]["weight"] = 2 ** (power * 7 % 30)
    graph, _ = own_puzzle(as_graph(network), "dijkstra")
    rows, _ = task_for("dijkstra", graph, "0").trace(graph, "0")
    dist, paths = nx.single_source_dijkstra(network, 0)
    best = {0: 0}
    for row, u in zip(rows, sorted(dist, key=dist.get), strict=True):
        offers = {v: dist[u] + network[u][v]["weight"] for v in sorted(network[u])}
        better = {v: offer for v, offer in offers.items() if offer < best.get(v, np.inf)}
        best |= better
        improved = ", ".join(f"{v} at {offer}" for v, offer in better.items()) or "none"
        prev = str(paths[u][-2]) if u else "none"
        assert list(row.values()) == [str(u), str(dist[u]), prev, improved]


@pytest.mark.parametrize("arguments", [("dfs", 0), ("bfs", None), ("bfs", "../x")])
def test_a_wrong_argument_is_refused(arguments):
    with pytest.raises(InputError):
        worksheet(*arguments)


def test_a_seed_can_come_from_numpy():
    assert repr(worksheet("bfs", np.int64(1))) == repr(worksheet("bfs", 1))


@pytest.mark.parametrize("seed", range(20))
def test_the_keys_to_a_graph_full_of_ties_are_right(seed):
    network = nx.connected_watts_strogatz_graph(11, 4, 0.5, seed=seed)
    for u, v in network.edges:
        network[u][v]["weight"] = (u * v + seed) % 3
    graph, order = own_puzzle(as_graph(network), "prim")
    assert (list(graph), order) == ([str(v) for v in range(11)], "numerical")
    last = TASKS["dijkstra"].trace(graph, "3")[0][-1]
    dist = nx.single_source_dijkstra_path_length(network, 3)
    assert {v: int(last[str(v)].split()[0]) for v in network} == dist
    prim, kruskal = (TASKS[name].trace(graph, "3")[1] for name in ["prim", "kruskal"])
    assert sum(w for _, _, w in prim) == nx.minimum_spanning_tree(network).size("weight")
    assert set(map(edge_name, prim)) == set(map(edge_name, kruskal))  # one rule, so one tree


def test_a_sheet_on_ones_own_graph_says_how_to_break_ties():
    roads = [("York", "<b>", 2), ("York", "Hull", 2), ("Hull", "<b>", 0.5)]
    made = worksheet("dijkstra", graph=roads, source="York")
    assert "Start at York" in repr(made)
    assert "equally near in alphabetical order" in repr(made)
    assert "2 | <b> | 2 (York) | 2 (York) | 0" in made.key.text
    assert "<b>" not in made._repr_html_()


@pytest.mark.parametrize(
    ("algorithm", "graph", "cause"),
    [
        ("dijkstra", {"A": {"B": -1}, "B": {}}, "negative"),
        ("prim", {"A": {"B": 1}, "B": {}}, "undirected"),
        ("kruskal", [("A", "B", 1), ("C", "D", 1)], "connected"),
        ("bfs", nx.path_graph(40), "2 to 15 vertices"),
    ],
)
def test_a_graph_that_cannot_be_traced_is_refused(algorithm, graph, cause):
    with pytest.raises(InputError, match=cause):
        worksheet(algorithm, graph)
