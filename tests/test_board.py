import gzip
import tracemalloc
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boggle import Board, InputError, InputWarning, solve
from tests.boards_support import FACES, boards, touching

pytestmark = pytest.mark.filterwarnings("error::boggle.InputWarning")

ROWS = ["pers", "latg", "sine", "ters"]
BEST = Board(4, 4, tuple("".join(ROWS)))


def spaced(between, after="\n"):
    return after.join(between.join(row) for row in ROWS)


@pytest.mark.parametrize(
    "source",
    [
        "pers/latg/sine/ters",
        "perslatgsineters",
        "PERS LATG SINE TERS",
        "pers, latg, sine, ters",
        " pers / latg / sine / ters/ ",
        "pers\r\nlatg\r\n\r\nsine\rters\n",
        "# the best\npers  # top row\nlatg\nsine\nters",
        *(spaced(between) for between in (" ", ",", ";", "\t", ", ", "  ", " | ", " \t")),
        *(spaced(between, between) for between in (" ", ",", ";", "\t")),
        spaced(" ", "/"),
        spaced(" ", "; "),
        spaced(",", " "),
        "4 4\n" + spaced("  ").upper(),
        "4,4,,\n" + spaced(","),
        "4x4\nperslatgsineters",
        "4\n" + spaced(""),
        "4\n4\n" + spaced("\n"),
        '"p","e","r","s"\n"l","a","t","g"\n"s","i","n","e"\n"t","e","r","s"',
        ",,,,,\n," + spaced(",", ",\n,") + ",\n,,,,,",
        "|p|e|r|s|\n|-|-|-|-|\n|l|a|t|g|\n|s|i|n|e|\n|t|e|r|s|",
        [list(row) for row in ROWS],
        str([list(row) for row in ROWS]),
        str(ROWS),
        "```text\n" + spaced("") + "\n```",
        ROWS,
        list("PERSLATGSINETERS"),
    ],
)
def test_these_are_one_board(source):
    assert Board.parse(source) == BEST


@pytest.mark.parametrize(
    ("text", "rows", "cols", "faces"),
    [
        ("c/a/t", 3, 1, "c a t"),
        ("cat/", 1, 3, "c a t"),
        ("a", 1, 1, "a"),
        ("str eae dlp", 3, 3, "s t r e a e d l p"),
        ("cat dog", 2, 3, "c a t d o g"),
        ("a b c d e f g h; i j k l m n o p", 2, 8, "a b c d e f g h i j k l m n o p"),
        ("2 3\ncatdog", 2, 3, "c a t d o g"),
        ("ing o/x t", 2, 2, "ing o x t"),
        ("th e r in", 2, 2, "th e r in"),
        ("a_/.b", 2, 2, "a _ _ b"),
        ("qi/ts", 2, 2, "qu i t s"),
        ("qui/ts", 2, 2, "qu i t s"),
        ("qu i/t s", 2, 2, "qu i t s"),
        ("Quits", 2, 2, "qu i t s"),
        ("qu/it", 2, 2, "qu u i t"),
        ("quit", 2, 2, "qu u i t"),
        ("2 2\nqui\nqus", 2, 2, "qu i qu s"),
        ("ME\u0300/RE", 2, 2, "m è r e"),
        ("до/МА", 2, 2, "д о м а"),
        ("boa/rds/abc", 3, 3, "b o a r d s a b c"),
        ("grid\nlatg\nsine\nters", 4, 4, "g r i d l a t g s i n e t e r s"),
    ],
)
def test_shapes_and_faces(text, rows, cols, faces):
    assert Board.parse(text) == Board(rows, cols, tuple(f.strip("_") for f in faces.split()))


