import time

import pytest

from boggle.errors import InputError, InputWarning
from boggle.lab import Plan, Study, Trial, Unavailable, grid, peer_path, run_study
from boggle.lab.runner import checksum


def study(prepare, cases, *, repeats=2, budget=60, warm_up=True, **options):
    plan = Plan(cases, repeats=repeats, budget=budget, warm_up=warm_up)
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
