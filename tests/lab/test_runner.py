import time
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest

from boggle import Board
from boggle.errors import InputError, InputWarning
from boggle.lab import Plan, Study, Trial, Unavailable, grid, peer_path, run_study, runner
from boggle.lab.fingerprint import fingerprint
from boggle.lab.runner import checksum


def study(prepare, cases, *, repeats=2, budget=60, warm_up=True, inputs=1, **options):
    plan = Plan(cases, repeats=repeats, budget=budget, warm_up=warm_up, inputs=inputs)
    return Study(
        name="toy", question="?", prepare=prepare, quick=plan, full=plan, contender="who", **options
    )


def test_contenders_are_warmed_up_and_then_take_turns():
    calls = []

    def prepare(who, size, seed):
        return Trial(lambda: calls.append(f"{who}{size}"))

    frame = run_study(study(prepare, grid(who="ab", size=[1, 2])))
    rounds = [calls[start : start + 2] for start in range(0, len(calls), 2)]
    assert [sorted(turns) for turns in rounds] == [["a1", "b1"]] * 3 + [["a2", "b2"]] * 3
    assert list(frame["repeat"]) == [0, 0, 1, 1] * 2


def test_no_contender_always_goes_first():
    frame = run_study(study(lambda who, seed: Trial(list), grid(who="abc"), repeats=12))
    assert set(frame.groupby("repeat").who.first()) == set("abc")


def test_counts_are_taken_once_and_readings_at_every_repeat():
    ticks = iter(range(100))

    def prepare(who, seed):
        return Trial(
            lambda: next(ticks), counts=lambda n: {"count": n}, readings=lambda n: {"reading": n}
        )

    frame = run_study(study(prepare, grid(who="a")))
    assert list(frame["count"]) == [0, 0]
    assert list(frame.reading) == [1, 2]
    assert frame.attrs["counts"] == ["count"]


def test_a_contender_with_another_answer_is_named():
    def prepare(who, seed):
        return Trial(lambda: who == "wrong", answer=bool)

    with pytest.raises(InputError, match=r"'wrong'.*differs from that of right"):
        run_study(study(prepare, grid(who=["right", "wrong"])))
    assert len(run_study(study(prepare, grid(who=["right", "wrong"]), agree=False))) == 4


def test_a_case_over_budget_is_recorded_and_so_are_its_larger_sizes():
    prepared = []

    def prepare(who, size, seed):
        def run():
            while who == "slow" and size > 1:
                time.sleep(0.001)

        prepared.append((who, size))
        return Trial(run)

    cases = grid(who=["slow", "fast"], size=[1, 2, 4])
    frame = run_study(study(prepare, cases, repeats=1, budget=1, grows="size"))
    assert list(frame[frame.who == "slow"].status) == ["ok", "over budget", "over budget"]
    assert list(frame[frame.who == "fast"].status) == ["ok"] * 3
    assert ("slow", 4) not in prepared


def test_a_missing_peer_is_recorded_with_a_warning(monkeypatch):
    monkeypatch.delenv("BOGGLE_PEERS", raising=False)
    with pytest.raises(Unavailable):
        peer_path("rival")
    with pytest.warns(InputWarning, match="BOGGLE_PEERS"):
        frame = run_study(study(lambda who, seed: peer_path(who), grid(who=["rival"])))
    assert list(frame.status) == ["unavailable"]


def test_an_extra_contender_is_passed_itself_and_shown_by_name():
    def prepare(who, seed):
        return Trial(lambda: {"ours": sum}.get(who, who)([1, 2]), counts=lambda n: {"total": n})

    toy = study(prepare, grid(who=["ours"]), repeats=1)
    frame = run_study(toy, extra={"mine": max})
    assert dict(zip(frame.who, frame.total, strict=True)) == {"ours": 3, "mine": 2}
    with pytest.raises(InputError, match="already has a contender 'ours'"):
        run_study(toy, extra={"ours": max})


def test_an_interrupted_full_run_returns_its_finished_rows():
    def prepare(who, size, seed):
        if size == 2:
            raise KeyboardInterrupt
        return Trial(lambda: None)

    frame = run_study(study(prepare, grid(who="a", size=[1, 2])), full=True)
    assert list(frame["size"]) == [1, 1]


def test_a_checksum_ignores_the_order_of_sets_but_not_of_lists():
    assert checksum({"b", "a"}) == checksum(["a", "b"]) != checksum(["b", "a"])


