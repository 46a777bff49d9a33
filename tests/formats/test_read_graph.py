import csv
import gzip
import io
import unicodedata
import warnings

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boggle.errors import InputError, InputWarning
from boggle.formats.graphs import building
from boggle.graphs import as_graph, bfs, dijkstra, edge_list, read_graph

pytestmark = pytest.mark.filterwarnings("error::boggle.errors.InputWarning")

ABC = {"a": {"b": 1.5}, "b": {"c": 2}, "c": {"a": 0}}
TOWNS = {"New York": {"São Paulo": 1.5}, "São Paulo": {"Köln": 2}, "Köln": {}}
TOWNS_CSV = "from,to,km\nNew York,São Paulo,1.5\nSão Paulo,Köln,2\n"
NUMBERED = {0: {1: 1}, 1: {2: 1}, 2: {0: 1}, 3: {}}


@pytest.fixture
def read(tmp_path):
    def read(content, directed=True, **options):
        path = tmp_path / "mes arêtes.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_graph(path, directed, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "a,b,1.5\nb,c,2\nc,a,0",
        "a;b;1,5\nb;c;2\nc;a;0",
        "a;b;1.5\nb;c;2\nc;a;0",
        "a\tb\t1.5\nb\tc\t2\nc\ta\t0",
        "a\tb\t1,5\nb\tc\t2\nc\ta\t0",
        "a b 1.5\nb c 2\nc a 0",
        "a b 1,5\nb c 2\nc a 0",
        "a b 1,5\nb c 2,0\nc a 0,0",
        "a b\t1.5\nb c\t2\nc a\t0",
        "a\tb 1.5\nb c   2\nc\t\ta\t0",
        'a,b,"1,5"\nb,c,2\nc,a,0',
        '"a" , "b" , "1.5"\n"b","c","2"\n"c","a","0"',
        "  a , b , 1.5  \n\n\n b, c, 2\nc ,a ,0\n\n",
        "a,b,1.5,,\n,,,,\nb,c,2,,\nc,a,0,,\n,,,,",
        "# roads\na b 1.5 # the long way\n  # more\nb c 2 #short, flat\nc a 0",
        "a,b,1.5 # the long way\nb,c,2\nc,a,0",
        "a,b,+15e-1\nb,c,2.\nc,a,-0",
        "source,target,weight\na,b,1.5\nb,c,2\nc,a,0",
        "u v w\na b 1.5\nb c 2\nc a 0",
        "a,b,weight\na,b,1.5\nb,c,2\nc,a,0",
        "Distance (km),To,From\n1.5,b,a\n2,c,b\n0,a,c",
        "from,to,cost\na,b,1.5\nfrom,to,cost\nb,c,2\nc,a,0",
        ",source,target,weight\n0,a,b,1.5\n1,b,c,2\n2,c,a,0",
        "a b {'weight': 1.5}\nb c {'weight': 2}\nc a {'weight': 0}",
    ],
)
def test_one_graph_however_it_is_written(read, text):
    assert read(text) == ABC


@pytest.mark.parametrize(
    "text",
    [
        TOWNS_CSV,
        "New York;São Paulo;1,5\nSão Paulo;Köln;2",
        "New York\tSão Paulo\t1.5\nSão Paulo\tKöln\t2",
        "New York\tSão Paulo\t1.5\nSão Paulo\tKöln\t\t2",
        "New York    São Paulo   1.5\nSão Paulo   Köln        2",
        '"New York" "São Paulo" 1.5\n"São Paulo" Köln 2',
        "'New York' 'São Paulo' 1.5\n'São Paulo' Köln 2",
        TOWNS_CSV.replace("\n", "\r\n"),
        TOWNS_CSV.replace("\n", "\r"),
        TOWNS_CSV.encode("utf-8-sig"),
        TOWNS_CSV.encode("utf-16"),
        gzip.compress(TOWNS_CSV.encode(), mtime=0),
        unicodedata.normalize("NFD", TOWNS_CSV),
    ],
    ids=range(13),
)
def test_names_with_spaces_and_accents_in_any_encoding(read, text):
    assert read(text) == TOWNS


def test_another_encoding_must_be_named(read):
    with pytest.raises(InputError, match=r"line 2.*encoding="):
        read(TOWNS_CSV.encode("cp1252"))
    assert read(TOWNS_CSV.encode("cp1252"), encoding="cp1252") == TOWNS


