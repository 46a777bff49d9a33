"""Files as networkx, pandas, OSMnx, Hunspell and people write them."""

import json
import pickle
import re
import subprocess
import sys
import warnings
from contextlib import nullcontext
from math import cos, radians

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boggle import Board, InputError, InputWarning, load_words, solve
from boggle.finder import find_word
from boggle.formats.graphs.files import FORMATS
from boggle.graphs import as_graph, edge_list, load_map, maze, read_graph
from boggle.players import PLAYERS

pytestmark = pytest.mark.filterwarnings("error::boggle.InputWarning")

TUBE = "station1,station2,line,time|1,2,7,3|2,3,7,4"
FOUR = [(1, 2, 1), (1, 3, 1), (2, 4, 1), (2, 5, 1)]
ABC = [("a", "b", 2), ("b", "c", 3)]


@pytest.fixture
def file(tmp_path):
    def file(text, name="data.txt"):
        (tmp_path / name).write_text(text.replace("|", "\n"), encoding="utf-8")
        return tmp_path / name

    return file


@pytest.mark.parametrize(
    ("text", "options", "edges"),
    [
        ("a b {'weight': 2}|b c {'weight': 3, 'colour': 'red'}", {}, ABC),
        ("a,b,{'weight': 2}|b,c,{'weight': 3, 'colour': 'red'}", {}, ABC),
        ("a b {'km': np.int64(2)}|b c {'km': 3}", {"weight": "km"}, ABC),
        ("1 2 3|2 4 5|3|4|5", {"format": "adjlist"}, FOUR),
        ("1: 2 3|2: 4 5", {}, FOUR),
        ("1: 2, 3|2: 4, 5|3:", {}, FOUR),
        ('{"A": {"B": 4}, "B": {"C": 2}}', {}, [("A", "B", 4), ("B", "C", 2)]),
        ('{"1": [2, 3], "2": [4, 5]}', {}, FOUR),
        ('[["a", "b", 2], ["b", "c", 3]]', {}, ABC),
        (",A,B|A,0,4|B,4,0", {}, [("A", "B", 4)]),
        ("A B|A 0 4|B 4 0", {}, [("A", "B", 4)]),
        (",a,b,c|a,0,2,|b,,0,3|c,,,0", {}, ABC),
        ("\ta\tb\tc\td|a\t0\t2\t\t|b\t\t0\t3\t|c\t\t\t0\t|d\t\t\t\t0", {}, ABC),
        ("a b c|a 0|b 2 0|c 0 3 0", {}, ABC),
        ("a b c|a 0 2 0|b - 0 3|c - - 0", {}, ABC),
        ("0 1 1|1 0 1|1 1 0", {"format": "matrix"}, [(0, 1, 1), (0, 2, 1), (1, 2, 1)]),
        ("0 5 0 0|5 0 0 0|0 0 0 6|0 0 6 0", {}, [(0, 1, 5), (2, 3, 6)]),
        ("c roads|p sp 3 2|a 1 2 7|a 2 3 8", {}, [(1, 2, 7), (2, 3, 8)]),
        ("node1,weight,node2|1,40,2", {}, [(1, 2, 40)]),
        (TUBE, {"weight": "time"}, [(1, 2, 3), (2, 3, 4)]),
        (TUBE, {"columns": ["station2", "line", "time"]}, [(2, 7, 3), (7, 3, 4)]),
        ("source,target,timestamp|a,b,1700000000", {"weight": False}, [("a", "b", 1)]),
        ("0,1,2|0,2,40|2,1,50", {"header": True}, [(0, 2, 40), (2, 1, 50)]),
        ("0,1,2|0,2,40", {"header": False}, [(0, 1, 2), (0, 2, 40)]),
        ("u v|x y", {"header": False}, [("u", "v", 1), ("x", "y", 1)]),
        ("x,y|a,b", {"header": True}, [("a", "b", 1)]),
        ("9 a b 2|8 b c 3", {"columns": (1, 2, 3)}, ABC),
        ("a b 9 2|b c 8 3", {"weight": 3}, ABC),
        ("A-B 4", {"format": "edgelist"}, [("A-B", "4", 1)]),
        ("13 13|0 1", {"format": "edgelist"}, [(13, 13, 1), (0, 1, 1)]),
        ("from,to,w|#3,Gate,3", {}, [("#3", "Gate", 3)]),
    ],
)
def test_graphs_that_leave_no_doubt(file, text, options, edges):
    assert edge_list(read_graph(file(text), **options)) == edges


