import pytest


@pytest.fixture
def run(command, tmp_path):
    def run(algorithm, text, *options):
        path = tmp_path / "edges.txt"
        path.write_text(text, encoding="utf-8")
        return command("graph", algorithm, path, *options)

    return run


DETOUR = "s a 9\ns b 1\nb a 1\ns c 5\na c 1\nz s 1"
NEGATIVE = "s a 1\ns b 2\nb a -2"


def test_distances_cover_the_reachable_vertices_only(run):
    options = ("--source", "s", "--directed", "--json")
    assert run("dijkstra", DETOUR, *options).rows == [
        {
            "dist": {"s": 0, "a": 2, "b": 1, "c": 3},
            "prev": {"s": None, "a": "b", "b": "s", "c": "a"},
        }
    ]
    assert run("bfs", DETOUR, *options).rows[0]["dist"] == {"s": 0, "a": 1, "b": 1, "c": 1}
    assert run("bfs", DETOUR, "--source", "s", "--json").rows[0]["dist"]["z"] == 1


def test_the_table_lists_the_nearest_first(run):
    assert run("dijkstra", "0 1 0.1\n1 2 0.2\n0 2 9\n3 4 1", "--source", "0").out.splitlines() == [
        "vertex  dist  prev",
        "0       0     -",
        "1       0.1   0",
        "2       0.3   1",
        "3 of 5 vertices can be reached from 0.",
    ]


def test_dijkstra_refuses_the_negative_edge_that_bellman_ford_takes(run):
    options = ("--source", "s", "--directed", "--json")
    refused = run("dijkstra", NEGATIVE, *options)
    assert (refused.status, refused.out) == (2, "")
    assert "b → a" in refused.err
    assert run("bellman-ford", NEGATIVE, *options).rows[0]["dist"]["a"] == 0
    assert "--directed" in run("bellman-ford", NEGATIVE, "--source", "s").err


def test_the_source_is_found_as_typed_or_the_message_helps(run):
    text = "São Paulo,Köln,2"
    assert run("bfs", text, "--source", "Sa\u0303o Paulo").status == 0
    assert "did you mean 'Köln'" in run("bfs", text, "--source", "köln").err
    missing = run("bfs", text, "--source", "Oslo")
    assert missing.status == 2
    assert "no vertex 'Oslo': its first vertices are 'São Paulo', 'Köln'" in missing.err


@pytest.mark.parametrize("algorithm", ["prim", "kruskal"])
def test_a_disconnected_graph_gives_a_forest(run, algorithm):
    text = "a b 1\nb c 2\na c 3\nx y 4"
    [row] = run(algorithm, text, "--json").rows
    assert (row["weight"], row["trees"]) == (7, 2)
    assert sorted(row["edges"]) == [["a", "b", 1], ["b", "c", 2], ["x", "y", 4]]
    assert "forest of 2 trees, of weight 7." in run(algorithm, text).out


def test_a_tour(run):
    text = "a b 1\nb c 1\nc d 1\nd a 1\na c 9\nb d 9"
    [row] = run("tsp", text, "--json").rows
    assert (row["length"], sorted(row["tour"]), row["optimal"]) == (4, list("abcd"), True)
    assert "Length 4: proved shortest." in run("tsp", text).out
    assert run("tsp", "a b 1\nb c 1").status == 2


def test_warnings_and_errors_stay_off_standard_output(run, command, tmp_path):
    result = run("prim", "Roads\na,b,1", "--json")
    assert (result.rows[0]["weight"], "as a title" in result.err) == (1, True)
    for bad in (run("prim", "a,b,1\nb,c,x"), command("graph", "prim", tmp_path / "absent")):
        assert (bad.status, bad.out, bad.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("algorithm", ["prim", "kruskal"])
@pytest.mark.parametrize(("name", "weight"), [("tinyEWG", 1.81), ("mediumEWG", 10.46351)])
def test_published_trees(command, reference, algorithm, name, weight):
    [row] = command("graph", algorithm, reference / f"algs4/{name}.txt", "--json").rows
    assert row["weight"] == pytest.approx(weight)


@pytest.mark.parametrize(
    ("algorithm", "name", "dist"),
    [
        ("dijkstra", "tinyEWD", [0, 1.05, 0.26, 0.99, 0.38, 0.73, 1.51, 0.60]),
        ("dijkstra", "mediumEWD", [0, 0.71, 0.65, 0.46, 0.42]),
        ("bellman-ford", "tinyEWDn", [0, 0.93, 0.26, 0.99, 0.26, 0.61, 1.51, 0.60]),
    ],
)
def test_published_distances(command, reference, algorithm, name, dist):
    path = reference / f"algs4/{name}.txt"
    [row] = command("graph", algorithm, path, "--source", 0, "--directed", "--json").rows
    assert [round(row["dist"][str(v)], 2) for v in range(len(dist))] == dist


def test_a_published_tour(command, reference):
    [row] = command("graph", "tsp", reference / "tsplib/burma14.tsp", "--json").rows
    assert (row["length"], row["optimal"]) == (3323, True)
