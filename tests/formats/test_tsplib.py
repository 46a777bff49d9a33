import gzip
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.errors import InputError, InputWarning
from boggle.formats.tsplib import MAX_CITIES
from boggle.graphs import read_graph, tour_length

TRIANGLE = """NAME: three
TYPE: TSP
DIMENSION: 3
EDGE_WEIGHT_TYPE: EUC_2D
NODE_COORD_SECTION
1 0 0
2 3 0
3 0 4
EOF
"""
SIDES = {1: {2: 3, 3: 4}, 2: {1: 3, 3: 5}, 3: {1: 4, 2: 5}}


def matrix(layout, numbers, size=4):
    return (
        f"DIMENSION: {size}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\n"
        f"EDGE_WEIGHT_SECTION\n{numbers}\n"
    )


@pytest.fixture
def read(tmp_path):
    def read(content, format="tsplib"):
        path = tmp_path / "my cités.tsp"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_graph(path, format=format)

    return read


@pytest.mark.parametrize(
    "content",
    [
        TRIANGLE,
        TRIANGLE.replace("\n", "\r\n"),
        TRIANGLE.replace("\n", "\r"),
        TRIANGLE.encode("utf-8-sig"),
        TRIANGLE.encode("utf-16"),
        gzip.compress(TRIANGLE.encode()),
        TRIANGLE.replace("\n", "  \n\n# a remark\n  "),
        TRIANGLE.replace("3 0\n", "3 0  # east\n"),
        TRIANGLE.replace(":", " :"),
        TRIANGLE.replace(":", ""),
        TRIANGLE.replace(" ", "\t"),
        TRIANGLE.lower(),
        TRIANGLE.replace("EOF\n", ""),
        TRIANGLE.replace("TSP", "TSP (M. Hofmeister)"),
        TRIANGLE.replace("SECTION", "SECTION :"),
        TRIANGLE.replace("2 3 0", "0002 3.0e+00 -0.0"),
        TRIANGLE.replace("EOF", "DISPLAY_DATA_SECTION\n1 9 9\n2 8 8\n3 7 7"),
    ],
)
def test_a_file_as_people_save_it(read, content):
    assert read(content) == read(content, format=None) == SIDES


def test_a_title_is_skipped_with_a_warning(read):
    with pytest.warns(InputWarning, match="line 1: skipped 'My cities'"):
        assert read("My cities\n" + TRIANGLE) == SIDES


def test_data_after_the_end_is_not_dropped_silently(read):
    with pytest.warns(InputWarning, match="line 10: skipped everything after EOF"):
        assert read(TRIANGLE + "4 1 1\n") == SIDES


@pytest.mark.parametrize(
    ("kind", "x", "distance"),
    [
        ("EUC_2D", 2.5, 3),
        ("EUC_2D", 2.49, 2),
        ("CEIL_2D", 2.1, 3),
        ("ATT", 10, 4),
        ("GEO", 0.3, 56),
    ],
)
def test_distances_are_rounded_as_tsplib_rounds_them(read, kind, x, distance):
    text = f"DIMENSION: 2\nEDGE_WEIGHT_TYPE: {kind}\nNODE_COORD_SECTION\n1 0 0\n2 {x} 0"
    assert read(text)[1][2] == distance


@pytest.mark.parametrize(
    ("layout", "numbers"),
    [
        ("FULL_MATRIX", "0 12 13 14\n12 0 23 24\n13 23 0 34\n14 24 34 0"),
        ("UPPER_ROW", "12 13 14\n23 24\n34"),
        ("LOWER_COL", "12 13 14 23 24 34"),
        ("LOWER_ROW", "12\n13 23\n14 24 34"),
        ("UPPER_COL", "12 13\n23 14\n24 34"),
        ("UPPER_DIAG_ROW", "0 12 13 14 0 23 24 0 34 0"),
        ("LOWER_DIAG_COL", "0 12 13 14 0 23 24 0 34 0"),
        ("LOWER_DIAG_ROW", "0 12 0 13 23 0 14 24 34 0"),
        ("UPPER_DIAG_COL", "0 12 0 13 23 0 14 24 34 0"),
    ],
)
def test_every_matrix_layout(read, layout, numbers):
    cities = range(1, 5)
    expected = {u: {v: 10 * min(u, v) + max(u, v) for v in cities if v != u} for u in cities}
    assert read(matrix(layout, numbers)) == expected