@pytest.mark.parametrize(
    ("text", "edges", "said"),
    [
        ("Roads|,B,A|A,4,0|B,0,4", [("B", "A", 4)], "as a title"),
        ("a -> b|b -> c", [("a", "b", 1), ("b", "c", 1)], "one way"),
        ("A-B 4|B-C 2", [("A", "B", 4), ("B", "C", 2)], "both ways; format="),
        ("id,node1,node2|1,10,20", [(10, 20, 1)], r"left out the columns \['id'\]"),
        ("source,target,value|a,b,7", [("a", "b", 7)], "weights from 'value'"),
        ("0,1,2|0,2,40|2,1,50", [(0, 1, 2), (0, 2, 40), (1, 2, 50)], "as an edge.*header="),
        ("x,y|1,2|2,3", [(1, 2, 1), (2, 3, 1)], "as a header.*header="),
        ("u v|x y|y z", [("x", "y", 1), ("y", "z", 1)], "as a header.*header="),
        ("a b 2|#x y 9|b c 3", ABC, "line 2: skipped .* as a comment"),
    ],
)
def test_of_two_readings_the_one_taken_is_named(file, text, edges, said):
    with pytest.warns(InputWarning, match=said):
        assert edge_list(read_graph(file(text))) == edges


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("0 1 1|1 0 1|1 1 0", {}, "format='matrix'"),
        (TUBE, {}, "weight="),
        (TUBE, {"weight": "km"}, "no column 'km'"),
        ("source,target,timestamp|a,b,1700000000", {}, "weight=False"),
        ("from;to;km|A;B;1.200|B;C;850", {}, "line 2: the weight 1.200 is ambiguous"),
        ("A: B 4, C 2|B: C 1", {}, "has no weights"),
        ("p sp 2 2|a 1 2 3", {}, "promise 2 edges"),
        ("p edge 3 3|e 1 2|e 2 3", {}, "promise 3 edges"),
        ("p sp 2 1|a 1 3 3", {}, "line 2: .*not '3'"),
        ("*Vertices 2|1 a|2 b|*Arcs|1 2|*Edges|2 1", {}, "arcs or"),
        (",a,b|A,0,4|B,4,0", {}, "line 2: this row does not fit"),
        ("0 1 2|0 3|0", {"format": "matrix"}, "line 2: this row does not fit"),
        ("  A B C|A 0 1 2|B   0 3|C     0", {}, "line 3: cannot tell which cells"),
        ("   A  B  C|A  0  1  2|B     0  3|C        0", {}, "line 3: cannot tell which cells"),
        (",A,B,C|A,0,1,2|B,0,3|C,0", {}, "line 3: cannot tell which cells"),
        ("\tA\tB\tC|A\t0\t1\t2|B\t0\t3|C\t0", {}, "line 3: cannot tell which cells"),
        ("A B C|A 1 2|B 3|C", {"format": "matrix"}, "line 2: cannot tell which cells"),
        ("A B C|A 1 2|B 3|C", {}, "'C' is not a number"),
        ('// roads|{"A": {"B": 4}}', {}, "cannot be read as json"),
        ("digraph G {|a -> b|}", {}, "format is not read"),
        ("<graphml><graph", {}, "cannot be read as graphml"),
        ('{"a": ["b"]}', {"header": True}, "header= are for"),
    ],
)
def test_refusals_name_the_cause(file, text, options, cause):
    with pytest.raises(InputError, match=f"data.txt.*{cause}"):
        read_graph(file(text), **options)


def test_data_frames_name_their_columns_as_files_do():
    assert as_graph(pd.DataFrame({"node1": [1], "weight": [40], "node2": [2]}))[1] == {2: 40}
    with pytest.warns(InputWarning, match="'id'"):
        assert as_graph(pd.DataFrame({"id": [1], "node1": [10], "node2": [20]}))[10] == {20: 1}
    tube = pd.DataFrame([[1, 2, 7, 3]], columns=TUBE.partition("|")[0].split(","))
    assert as_graph(tube, weight="time")[1] == {2: 3}