@pytest.mark.parametrize(
    "title",
    [
        "Roads",
        "My graph",
        "Length of roads",
        "Roads, spring",
        "Roads from town to town; 2024",
        "Map\nBy me",
    ],
)
@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("a,b,1.5\nb,c,2\nc,a,0", ABC),
        ("a;b;1,5\nb;c;2\nc;a;0", ABC),
        ("a b 1.5\nb c 2\nc a 0", ABC),
        ("from\tto\tkm\na\tb\t1.5\nb\tc\t2\nc\ta\t0", ABC),
        (TOWNS_CSV, TOWNS),
        ("4\n3\n0 1\n1 2\n2 0", NUMBERED),
        ("4 3\n0 1 1\n1 2 1\n2 0 1", NUMBERED),
        ("0 1\n1 2\n2 0", {0: {1: 1}, 1: {2: 1}, 2: {0: 1}}),
        ("from,to\nann,bob\nbob,cat", {"ann": {"bob": 1}, "bob": {"cat": 1}, "cat": {}}),
    ],
    ids=range(9),
)
def test_a_title_is_skipped_with_a_warning(read, title, text, graph):
    with pytest.warns(InputWarning, match=r"line \d: skipped .* as a title"):
        assert read(f"{title}\n\n{text}") == graph


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("u v\nv w\nw u", [("u", "v", 1), ("v", "w", 1), ("w", "u", 1)]),
        ("start,end\nend,exit", [("start", "end", 1), ("end", "exit", 1)]),
        ("s 1 5\n1 2 3", [("s", "1", 5), ("1", "2", 3)]),
        ("home 2 5\n2 3 4\n3 4 4", [("home", "2", 5), ("2", "3", 4), ("3", "4", 4)]),
        ("Cape Town,Mexico City", [("Cape Town", "Mexico City", 1)]),
        ("s t\nu v\nx y", [("s", "t", 1), ("u", "v", 1), ("x", "y", 1)]),
        ("1.0,2.0,5\n2.0,1.000e+01,5", [(1, 2, 5), (2, 10, 5)]),
        ("1.5,2,5", [("1.5", "2", 5)]),
        ("a,A,5", [("a", "A", 5)]),
        ("San\u00a0José,San José,5", [("San José", "San José", 5)]),
        ("007,7,1", [("007", "7", 1)]),
        ("NA,nan,1\nNone,null,2", [("NA", "nan", 1), ("None", "null", 2)]),
        ("Route 1,Route 2", [("Route 1", "Route 2", 1)]),
        ("Room 1\tRoom 2", [("Room 1", "Room 2", 1)]),
        ("Gate #1,Gate #2,3", [("Gate #1", "Gate #2", 3)]),
        ("Paris, TX;Rome, GA;7", [("Paris, TX", "Rome, GA", 7)]),
        ('"Paris, TX","a ""b""; c",7', [("Paris, TX", 'a "b"; c', 7)]),
        ("O'Hare L'Aquila 7", [("O'Hare", "L'Aquila", 7)]),
        ("<script>,$x$,1\n$x$,=1+1,2", [("<script>", "$x$", 1), ("$x$", "=1+1", 2)]),
        ("node1,node2\n5,6", [(5, 6, 1)]),
        (",source,target\n0,5,6\n1,6,7", [(5, 6, 1), (6, 7, 1)]),
        ("source target\n3 1\n0 1", [(3, 1, 1), (0, 1, 1)]),
        ("1 2\n2 3\n3 1", [(1, 2, 1), (2, 3, 1), (3, 1, 1)]),
        ("0 1 {}\n1 2 {}", [(0, 1, 1), (1, 2, 1)]),
        ("a a 2\na b −3", [("a", "a", 2), ("a", "b", -3)]),
        ("a;b;1,234", [("a", "b", 1.234)]),
        ("a,b,1.234", [("a", "b", 1.234)]),
        (
            "a;b;1.234\nb;c;2,5\nc;d;1.000,5",
            [("a", "b", 1234), ("b", "c", 2.5), ("c", "d", 1000.5)],
        ),
        ('a,b,"1,234"\nb,c,2.5', [("a", "b", 1234), ("b", "c", 2.5)]),
        ("a;b;1\u00a0234,5", [("a", "b", 1234.5)]),
    ],
)
def test_values_that_could_be_mistaken(read, text, edges):
    assert edge_list(read(text), directed=True) == edges


@pytest.mark.parametrize(
    "text", ["4\n3\n0 1\n1 2\n2 0", "4 3\n0 1 1\n1 2 1\n2 0 1", "4,,\n3,,\n0,1,1\n1,2,1\n2,0,1"]
)
def test_algs4_counts_on_one_line_or_two_keep_isolated_vertices(read, text):
    assert read(text) == NUMBERED


