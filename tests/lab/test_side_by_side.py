import random

import pytest

from boggle.errors import InputError
from boggle.lab import Plan, Study, Trial, compare_runs, grid, load_results, run_study, store_study
from boggle.lab.store import save_results


def toy(seconds, steps=1, sizes=(1,)):
    """`seconds` gives each contender's time on each of four inputs."""

    def prepare(who, size, seed):
        return Trial(
            list,
            answer=len,
            counts=lambda _: {"steps": steps},
            readings=lambda _: {"seconds": seconds[who][seed]},
        )

    plan = Plan(grid(size=sizes, who=seconds), repeats=1, inputs=4)
    return Study(name="toy", question="?", prepare=prepare, quick=plan, full=plan, contender="who")


A_WINS = {"a": [1, 1.1, 1, 1], "b": [5, 5, 5.2, 5]}


@pytest.mark.parametrize(
    ("theirs", "verdict"),
    [
        ({"a": [3, 3, 3, 3], "b": [9, 8, 9, 9]}, "holds"),
        ({"a": [9, 8, 9, 9], "b": [3, 3, 3, 3]}, "reversed"),
        ({"a": [4, 2, 4, 4], "b": [3, 5, 3, 3]}, "unclear"),
    ],
)
def test_a_ranking_is_reversed_only_when_both_runs_are_clear(theirs, verdict):
    found = compare_runs(run_study(toy(A_WINS)), run_study(toy(theirs)))
    assert list(found.rankings.verdict) == [verdict]
    assert found.agrees and found.setup.empty


def test_counts_cases_and_set_up_that_differ_are_named(tmp_path):
    theirs = store_study(toy(A_WINS, steps=2, sizes=(1, 2)), tmp_path)
    yours = run_study(toy(A_WINS))
    yours.attrs["cpu"] = "abacus"
    found = compare_runs(yours, theirs)
    assert (found.agrees, found.cases, found.unmatched) == (False, 2, 2)
    assert set(found.differences.column) == {"steps"}
    assert set(found.setup.what) == {"cpu", "cases"}
    for part in ("agree: checksum", "DIFFER: steps", "steps 1, against 2", "cpu: abacus"):
        assert part in repr(found)


def test_runs_with_no_case_in_common_do_not_agree():
    assert not compare_runs(run_study(toy(A_WINS)), run_study(toy(A_WINS, sizes=(2,)))).agrees


@pytest.mark.parametrize("name", ["stats-time", "published", "bananagrams-bag", "graph-density"])
def test_a_stored_run_agrees_with_itself(name):
    found = compare_runs(load_results(name))
    assert found.agrees and found.setup.empty and not found.unmatched
    assert set(found.rankings.verdict) <= {"holds"}


def test_another_word_list_is_given_as_the_reason():
    found = compare_runs(run_study("norvig-boards", words=["tea", "set"]))
    assert found.cases and not found.agrees
    assert "word list" in set(found.setup.what)


def test_runs_that_cannot_be_compared_are_refused():
    with pytest.raises(InputError, match="different studies"):
        compare_runs(load_results("finder"), load_results("norvig-boards"))
    with pytest.raises(InputError, match="the same plan"):
        compare_runs(load_results("finder"), load_results("finder", "quick"))
    with pytest.raises(InputError, match="name a second run"):
        compare_runs(run_study(toy(A_WINS)))


def test_what_one_run_did_not_record_is_not_called_nan():
    yours, theirs = run_study(toy(A_WINS)), run_study(toy(A_WINS))
    yours.attrs["commit"], theirs.attrs["commit"] = None, "0123456789"
    assert "commit: none, against 01234567" in repr(compare_runs(yours, theirs))


def save_race(folder, times, sizes, rounds, code, seed=0):
    """`times` gives each contender's seconds for one item. Both runs draw the same inputs."""
    noise = random.Random(seed)
    rows = [
        {"plan": "full", "contender": who, "size": size, "seed": n, "repeat": n, "status": "ok"}
        | {"seconds": each * size * (1 + n % 3) * noise.lognormvariate(0, 0.05), "bytes": size}
        for n in range(rounds)
        for size in noise.sample(sizes, len(sizes))
        for who, each in times.items()
    ]
    about = run_study(toy(A_WINS)).attrs | {"study": "race", "contender": "contender"}
    return save_results("race", rows, about | {"plans": {"full": {}}, "code": code}, folder)


def test_a_race_is_set_beside_the_one_before_it(tmp_path):
    code = {"inputs": "1", "a": "1", "b": "1"}
    save_race(tmp_path, {"a": 9, "b": 9}, [10, 20], 5, code, seed=1)
    save_race(tmp_path, {"a": 4, "b": 1}, [10, 20, 40], 30, code, seed=2)
    found = compare_runs(save_race(tmp_path, {"a": 2, "b": 1}, [20, 40, 80], 12, code | {"a": "2"}))
    assert (found.agrees, found.cases, found.unmatched, found.changed) == (True, 4, 4, ["a"])
    times = found.ratios[found.ratios["value"] == "seconds"]
    assert list(times["case"]) == [f"contender={c}, size={n}" for c in "ab" for n in (20, 40)]
    for row, true in zip(times.itertuples(), [0.5, 0.5, 1, 1], strict=True):
        assert 0.85 * true < row.low < true < row.high < 1.15 * true
    assert set(found.ratios[found.ratios["value"] == "bytes"]["ratio"]) == {1}
    for part in ("Code that changed: a.", "cannot cover", "contender=a, size=40: 0."):
        assert part in repr(found)


def test_a_copy_left_by_a_killed_save_is_not_the_run_before(tmp_path):
    for seconds in (1, 3):
        path = store_study(toy({"a": [seconds] * 4}), tmp_path)
    for kind in ("csv", "json"):
        (tmp_path / f"earlier/toy.2.{kind}").write_bytes((tmp_path / f"toy.{kind}").read_bytes())
    assert list(compare_runs(path).ratios["ratio"]) == [pytest.approx(3)]


def test_a_quick_run_after_a_full_one_is_the_latest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store_study(toy({"a": [1] * 4}), full=True)
    store_study(toy({"a": [2] * 4}))
    found = compare_runs("toy")
    assert (found.plan, list(found.ratios["ratio"])) == ("quick", [pytest.approx(2)])


def test_a_change_to_a_function_that_the_study_calls_is_named():
    def run(function):
        plan = Plan([{}])
        prepare = {"prepare": lambda seed: Trial(function)}
        return run_study(Study(name="toy", question="?", quick=plan, full=plan, **prepare))

    assert compare_runs(run(list), run(list)).changed == []
    found = compare_runs(run(list), run(dict))
    assert found.changed == ["prepare"] and "the same" not in repr(found)


def test_uncommitted_changes_matter_only_where_the_code_has_no_checksum():
    edited, clean = (run_study(toy(A_WINS)) for _ in range(2))
    edited.attrs["uncommitted_changes"], clean.attrs["uncommitted_changes"] = True, False
    assert "Set-up: the same" in repr(compare_runs(edited, clean))
    del clean.attrs["modules"]
    assert "uncommitted changes: True, against False" in repr(compare_runs(edited, clean))