def test_the_clocks_run_for_the_trial_and_for_nothing_else(monkeypatch):
    now = SimpleNamespace(cpu=0, wall=0)

    def spend(seconds, value=None):
        now.cpu += seconds
        now.wall += 2 * seconds
        return value

    def prepare(who, seed):
        spend(10)
        return Trial(
            run=lambda: spend(3),
            answer=lambda _: spend(20),
            counts=lambda _: spend(40, {}),
            readings=lambda _: spend(80, {}),
            given=lambda: spend(160, ()),
        )

    monkeypatch.setattr(runner, "CLOCK", lambda: now.cpu)
    monkeypatch.setattr(runner, "time", SimpleNamespace(perf_counter=lambda: now.wall))
    frame = run_study(study(prepare, grid(who="ab")), progress=False)
    assert (list(frame.seconds), list(frame.wall_seconds)) == ([3] * 4, [6] * 4)


def test_each_input_has_its_own_seed_counts_and_answer():
    def prepare(who, seed):
        return Trial(lambda: seed, answer=int, counts=lambda n: {"tens": 10 * n})

    frame = run_study(study(prepare, grid(who="ab"), inputs=3))
    for _, rows in frame.groupby("who"):
        assert list(rows.seed) == [0, 0, 1, 1, 2, 2]
        assert list(rows.tens) == [0, 0, 10, 10, 20, 20]
        assert list(rows["repeat"]) == list(range(6))
    assert set(run_study(study(prepare, grid(who="a")), inputs=4).seed) == {0, 1, 2, 3}


def test_inputs_are_refused_when_they_make_no_sense():
    with pytest.raises(InputError, match="one input or more"):
        Plan(grid(who="a"), inputs=0)
    with pytest.raises(InputError, match="seeds of their own"):
        Plan(grid(seed=[1, 2]), inputs=2)


@pytest.mark.parametrize(
    ("make", "change"),
    [
        (lambda: [3, 1, 2], list.sort),
        (lambda: {0: {1: 5}}, lambda graph: graph[0].clear()),
        (lambda: np.array([3, np.nan, 1]), np.ndarray.sort),
        (lambda: nx.path_graph(3), lambda graph: graph.remove_edge(0, 1)),
        (lambda: Board.parse("te/sa"), lambda board: object.__setattr__(board, "faces", ())),
    ],
    ids=["list", "graph", "array", "networkx", "board"],
)
def test_a_change_to_what_is_given_is_reported_and_harms_no_other_run(make, change):
    shared = make()

    def look(value):  # this fills caches, which is no change
        return [getattr(value, name, None) for name in ("adj", "edges", "neighbours")]

    def prepare(who, seed):
        return Trial({"reads": look, "writes": change}[who], given=(shared,))

    with pytest.warns(InputWarning, match="'writes' changed its input"):
        frame = run_study(study(prepare, grid(who=["writes", "reads"])))
    assert set(zip(frame.who, frame.status, strict=True)) == {
        ("reads", "ok"),
        ("writes", "changed its input"),
    }
    assert fingerprint(shared) == fingerprint(make())


def test_a_quick_run_shows_progress_only_once_it_is_slow(monkeypatch, capsys):
    quick = study(lambda who, seed: Trial(run=list), grid(who="ab"))
    monkeypatch.setattr("boggle.lab.runner._PATIENCE", 1e9)
    run_study(quick)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("boggle.lab.runner._PATIENCE", 0)
    run_study(quick)
    assert "%|" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["tsplib", "bananagrams-hands", "scorer", "proof"])
def test_a_study_that_takes_no_added_code_neither_blames_it_nor_times_ours_instead(name):
    with pytest.raises(InputError, match="may not take added code"):
        run_study(name, extra={"mine": len})


@pytest.mark.parametrize("error", [ZeroDivisionError, RecursionError, SystemExit])
@pytest.mark.parametrize("when", ["prepare", "run"])
def test_an_exception_costs_only_that_contender_on_that_case(when, error):
    def prepare(who, size, seed):
        def stumble(now):
            if (now, who) == (when, "b") and size < 3:
                raise error(f"at {size}")

        stumble("prepare")
        return Trial(lambda: stumble("run"))

    with pytest.warns(InputWarning, match=r"'b' failed.*at 1 \(test_runner.py, line") as warned:
        frame = run_study(study(prepare, grid(who="ab", size=[1, 2, 3])))
    assert len(warned) == 1
    assert list(frame[frame.who == "a"].status) == ["ok"] * 6
    assert list(frame[frame.who == "b"].status) == ["failed", "failed", "ok", "ok"]
    assert frame.reason.dropna().iloc[1].startswith(f"{error.__name__}: at 2")


def test_a_study_in_which_nothing_runs_raises_its_error():
    with pytest.raises(ZeroDivisionError), pytest.warns(InputWarning):
        run_study(study(lambda who, seed: 1 / 0, grid(who="ab")))
