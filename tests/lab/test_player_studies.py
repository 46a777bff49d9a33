import pytest

from boggle import InputError
from boggle.finder import find_word
from boggle.lab import run_study
from boggle.lexicons import HashLexicon
from boggle.players import board_first


def my_finder(board, word):
    return find_word(board, word)


def my_player(board, lexicon, min_length):
    return sorted(board_first(board, lexicon, min_length))


@pytest.mark.parametrize(
    ("study", "column", "mine"),
    [
        ("finder", "finder", my_finder),
        ("players", "player", my_player),
        ("player-lexicons", "lexicon", HashLexicon),
    ],
)
def test_a_students_code_runs_beside_ours(study, column, mine):
    rows = run_study(study, extra={"mine": mine})
    assert set(rows.status) == {"ok"}
    assert set(rows[rows[column] == "mine"].checksum) == set(rows.checksum)


def test_a_wrong_finder_is_not_timed():
    with pytest.raises(InputError, match="differs"):
        run_study("finder", extra={"mine": lambda board, word: None})


def test_pruning_accounts_for_every_path():
    rows = run_study("pruning")
    assert rows.paths.sum() == 10 * 10_305
    assert (rows.pruned <= rows.looked_up).all() and (rows.looked_up <= rows.paths).all()