@pytest.mark.parametrize(
    ("text", "words", "score"),
    [
        ("c/a/t", ["cat"], 1),
        ("cat/", ["cat"], 1),
        ("ing o/x t", ["ingot", "not"], 2),
        ("qui/ts", ["quit", "quits", "qit"], 3),
        ("ebe/efe", ["bee", "fee", "beef"], 3),
        ("c_t/_._/a__", ["cat"], 0),
    ],
)
def test_what_boards_hold(text, words, score):
    assert solve(Board.parse(text), words).score == score


def test_q_is_a_plain_letter_under_stanfords_rules():
    assert Board.parse("qi/ts", "stanford").faces == ("q", "i", "t", "s")
    assert Board.parse("qu i/q s", "stanford").faces == ("qu", "i", "q", "s")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("perslatesind", "12 faces do not make a square: separate the rows with /"),
        ("pers/lat/sine", "row 2 has 3 faces but row 1 has 4"),
        ("per\nlatg\nsine\nters", "line 2: row 2 has 4 faces but row 1 has 3"),
        ("perst\nlatg\nsine\nters", "row 1 has 5"),
        ("p e r\nl a t g\ns i n e", "row 1 has 3"),
        ("per5\nlatg\nsine\nters", "'5' is not a letter"),
        ("p e r 5\nl a t g", "'5' is not a letter"),
        ("ab/c!", "'!' is not a letter"),
        ("3 4\nabc\ndef\nghi\njkl", "header says 3 rows of 4"),
        ("3 4\na b c\nd e f\ng h i\nj k l", "header says 3 rows of 4, but the faces make 4×3"),
        ("2\n2\na\nb\nc", "header says 2 rows of 2, but 3 lines follow"),
        ("4 4", "0 lines follow"),
        ("ab/cd\nef/gh", "second board"),
        ("", "no board"),
        ("/", "no board"),
        ([["a", "b"], ["c"]], "row 2 has 1"),
        ([["a", 1]], "faces are strings"),
        (None, "faces are strings"),
        ("a" * 101 + " b/c d", "at most 100 letters"),
    ],
)
def test_a_wrong_board_is_refused_with_its_cause(source, message):
    with pytest.raises(InputError, match=message):
        Board.parse(source)


@pytest.mark.parametrize(
    "text",
    [
        "My best board\n" + spaced(""),
        "Board\n" + spaced(""),
        "Board 1\n" + spaced(" "),
        "The best Boggle board\n" + spaced(" "),
        "Week 10 board,,,\nExported 01/02/2024,,,\n,,,\n" + spaced(","),
        "Puzzle of the day\npers/latg/sine/ters",
        "Puzzle of the day\nperslatgsineters",
        "Lab three\n4 4\n" + spaced(" "),
        "Lab three\n4\n4\n" + spaced("\n"),
        "col1;col2;col3;col4\n" + spaced(";"),
        "Column 1\tColumn 2\tColumn 3\tColumn 4\n" + spaced("\t"),
        "first,second,third,fourth\n" + spaced(","),
        "sep=;\n" + spaced(";"),
        "0,1,2,3\n" + spaced(","),
        ",0,1,2,3\n0,p,e,r,s\n1,l,a,t,g\n2,s,i,n,e\n3,t,e,r,s",
        ",A,B,C,D\n1,p,e,r,s\n2,l,a,t,g\n3,s,i,n,e\n4,t,e,r,s",
    ],
)
def test_a_title_or_header_is_skipped_with_a_warning(text, tmp_path):
    path = tmp_path / "board.csv"
    path.write_text(text, encoding="utf-8")
    with pytest.warns(InputWarning, match=r"board.csv, line \d: skipped"):
        assert Board.read(path) == BEST


def test_an_empty_spreadsheet_cell_is_blocked_with_a_warning():
    with pytest.warns(InputWarning, match="empty field"):
        assert Board.parse("a,,b\n,c,d") == Board.parse("a_b/_cd")


def test_a_column_of_remarks_is_not_read_as_faces_in_silence():
    with pytest.warns(InputWarning, match="read 'fine' as a single face"):
        assert Board.parse("a,b,fine\nc,d,fine").cols == 3


