from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from itertools import count, product
from types import SimpleNamespace

import pytest

from boggle import Board, load_words, solve
from boggle.best import canonical, find_best, search
from boggle.errors import InputError
from boggle.fast import Scorer

every_method = pytest.mark.parametrize("method", ["climb", "anneal", "combine"])


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr("boggle.best.combine.FOUNDERS", 10)
    monkeypatch.setattr("boggle.best.combine.PATIENCE", 20)


@cache
def words_of(letters):
    return [word for word in load_words("common") if set(word) <= set(letters)]


@every_method
@pytest.mark.parametrize(
    "rows, cols, letters", [(2, 2, "aeprst"), (2, 3, "aest"), (3, 2, "nost"), (1, 5, "aerst")]
)
def test_the_search_agrees_with_trying_every_board(rows, cols, letters, method):
    words = words_of(letters)
    boards = [Board(rows, cols, faces) for faces in product(letters, repeat=rows * cols)]
    best = find_best(rows, cols, words, runs=3, method=method)
    assert best.score == Scorer(words).scores(boards).max() == solve(best.board, words).score
    assert (best.board.rows, best.board.cols) == (rows, cols)


@pytest.mark.parametrize(
    "rows, cols, optimum, board",
    [
        (3, 3, 545, "str/eae/dlp"),
        (3, 4, 1651, "dnis/etal/srep"),
        (4, 4, 3625, "pers/latg/sine/ters"),
    ],
)
def test_random_starts_reach_the_proven_optima(reference, rows, cols, optimum, board):
    words = reference / "enable2k.txt"
    with ThreadPoolExecutor(1) as executor:
        best = find_best(rows, cols, words, seed=2, runs=30, target=optimum, executor=executor)
    assert (best.score, best.board) == (optimum, canonical(Board.parse(board)))


def test_runs_that_end_on_turns_of_one_board_are_counted_together():
    best = find_best(1, 4, ["team"], runs=8)  # it may be written from either end
    assert [(str(peak.board), peak.score, peak.runs) for peak in best.peaks] == [("maet/", 1, 8)]


@every_method
def test_neither_workers_nor_the_length_of_a_chunk_change_the_result(method, monkeypatch):
    results = []
    for workers, chunk_seconds in [(1, 10), (2, 0.005), (5, 0.001)]:
        monkeypatch.setattr(search, "_CHUNK_SECONDS", chunk_seconds)
        with ThreadPoolExecutor(workers) as executor:
            words = words_of("adeilnprst")
            results.append(find_best(2, 3, words, 7, runs=4, method=method, executor=executor))
    assert results[0] == results[1] == results[2]
    assert results[0].runs == sum(peak.runs for peak in results[0].peaks) == 4
    assert find_best(2, 3, words, 8, runs=4, method=method).scored != results[0].scored


def test_only_the_ten_highest_peaks_are_kept_whatever_their_order():
    results = []
    for workers in 1, 4:
        with ThreadPoolExecutor(workers) as executor:  # many boards hold both words
            results.append(find_best(3, 4, ["tea", "zoo"], runs=20, executor=executor))
    peaks = [(peak.score, peak.board.faces) for peak in results[0].peaks]
    assert len(peaks) == 10
    assert peaks == sorted(peaks, reverse=True)
    assert results[0].board == results[0].peaks[0].board
    assert results[0] == results[1]


@pytest.fixture
def ticks(monkeypatch):
    """A clock that gains a hundredth of a second whenever the search reads it."""
    ticks = count()
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 100))
    return ticks


@every_method
@pytest.mark.parametrize("side", [5, 9])
def test_time_runs_out_in_the_middle_of_a_run(ticks, side, method):
    words = words_of("adeilnprst")
    with ThreadPoolExecutor(1) as executor:
        best = find_best(side, side, words, seconds=0.5, method=method, executor=executor)
    assert 50 <= next(ticks) <= 60
    assert (best.runs, best.interrupted) == (0, False)
    assert best.score == solve(best.board, words).score > 0


def test_time_runs_out_even_if_no_worker_ever_answers(ticks, monkeypatch):
    monkeypatch.setattr(search, "_CHUNK_SECONDS", 0)
    lost = Future()
    best = find_best(2, 2, ["tea"], seconds=1, executor=SimpleNamespace(submit=lambda *_: lost))
    assert (best.score, best.scored, lost.cancelled()) == (1, 0, True)


def test_ctrl_c_returns_the_best_so_far():
    seen = []

    def progress(best):
        seen.append(best)
        if len(seen) == 3:
            raise KeyboardInterrupt

    best = find_best(3, 3, words_of("adeilnprst"), runs=10**30, progress=progress)
    assert best.interrupted
    assert best.board == seen[-1].board
    assert best.score == max(earlier.score for earlier in seen)


@pytest.mark.parametrize(
    "words, rules, cols, score",
    [
        (["quit"], "classic", 3, 1),
        (["quit"], "stanford", 3, 0),
        (["quit"], "stanford", 4, 1),
        (["кот", "ток", "año"], "classic", 3, 2),
        (["elephant"], "classic", 8, 11),
        (["elephant"], "classic", 1, 0),
    ],
)
def test_any_word_list_and_rules(words, rules, cols, score):
    best = find_best(1, cols, words, runs=4, rules=rules)
    assert best.score == score == solve(str(best.board), words, rules=rules).score


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"rows": 0}, "0x3"),
        ({"rows": -1, "cols": -1}, "-1x-1"),
        ({"rows": 10**6}, "10,000 cells"),
        ({"words": []}, "no word of 3 letters"),
        ({"words": ["at"]}, "no word of 3 letters"),
        ({"runs": None, "target": 5}, "never end"),
        ({"runs": 0}, "runs"),
        ({"seconds": 0}, "seconds"),
        ({"seconds": float("nan")}, "seconds"),
        ({"method": "guess"}, "climb, anneal, combine or auto"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        find_best(**{"rows": 3, "cols": 3, "words": ["tea"], "runs": 1, **change})


@pytest.mark.parametrize(
    "side, runs, chosen",
    [(4, None, "climb"), (5, None, "combine"), (7, None, "combine"), (5, 1, "climb")],
)
def test_auto_combines_on_a_large_board_unless_runs_are_counted(side, runs, chosen, monkeypatch):
    monkeypatch.setattr(search, "METHODS", {chosen: search.METHODS[chosen]})
    best = find_best(side, side, ["tea"], runs=runs, seconds=60, target=1)
    assert best.score == 1
