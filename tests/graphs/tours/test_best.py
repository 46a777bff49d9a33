import pytest

from boggle.certificates import check_tour
from boggle.errors import InputError
from boggle.graphs import Tour, best_tour, load_map, read_graph


def test_every_tsplib_file_is_solved_or_within_three_per_cent(reference):
    lines = (reference / "tsplib" / "solutions.txt").read_text(encoding="utf-8").splitlines()
    optima = {line.split()[0]: line.split()[2] for line in lines if line.strip()}
    files = sorted((reference / "tsplib").glob("*.tsp"))
    assert files
    for file in files:
        graph, optimum = read_graph(file), int(optima[file.stem])
        found = best_tour(graph)
        assert check_tour(graph, found.tour, found.length) is None
        assert found.optimal == (len(graph) <= 17)
        assert optimum <= found.length <= optimum * (1 if found.optimal else 1.03), file.name


def test_a_small_graph_may_be_incomplete_and_one_way():
    graph = {"a": {"c": 1}, "b": {"a": 2}, "c": {"b": 3}}
    assert best_tour(graph) == Tour(6, ["a", "c", "b"], optimal=True)


def test_a_heuristic_tour_is_never_called_optimal():
    graph = load_map(18).flights
    found = best_tour(graph)
    assert not found.optimal
    assert check_tour(graph, found.tour, found.length) is None


def test_a_large_incomplete_graph_is_refused_with_the_reason():
    with pytest.raises(InputError, match=r"more than 17 cities .* has none to"):
        best_tour(load_map(18).roads)