WRITERS = {
    "graphml": nx.write_graphml,
    "graphml.gz": nx.write_graphml,
    "gml": nx.write_gml,
    "net": nx.write_pajek,
    "json": lambda g, path: path.write_text(json.dumps(nx.node_link_data(g, edges="links"))),
    "edges": nx.write_edgelist,
    "csv": lambda g, path: nx.to_pandas_adjacency(g).to_csv(path),
    "txt": lambda g, path: np.savetxt(path, nx.to_numpy_array(g)),
    "adjlist": nx.write_adjlist,
}


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("suffix", WRITERS)
def test_what_networkx_pandas_and_numpy_write(tmp_path, suffix, directed):
    made = nx.gnm_random_graph(9, 25, seed=1, directed=directed)
    for u, v, known in made.edges(data=True):
        known["weight"] = 1 if suffix == "adjlist" else u + v + 0.5
    nx.set_node_attributes(made, {v: {"x": v / 2, "y": v * v / 4} for v in made})
    WRITERS[suffix](made, path := tmp_path / f"made.{suffix}")
    describes_itself = suffix in list(WRITERS)[:5]
    graph = read_graph(path, directed and not describes_itself)
    assert graph == {u: {v: made[u][v]["weight"] for v in made[u]} for u in made}
    if describes_itself:
        assert graph.pos == {v: (v / 2, v * v / 4) for v in made}


def test_a_street_graph(tmp_path, command):
    streets = nx.MultiDiGraph(crs="epsg:4326")
    streets.add_nodes_from((v, {"x": f"{v}.0", "y": "60.0"}) for v in (1, 2, 3))
    for u, v, length in [(1, 2, "100.5"), (1, 2, "20.5"), (2, 3, "7")]:
        streets.add_edge(u, v, length=length, name=f"Road {u}")
    nx.write_graphml(streets, path := tmp_path / "town.graphml")
    for read, source in [(read_graph, path), (as_graph, streets)]:
        with pytest.warns(InputWarning, match="lightest"):
            graph = read(source, weight="length")
        assert graph == {1: {2: 20.5}, 2: {3: 7}, 3: {}}
        assert graph.pos[2] == (2 * cos(radians(60)), 60)
        with pytest.warns(InputWarning, match="length") as caught:
            assert read(source)[1] == {2: 1}
        assert len(caught) == 1
    with warnings.catch_warnings(action="default"):
        assert "--both-ways" in command("graph", "prim", path).err
        tree = command("graph", "prim", path, "--weight", "length", "--both-ways", "--json")
    assert tree.rows[0]["weight"] == 27.5


def test_the_commands_take_the_options(file, command):
    options = "--format", "edgelist", "--header", "--columns", "0,station2,3", "--json"
    assert command("graph", "kruskal", file(TUBE), *options).rows[0]["weight"] == 7
    words = "--words", file("kind,text|pet,cat"), "--column", "text", "--json"
    assert command("solve", "cat/", *words).rows[0]["words"] == ["cat"]


def test_positions_travel_with_a_graph(file):
    usa = load_map(5)
    for graph in (usa.roads, as_graph(usa.flights), pickle.loads(pickle.dumps(usa.roads))):
        assert graph.pos == usa.pos
        assert "GeoNames" in graph.credit
    assert usa.pos.credit == usa.roads.credit
    assert maze(2, 3, 0).pos[1, 2] == (2, -1)
    text = "DIMENSION: 2|EDGE_WEIGHT_TYPE: EUC_2D|NODE_COORD_SECTION|1 0 0|2 3 4"
    assert read_graph(file(text)).pos == {1: (0, 0), 2: (3, 4)}


