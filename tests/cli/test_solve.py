import pytest


@pytest.fixture
def solve(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("Quits\nQUIT\nqit\nit\n", encoding="utf-8")
    return lambda *arguments: command("solve", *arguments, "--words", "words.txt")


def test_json(solve):
    result = solve("qui/ts", "--json")
    assert (result.status, result.err) == (0, "")
    assert result.rows == [{"score": 3, "words": ["quit", "quits"], "board": "qi/ts"}]


def test_text(solve):
    assert solve("qui/ts").out == "2×2 board qi/ts\n  5: quits\n  4: quit\nwords: 2, score: 3\n"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--rules stanford --min-length 3", ["qit"]),
        ("--min-length 2", ["it", "quit", "quits"]),
        ("--player unpruned --lexicon linear", ["quit", "quits"]),
        ("--lexicon slot-trie", ["quit", "quits"]),
    ],
)
def test_options(solve, options, words):
    assert solve("qi/ts", "--json", *options.split()).rows[0]["words"] == words


def test_a_board_in_a_file(solve, tmp_path):
    (tmp_path / "my board.csv").write_text("Week 10,\nQu,I\nT,S\n", encoding="utf-8")
    result = solve("my board.csv", "--json")
    assert result.rows[0]["score"] == 3
    assert "my board.csv, line 1: skipped" in result.err


@pytest.mark.parametrize(
    "name", ["board.txt", "board.xyz", "boards/ab.csv", "/tmp/foo", "~/a", r"c:\b", "boards/week1"]
)
def test_a_missing_file_is_not_read_as_a_board(solve, name):
    result = solve(name)
    assert (result.status, result.out) == (2, "")
    assert "no such file" in result.err or "neither a file nor a board" in result.err


def test_a_board_that_could_be_a_file_in_a_folder_is_read_with_a_warning(solve, tmp_path):
    (tmp_path / "qi").mkdir()
    assert "no such file, so read as a board" in solve("qi/ts").err


@pytest.mark.parametrize("board", ["qi./t.s", "../../qi/ts", "quit.sabcd", "qi" * 200])
def test_full_stops_and_long_text_are_still_boards(solve, board):
    assert solve(board).status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["perslatesind"], "separate the rows"),
        (["a" * 25, "--player", "unpruned"], "at most 16 cells"),
        (["a" * 16, "--player", "unpruned", "--seconds", "0.05"], "not finished after 0.05 s"),
        (["a", "--seconds", "nan"], "--seconds must be"),
        (["a", "--min-length", "0"], "1 or more"),
    ],
)
def test_one_message_and_status_two(solve, arguments, message):
    result = solve(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
