import pytest

from boggle.errors import InputError
from boggle.lab import Plan, Study, Trial, compare_runs, grid, load_results, run_study, store_study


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
    assert (found.agrees, found.cases, found.unmatched) == (False, 8, 8)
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
    assert "commit: None, against 01234567" in repr(compare_runs(yours, theirs))