@pytest.mark.parametrize("gap", [" ", "\t", "  \t"])
@pytest.mark.parametrize(
    ("comments", "extra", "listed", "counted", "warning"),
    [
        ("", "", 1, 1, None),
        ("c\nc Source: a long note\n" * 2_000, "", 1, 1, None),
        ("# a long note\n" * 2_000, "", 1, 1, None),
        ("", "n 1 5\nn 2 7\n", 1, 1, "line 2: skipped this and any other `n` line"),
        ("", "", 2, 2, None),
        ("", "", 1, 2, "promise 40 edges, but 20 follow"),
        ("", "", 2, 1, "promise 20 edges, but 40 follow"),
    ],
    ids=["plain", "comments", "hashes", "vertices", "both ways", "counted twice", "listed twice"],
)
def test_dimacs_as_the_benchmarks_have_it(file, gap, comments, extra, listed, counted, warning):
    theirs = nx.relabel_nodes(nx.gnm_random_graph(15, 20, seed=1), lambda v: v + 1)
    edges = [*theirs.edges, *((v, u) for u, v in theirs.edges)][: 20 * listed]
    body = f"p edge 15 {20 * counted}\n{extra}" + "".join(f"e {u} {v}\n" for u, v in edges)
    with pytest.warns(InputWarning, match=warning) if warning else nullcontext():
        graph = read_graph(file(comments + body.replace(" ", gap)))
    assert graph == nx.to_dict_of_dicts(theirs, edge_data=1)


def test_a_long_comment_hides_no_format(file):
    graph = read_graph(file("# a long note|" * 2_000 + "1: 2 3|2: 4 5"))
    assert graph == nx.to_dict_of_dicts(nx.Graph([edge[:2] for edge in FOUR]), edge_data=1)


STARTS = ["", "p sp 2 1\n", "*Vertices 2\n", "graph [", "{", "<graphml>", "a b {}\n", ",a,b\n"]
PIECES = [*"\n\n\n,;: \t\"'#{}[]-012ab", "->", "node", "edge", '"nodes"', '"links"', "*Edges"]


@settings(max_examples=300)
@given(
    st.sampled_from(STARTS),
    st.lists(st.sampled_from(PIECES), max_size=20),
    st.sampled_from([{"header": True}, {"weight": "a"}, {"columns": (1, 0)}, {}, {}, {}])
    | st.sampled_from(FORMATS).map(lambda name: {"format": name}),
)
def test_any_text_gives_a_graph_or_our_error(file, start, pieces, options):
    with warnings.catch_warnings(action="ignore"):
        try:
            graph = read_graph(file(start + "".join(pieces)), **options)
        except InputError as error:
            assert "data.txt" in str(error)
        else:
            assert all(v in graph for row in graph.values() for v in row)


@pytest.mark.parametrize(
    ("text", "words", "said"),
    [
        ("cat, act, tac|ant", ["ant", "cat"], "one word from each line"),
        ("ant|bee|cat, act|dog", ["ant", "bee", "cat", "dog"], "line 3"),
        ("Category,Spelling|animal,cat", ["animal"], r"column 0 \(column="),
        ("2|cat/SM|dog/SM", ["cat", "dog"], "endings .* not expanded"),
    ],
)
def test_word_lists_say_what_was_taken(file, text, words, said):
    with pytest.warns(InputWarning) as caught:
        assert load_words(file(text)) == words
    assert re.search(said, str(caught[-1].message))


def test_word_lists_that_leave_no_doubt(file):
    assert load_words(file("cat: a small animal|dog: a pet")) == ["cat", "dog"]
    assert load_words(file("Category,Spelling|animal,cat"), column="spelling") == ["cat"]
    assert load_words(file("animal,cat|plant,fig"), column=1) == ["cat", "fig"]
    assert load_words(file("Fuß|œuf"), fold_accents=True) == ["fuss", "oeuf"]
    with pytest.raises(InputError, match="no column 'text'"):
        load_words(file("a,b|c,d"), column="text")


@pytest.mark.parametrize(
    ("board", "given", "word"),
    [
        ("ΦΩ/ΣΑ", "φως", "φως"),
        ("φω/ςα", "ΦΩΣ", "φως"),
        ("K İ/R A", "kira", "kira"),
        ("Kİ/RA", "KİRA", "kira"),
    ],
)
def test_letters_whose_cases_do_not_pair_up(board, given, word):
    assert solve(board, [given]).words == solve(board, [given], lexicon="linear").words == [word]
    assert find_word(Board.parse(board), given)


@pytest.mark.parametrize("name", PLAYERS)
def test_every_player_can_find_a_word_with_a_final_sigma(name):
    assert solve("ΦΩ/ΣΑ", ["φως"], player=name).words == ["φως"]
    assert PLAYERS[name]("ΦΩ/ΣΑ", ["φωσ"], 3) == {"φωσ"}


def test_a_reader_can_be_imported_first():
    subprocess.run([sys.executable, "-c", "import boggle.formats.tsplib"], check=True)
