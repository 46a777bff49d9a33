from functools import lru_cache

import pytest

from boggle import Board, InputError, Solution, load_words, solve
from boggle.lexicons import HashLexicon, Trie
from boggle.players import board_first, lexicon_first, trie_walker
from boggle.rules import RULES
from tests.boards_support import PUBLISHED_ROWS, published, reference_words


@lru_cache(maxsize=1)  # rows that share a word list are next to each other
def trie_of(path):
    return Trie(reference_words(path))


@pytest.mark.parametrize("row", PUBLISHED_ROWS)
def test_published_scores(reference, row):
    board, words, name, score = published(reference, row)
    rules = RULES[name]
    for player in (trie_walker, board_first):
        assert rules.score(player(board, trie_of(words), rules.min_length)) == score


@pytest.mark.parametrize("row", [17, 18, 25])
@pytest.mark.parametrize("player", [None, "lexicon-first"])
def test_solve_gives_published_scores(reference, row, player):
    board, words, rules, score = published(reference, row)
    assert solve(board, reference_words(words), rules=rules, player=player).score == score


def test_ucsds_large_board(reference):
    board = Board.read(reference / "ucsd/brd.txt")
    expected = (reference / "ucsd/results.txt").read_text(encoding="utf-8").split()
    assert (board.rows, board.cols, len(expected)) == (20, 23, 5450)
    assert solve(board, reference / "ucsd/lex.txt", min_length=2).words == sorted(expected)


@pytest.mark.parametrize("player", [lexicon_first, board_first, trie_walker])
def test_ucsds_faces_of_several_letters(reference, player):
    board = Board.read(reference / "ucsd/brd-multiletter.txt")
    words = load_words(reference / "ucsd/lex-multiletter.txt")
    expected = [word for word in words if not word.startswith("doesnot")]
    assert len(expected) == len(words) - 2
    assert solve(board, words, player=player).words == expected


def test_words_are_taken_in_any_case_order_and_form():
    words = iter(["RÊVE\n", "ver", "re\u0302ve", ""])
    assert solve("rê/ev", words) == Solution(2, ["rêve", "ver"])


def test_a_word_list_can_be_named():
    assert "cat" in solve("cat/", "common").words


def test_your_own_player_and_lexicon_are_the_ones_that_run():
    def player(board, lexicon, min_length):
        return [type(lexicon).__name__] * min_length

    assert solve("a", [], player=player, lexicon=HashLexicon).words == ["HashLexicon"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": "oracle"}, "choose lexicon-first"),
        ({"lexicon": "heap"}, "choose linear"),
        ({"player": "trie-walker", "lexicon": "hash-set"}, "needs the lexicon 'trie'"),
        ({"words": ["a" * 101]}, "more than 100 letters"),
    ],
)
def test_bad_choices_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        solve("cat/", **{"words": ["cat"], **options})