def test_a_full_matrix_may_be_one_way(read):
    text = "TYPE: ATSP\n" + matrix("FULL_MATRIX", "9999 1\n2.5 9999", size=2)
    assert read(text) == {1: {2: 1}, 2: {1: 2.5}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            TRIANGLE.replace("N: 3", f"N: {MAX_CITIES + 1}"),
            "line 3: 2501 cities are past the limit",
        ),
        (TRIANGLE.replace("N: 3", "N: " + "9" * 5000), "line 3: .* past the limit"),
        (TRIANGLE.replace("N: 3", "N: -3"), "line 3: DIMENSION must be a number"),
        (TRIANGLE.replace("N: 3", "N: 4"), "line 9: DIMENSION is 4, but the cities end after 3"),
        (TRIANGLE.replace("N: 3", "N: 2"), "line 8: there is more data"),
        (TRIANGLE.replace("DIMENSION: 3\n", ""), "line 4: DIMENSION must come before"),
        (TRIANGLE.replace("EOF", "DIMENSION: 4"), "line 9: DIMENSION was already given"),
        (TRIANGLE.replace("TSP", "CVRP"), "line 2: TYPE 'CVRP' is not one of"),
        (TRIANGLE.replace("EUC_2D", "XRAY1"), "line 4: EDGE_WEIGHT_TYPE 'XRAY1'"),
        (TRIANGLE.replace("EDGE_WEIGHT_TYPE: EUC_2D\n", ""), "EDGE_WEIGHT_TYPE must come before"),
        (TRIANGLE.replace("2 3 0", "2 3"), "line 7: expected a city's number, x and y"),
        (TRIANGLE.replace("2 3 0", "2 3,5 0"), "line 7: '3,5' is not a number"),
        (TRIANGLE.replace("2 3 0", "2 nan 0"), "line 7: 'nan' is not a number"),
        (TRIANGLE.replace("2 3 0", "2 1e200 0"), "line 7: '1e200' is not a number"),
        (TRIANGLE.replace("2 3 0", "1 3 0"), "line 7: city 1 is listed twice"),
        (TRIANGLE.replace("EOF", "FIXED_EDGES_SECTION"), "line 9: cannot take FIXED_EDGES"),
        (TRIANGLE.replace("EOF", "NODE_COORD_SECTION"), "line 9: there is a second"),
        (matrix("UPPER_ROW", "1 2 3 4 5"), "line 5: the matrix ends before the edge from 3 to 4"),
        (matrix("UPPER_ROW", "1 2 3 4 5 6 7"), "line 5: there is more data"),
        (matrix("FUNCTION", "1"), "line 4: a matrix needs an EDGE_WEIGHT_FORMAT"),
        ("", "there are no distances"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(read, text, cause):
    with pytest.raises(InputError, match=rf"cités\.tsp.*{cause}"):
        read(text)


@given(
    st.sampled_from([TRIANGLE, TRIANGLE.replace("EUC_2D", "GEO"), matrix("UPPER_ROW", "1 2 3", 3)]),
    st.integers(0, 110),
    st.integers(0, 8),
    st.text(max_size=4) | st.sampled_from(["\n", " inf ", "EOF", "1e140", "\nDIMENSION: 1\n"]),
)
def test_any_damage_gives_a_complete_graph_or_our_error(read, text, start, cut, insert):
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        try:
            graph = read(text[:start] + insert + text[start + cut :])
        except InputError as error:
            assert "cités.tsp" in str(error)
        else:
            assert all(len(row) == len(graph) - 1 for row in graph.values())


@pytest.mark.parametrize("text", ["name,type,3", "dimension,eof,3", "type tsp 4"])
def test_an_edge_list_is_not_taken_for_tsplib(read, text):
    assert len(read(text, format=None)) == 2


def test_published_tours_have_their_published_lengths(reference):
    lines = (reference / "tsplib" / "solutions.txt").read_text(encoding="utf-8").splitlines()
    optima = {line.split()[0]: line.split()[2] for line in lines if line.strip()}
    files = sorted((reference / "tsplib").glob("*.opt.tour"))
    assert files
    for file in files:
        name = file.name.split(".")[0]
        cities = file.read_text(encoding="utf-8").split("TOUR_SECTION")[1].split("-1")[0]
        tour = [int(city) for city in cities.split()]
        assert tour_length(read_graph(file.with_name(f"{name}.tsp")), tour) == int(optima[name])