@pytest.mark.parametrize(
    ("text", "graph", "warning"),
    [
        ("4 3\n0 1\n1 2\n2 0", NUMBERED, "line 1: read `4 3` as algs4's counts"),
        ("0 0", {}, "line 1: read `0 0` as algs4.s counts"),
        ("2 0\n0 1", {2: {0: 1}, 0: {1: 1}, 1: {}}, "line 1: read `2 0` as an edge"),
        ("a,b,1\nz,,", {"a": {"b": 1}, "b": {}, "z": {}}, "line 2: one value alone"),
        ("z\na b 1", {"a": {"b": 1}, "b": {}, "z": {}}, "line 1: one value alone"),
        ("a b 5\na b 2\na b 3", {"a": {"b": 2}, "b": {}}, "lightest .* left out 2"),
        ("Source,Target,Type,Weight\na,b,Directed,2", {"a": {"b": 2}, "b": {}}, "Type"),
        ("Von;Nach;Länge\na;b;1,5", {"a": {"b": 1.5}, "b": {}}, "line 1: read .* as a header"),
        ("Saved,2024-05-01\nBy,me\nfrom,to\na,b", {"a": {"b": 1}, "b": {}}, "as a title"),
        ("Oslo,OSLO,2", {"Oslo": {"OSLO": 2}, "OSLO": {}}, "'Oslo' and 'OSLO' were read as two"),
        ("7,7.0,2", {"7": {"7.0": 2}, "7.0": {}}, "'7' and '7.0' were read as two"),
        ("a,b,", {"a": {"b": 1}, "b": {}}, "line 1: the third column is empty"),
        ("From town To town Weight\na b 2", {"a": {"b": 2}, "b": {}}, "as a title"),
        (
            "Who,Whom\nann,bob\nbob,ann",
            {"Who": {"Whom": 1}, "Whom": {}, "ann": {"bob": 1}, "bob": {"ann": 1}},
            "line 1: read as an edge; if it is a title",
        ),
    ],
)
def test_whatever_is_assumed_or_left_out_is_reported(read, text, graph, warning):
    with pytest.warns(InputWarning, match=warning):
        assert read(text) == graph


def test_edges_run_both_ways_unless_directed(read):
    assert read("a b 1\nb a 1\nb c 2", directed=False) == as_graph([("a", "b", 1), ("b", "c", 2)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no edges"),
        ("from,to,weight", "no edges"),
        ("a,b,1\nb,c", "line 2: the weight is missing"),
        ("a,b,1\nb,c,", "line 2: the weight is missing"),
        ("a b\nb c 1", "line 1: the weight is missing"),
        ("x y\nb c 1", "line 1: the weight is missing"),
        ("Oslo,Rome,\nBern,Riga,1", "line 1: the weight is missing"),
        ("Oslo,Rome\nBern,Riga,1", "line 1: the weight is missing"),
        ("from,to,weight\na,b,\nb,c,", "line 2: the weight is missing"),
        ("a,b,1\nb,c,NaN", "line 2: the weight 'NaN' is not a number"),
        ("x,y,nan\nb,c,1", "line 1: the weight 'nan' is not a number"),
        ("x,y,5km\nb,c,1", "line 1: the weight '5km' is not a number"),
        ("a,b,far\nb,c,1", "line 1: the weight 'far' is not a number"),
        ("a,b,far", "line 1: the weight 'far' is not a number"),
        ("a,b,inf", "line 1: the weight 'inf' is not a number"),
        ("a,b,1e999", "line 1: the weight is past the limit"),
        ("a,b,1\n,c,2", "line 2: a vertex is missing"),
        ("a,b,1\nb,c,1,5", "line 2: 4 values"),
        ("a,b,1,5\nb,c,2", "line 1: 4 values"),
        ("x,y,1,5\nb,c,2", "line 1: 4 values"),
        ("New York Boston 5\nBoston Salem 2", "line 1: 4 values"),
        ("a,b,1\nb,c,1\nc d 2", "line 3: .*separator"),
        ('a,b,1\n"b,c,2', "line 2: a quotation mark"),
        ('a b 1\n"b c 2', "line 2: a quotation mark"),
        ("a\tb\t1,234", "line 1: the weight 1,234 is ambiguous: write 1234 or 1.234"),
        ("from,to,km,minutes\na,b,1,2", "line 1: cannot tell which"),
        ("3\n2\n0 1", "line 1: the counts promise 2 edges, but 1 follow"),
        ("3\n1\n0 1\n1 2", "line 1: the counts promise 1 edges, but 2 follow"),
        ("3\n1\n0 3", "line 3: .* but not '3'"),
        ("3 2\n0 1 0.5", "line 1: the counts promise 2"),
        ("13 13\n0 1\n1 2", "line 1: this looks like algs4's counts"),
        ("2000000000\n1\n0 1", "line 1: 2,000,000,000 vertices are past the limit"),
        ("2000000000 1\n0 1", "line 1: 2,000,000,000 vertices are past the limit"),
        ("5 99999999999\n0 1 2", "line 1: 99,999,999,999 edges are past the limit"),
        pytest.param("a,b,1\n" + "x" * 3000 + ",b,1", "line 2: longer than the limit", id="long"),
    ],
)
def test_a_refusal_names_the_file_the_line_and_the_cause(read, text, cause):
    with pytest.raises(InputError, match=f"mes arêtes.txt.*{cause}"):
        read(text)


