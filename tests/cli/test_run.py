import json
import subprocess
import sys

import pytest

from boggle.lab import load_results
from boggle.lab.studies import all_studies


def test_a_run_is_stored_apart_from_the_committed_results(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = command("run", "making-change", "--json")
    assert (result.status, [row["study"] for row in result.rows]) == (0, ["making-change"])
    mine = load_results("making-change", "quick", folder="my-results")
    committed = load_results("making-change", "quick")
    assert mine.attrs["counts"]
    assert mine[mine.attrs["counts"]].equals(committed[mine.attrs["counts"]])


def test_full_stores_both_sizes(command, tmp_path):
    assert command("run", "making-change", "--full", "--out", tmp_path).status == 0
    for plan in ("quick", "full"):
        rows = load_results("making-change", plan, folder=tmp_path)
        assert len(rows) == len(load_results("making-change", plan))


def test_list_names_every_study_and_stores_nothing(command, tmp_path):
    result = command("run", "--list", "--json", "--out", tmp_path / "out")
    assert [row["study"] for row in result.rows] == list(all_studies())
    assert not (tmp_path / "out").exists()


def test_an_unknown_study_is_refused_before_any_runs(command, tmp_path):
    result = command("run", "pruning", "pruneing", "--out", tmp_path / "out")
    assert result.status == 2
    assert "no study 'pruneing'" in result.err
    assert not (tmp_path / "out").exists()


STUDY = """
from boggle.lab import Plan, Study, Trial, grid, study_words

def prepare(how, word_list, seed):
    words = study_words(word_list)
    return Trial(lambda: {"min": min, "max": max}[how](words), counts=lambda w: {"word": w})

plan = Plan(grid(how=["min", "max"]), repeats=1)
ends = Study(name="ends", question="?", prepare=prepare, quick=plan, full=plan, words=["common"])
"""


def test_a_study_in_a_file_is_stored_like_ours(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_study.py").write_text(STUDY)
    (tmp_path / "es.txt").write_text("año\nzumo\n", encoding="utf-8")
    line = "run my_study.py --full --words es.txt --inputs 2"
    assert command(*line.split()).status == 0
    rows = load_results("ends", folder="my-results")
    assert list(rows.word) == ["año", "zumo"] * 2
    assert rows.attrs["command"] == f"boggle {line}"
    assert list(rows.attrs["study_file"]) == ["my_study.py"]
    assert rows.attrs.keys() >= load_results("finder").attrs.keys()


def test_what_cannot_be_run_is_refused_before_anything_runs(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.py").touch()
    for arguments, cause in [
        (["empty.py"], "has no study"),
        (["missing.py"], "no such file"),
        (["traversal", "--words", "common"], "no word list"),
        (["--words", "missing.txt"], "no such file"),
    ]:
        result = command("run", "pruning", *arguments)
        assert (result.status, cause in result.err) == (2, True)
    assert not (tmp_path / "my-results").exists()


def test_two_commands_reproduce_a_result(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command("run", "pruning")
    same = command("compare", "pruning")
    assert same.status == 0
    assert "agree: looked_up, paths, pruned" in same.out
    command("run", "pruning", "--words", "common", "--out", "other")
    other = command("compare", "pruning", "other/pruning.csv", "--json")
    assert (other.status, other.rows[0]["agrees"]) == (1, False)
    assert [row["what"] for row in other.rows[0]["setup"]] == ["word list"]


IMPORTS_AS_IT_RUNS = """
from boggle.lab import Plan, Study, Trial

def prepare(seed):
    from helper import SECONDS
    return Trial(list, answer=len, readings=lambda _: {"seconds": SECONDS})

study = Study(name="pruning", question="?", prepare=prepare, quick=Plan([{}]), full=Plan([{}]))
"""


@pytest.mark.thorough
def test_your_own_study_is_set_beside_its_last_run_and_a_changed_module_named(tmp_path):
    def boggle(*arguments):
        command = [sys.executable, "-B", "-m", "boggle", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout

    (tmp_path / "mine.py").write_text(IMPORTS_AS_IT_RUNS)
    for seconds in (4, 1):
        (tmp_path / "helper.py").write_text(f"SECONDS = {seconds}")
        boggle("run", "mine.py")
    found = json.loads(boggle("compare", "pruning", "--json"))
    assert found["changed"] == ["the module helper"]
    assert [row["ratio"] for row in found["ratios"]] == [0.25]


def test_a_failed_contender_is_stored_and_sets_the_status(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.py").write_text(STUDY.replace('"max": max', '"max": abs'))
    result = command("run", "broken.py", "making-change")
    assert (result.status, "'the trial' failed: TypeError" in result.err) == (1, True)
    rows = load_results("ends", "quick", folder="my-results")
    assert list(rows.sort_values("how").status) == ["failed", "ok"]
    assert (tmp_path / "my-results" / "making-change.csv").exists()
