import pytest

from boggle import Board, solve
from boggle.dice import DICE, roll

WORDS = ["tea", "eat", "ate", "net", "ten", "toe", "note", "tone", "seat", "stone", "notes"]


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "my words.txt"
    path.write_text("\n".join(WORDS), encoding="utf-8")
    return path


def test_dukes_first_ten_boards(command, reference):
    duke = ("--dice", "duke4", "--seed", 12345, "--rng", "java")
    ospd3 = reference / "duke/ospd3.txt"
    [row] = command("stats", *duke, "--boards", 10, "--words", ospd3, "--json").rows
    assert (row["best_score"], row["best_index"], row["total_score"]) == (205, 5, 1295)


@pytest.mark.parametrize("dice", DICE)
def test_the_report_agrees_with_solving_each_board(command, words, dice):
    boards = list(roll(dice, 20, 4))
    scores = [solve(board, WORDS, rules="big").score for board in boards]
    options = ("--dice", dice, "--boards", 20, "--seed", 4, "--words", words, "--rules", "big")
    [row] = command("stats", *options, "--workers", 3, "--json").rows
    assert Board.parse(row.pop("best_board")) == boards[row["best_index"]]
    assert row == {
        "best_score": max(scores),
        "best_index": scores.index(max(scores)),
        "total_score": sum(scores),
    }
    assert (
        f"best score: {max(scores)}, on board {row['best_index']}" in command("stats", *options).out
    )


def test_the_help_names_every_set_of_dice(command):
    text = "".join(command("stats", "--help").out.split())
    assert [name for name in DICE if name not in text] == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--dice", "duke6"], "no dice called 'duke6'"),
        (["--boards", 0], "from 1 to"),
        (["--boards", 10**400], "from 1 to"),
        (["--seed", -1], "seed must be 0 or more"),
        (["--workers", 0], "workers, not 0"),
        (["--workers", 2, "--scheduler", "unused"], "not both"),
        (["--words", "no-such-list.txt"], "no-such-list.txt"),
    ],
)
def test_bad_input_gives_one_message(command, words, options, cause):
    result = command("stats", "--words", words, *options)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert result.err.count("\n") == 1
