import pytest


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("cat\ncot\ndot\ndog\nemu\nfish\n", encoding="utf-8")
    return path


def test_a_ladder(command, words):
    assert command("ladder", "CAT", "dog", "--words", words, "--json").rows == [
        {"ladder": ["cat", "cot", "dot", "dog"]}
    ]
    assert command("ladder", "cat", "cot", "--words", words).out == "cat -> cot\n1 step\n"


@pytest.mark.parametrize(("end", "why"), [("emu", "no words join"), ("fish", "lengths differ")])
def test_no_ladder_is_an_answer(command, words, end, why):
    result = command("ladder", "cat", end, "--words", words, "--json")
    assert (result.status, result.rows) == (0, [{"ladder": None}])
    assert why in command("ladder", "cat", end, "--words", words).out


def test_an_unknown_word_is_bad_input(command, words):
    result = command("ladder", "cat", "dgo", "--words", words)
    assert (result.status, result.err) == (2, "boggle: 'dgo' is not in the word list\n")


def test_the_bundled_words_are_the_default(command):
    assert len(command("ladder", "cold", "warm", "--json").rows[0]["ladder"]) == 5