def test_a_weight_far_down_an_unweighted_file_is_refused(read):
    with pytest.raises(InputError, match="line 901: 3 values"):
        read("a b\n" * 900 + "a b 2")


def test_a_long_algs4_file_is_held_to_its_counts(read):
    edges = "".join(f"{u} {v}\n" for u in range(30) for v in range(30))
    assert len(read("31 900\n" + edges)) == 31
    with pytest.raises(InputError, match="line 1: the counts promise 901 edges, but 900 follow"):
        read("31 901\n" + edges)


def test_a_comment_may_hold_more_comment_marks(read):
    assert read("a b 2" + " #" * 990) == {"a": {"b": 2}, "b": {}}


def test_too_many_edges_are_refused_even_when_gzipped(read, monkeypatch):
    monkeypatch.setattr(building, "MAX_EDGES", 10)
    with pytest.raises(InputError, match="line 11: 11 edges are past the limit of 10"):
        read("a,b,1\n" * 11)
    with pytest.raises(InputError, match=r"more than the limit of .* lines"):
        read(gzip.compress(b"a,b,1\n" * 10_000))


def test_a_path_of_100_000_vertices(read):
    graph = read("".join(f"{v} {v + 1}\n" for v in range(99_999)))
    assert bfs(graph, 0)[0][99_999] == dijkstra(graph, 0)[0][99_999] == 99_999


def test_tsplib_files_are_recognised(read):
    text = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 2.5 0\nEOF"
    assert read(text) == {1: {2: 3}, 2: {1: 3}}


def test_files_written_by_networkx_and_pandas(tmp_path):
    club, path = nx.karate_club_graph(), tmp_path / "club.txt"
    frame = nx.to_pandas_edgelist(club)
    for write in [
        lambda: nx.write_edgelist(club, path),
        lambda: nx.write_weighted_edgelist(club, path),
        lambda: frame.to_csv(path),
        lambda: pd.DataFrame(frame).astype({"weight": float}).to_csv(path, sep=";", decimal=","),
    ]:
        write()
        assert read_graph(path) == {u: {v: club[u][v]["weight"] for v in club[u]} for u in club}


names = st.text("abé ,;\"'<=", min_size=1, max_size=5).map(lambda name: f"x{name}x")
weights = st.integers(-5000, 5000) | st.floats(-1e6, 1e6)


@given(
    st.dictionaries(st.tuples(names, names), weights, min_size=1, max_size=6),
    st.sampled_from(",;\t "),
    st.booleans(),
)
@settings(max_examples=150)
def test_what_the_csv_module_writes_is_read_back(read, edges, separator, header):
    rows = [(u, v, weight) for (u, v), weight in edges.items()]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([("from", "to", "weight")] * header + rows)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*read as (an edge|two vertices)")
        assert read(text.getvalue()) == as_graph(rows, directed=True)


pieces = [*"\n\n\n\n,,;\t  \"'#.-012a²٣{}", "13", "from", "to", "nan", "1e9", "TYPE: TSP", "\r"]


@given(st.lists(st.sampled_from(pieces), max_size=30).map("".join) | st.binary(max_size=30))
@settings(max_examples=400)
def test_any_input_gives_a_graph_or_an_input_error(read, monkeypatch, content):
    monkeypatch.setattr(building, "MAX_VERTICES", 1000)
    try:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            graph = read(content, directed=False)
    except InputError as error:
        assert "mes arêtes.txt" in str(error)
    else:
        assert all(graph[v][u] == weight for u in graph for v, weight in graph[u].items())
