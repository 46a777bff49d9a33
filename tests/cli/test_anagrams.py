import io

import pytest


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "my words.txt"
    path.write_text("Listen\nsilent\nten\ndormitory\nmère\nrème\n", encoding="utf-8")
    return path


def test_a_line_for_each_word(command, words):
    result = command(
        "anagrams", "TINSEL", "dirty room", "e\u0300mer", "zz", "--words", words, "--json"
    )
    found = [row["words"] for row in result.rows]
    assert found == [["listen", "silent"], ["dormitory"], ["mère", "rème"], []]


def test_a_rack_may_leave_letters_out(command, words):
    assert (
        command("anagrams", "tinsel", "--rack", "--words", words).out
        == "tinsel: listen silent ten\n"
    )


@pytest.mark.parametrize("typed", ["net\nzz", "\ufeffNet\r\nzz\r\n", "net\nzz\n\nlisten\n"])
def test_prompts_end_at_an_empty_line_or_the_end(command, words, monkeypatch, typed):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    result = command("anagrams", "--words", words)
    assert (result.status, result.out) == (0, "net: ten\nzz: (no words)\n")
    assert result.err.count("Type a word") == 3


def test_an_empty_word_is_refused(command, words):
    result = command("anagrams", " ", "--words", words)
    assert result.status == 2
    assert "empty" in result.err


def test_input_that_is_not_text_is_refused(command, words, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff\n"), encoding="utf-8"))
    result = command("anagrams", "--words", words)
    assert result.status == 2
    assert "not utf-8 text" in result.err
