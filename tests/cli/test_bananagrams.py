import pytest

from boggle.certificates import check_grid


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("cat\ncot\naa\naaa\n", encoding="utf-8")
    return path


def test_a_line_for_each_hand(command, words):
    solved, impossible = command("bananagrams", "TOCAT", "q c a t", "--words", words, "--json").rows
    assert (solved["status"], solved["reason"]) == ("solved", None)
    assert check_grid(solved["grid"], "tocat", {"cat", "cot"}) is None
    assert (impossible["status"], impossible["grid"]) == ("impossible", None)
    assert "holds the q" in impossible["reason"]


def test_the_grid_is_trimmed(command, words):
    assert command("bananagrams", "tac", "--words", words).out == "tac: solved\nc a t\n"


def test_running_out_of_time_says_what_to_do(command, words):
    result = command("bananagrams", "a" * 900, "--seconds", "1e-9", "--words", words)
    assert result.status == 0
    assert "undecided" in result.out
    assert "--seconds" in result.out


@pytest.mark.parametrize(("bad", "cause"), [(["c4t"], "'4'"), (["--seconds", "0"], "time budget")])
def test_bad_input_stops_before_any_hand_is_played(command, words, bad, cause):
    result = command("bananagrams", "cat", *bad, "--words", words)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