def test_a_face_of_symbols_stays_as_typed():
    faces = ("<script>", "$x$", "=1+1", "a")
    assert Board.parse([faces[:2], faces[2:]]).faces == faces
    with pytest.warns(InputWarning, match="not made of letters"):
        assert Board.parse("<script> $x$\n=1+1 a").faces == faces


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_files_as_they_are_saved(encoding, pack, tmp_path):
    path = tmp_path / "ma grille d'été.txt"
    path.write_bytes(pack("# a comment\r\n\r\n M ; È \r\n R ; E \r\n".encode(encoding)))
    assert Board.read(path) == Board(2, 2, tuple("mère"))


def test_another_encoding_must_be_named(tmp_path):
    (tmp_path / "b.txt").write_bytes("ča\nje".encode("cp1250"))
    with pytest.raises(InputError, match=r"b\.txt, line 1.*encoding="):
        Board.read(tmp_path / "b.txt")
    assert Board.read(tmp_path / "b.txt", encoding="cp1250").faces == tuple("čaje")


def test_an_error_names_the_file_and_the_line(tmp_path):
    (tmp_path / "b.txt").write_text("# note\nabc\n\nde\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"b.txt, line 4: row 2 has 2"):
        Board.read(tmp_path / "b.txt")


def test_every_princeton_file_matches_its_header(reference):
    paths = sorted((reference / "princeton").glob("board*.txt"))
    assert len(paths) > 30
    for path in paths:
        rows, cols, *faces = path.read_text(encoding="utf-8").lower().split()
        faces = tuple("qu" if face == "q" else face for face in faces)
        assert Board.read(path) == Board(int(rows), int(cols), faces)


@pytest.mark.parametrize("text", ["0 4", "4 0"])
def test_an_empty_board_has_no_words(text):
    board = Board.parse(text)
    assert (str(board), solve(board, ["cat"]).words) == (text, [])


@pytest.mark.parametrize(
    "text", ["1001 1000\na", "99999999999\n99999999999\na", "0 2000000", "9" * 5000 + " 2"]
)
def test_a_header_past_the_limit_is_refused_before_memory_is_spent(text):
    tracemalloc.start()
    with pytest.raises(InputError, match="at most 1,000,000 cells"):
        Board.parse(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_a_board_past_the_limit_is_refused():
    for source in ("a" * 1001**2, ("a" * 1001 + "\n") * 1000, [["a"] * 1001] * 1000):
        with pytest.raises(InputError, match="at most 1,000,000 cells"):
            Board.parse(source)


@given(boards([*FACES, "u", "ing"], max_cells=16))
def test_str_parses_back(board):
    assert Board.parse(str(board)) == board


@given(boards(max_cells=16))
def test_neighbours_are_the_open_cells_one_step_away(board):
    for cell in range(len(board.faces)):
        near = [other for other in board.cells if touching(board, cell, other)]
        assert list(board.neighbours[cell]) == (near if board.faces[cell] else [])


PIECES = st.sampled_from([*"aQu_./,;|\t\n\n  #[]\"'012x-İ", "qu", "board", "4 4\n"])


@settings(max_examples=200)
@given(st.text() | st.lists(PIECES).map("".join) | st.lists(st.lists(PIECES) | PIECES))
def test_any_input_gives_a_board_or_our_error(source):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            board = Board.parse(source)
        except InputError as error:
            assert str(error)
        else:
            assert len(board.neighbours) == board.rows * board.cols


@given(st.binary())
def test_any_file_gives_a_board_or_an_error_that_names_it(tmp_path, content):
    (tmp_path / "b.txt").write_bytes(content)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            board = Board.read(tmp_path / "b.txt")
        except InputError as error:
            assert "b.txt" in str(error)
        else:
            assert len(board.neighbours) == board.rows * board.cols
