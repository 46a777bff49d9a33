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
    assert command("run", "finder", "--full", "--out", tmp_path).status == 0
    for plan in ("quick", "full"):
        rows = load_results("finder", plan, folder=tmp_path)
        assert len(rows) == len(load_results("finder", plan))


def test_list_names_every_study_and_stores_nothing(command, tmp_path):
    result = command("run", "--list", "--json", "--out", tmp_path / "out")
    assert [row["study"] for row in result.rows] == list(all_studies())
    assert not (tmp_path / "out").exists()


def test_an_unknown_study_is_refused_before_any_runs(command, tmp_path):
    result = command("run", "pruning", "pruneing", "--out", tmp_path / "out")
    assert result.status == 2
    assert "no study 'pruneing'" in result.err
    assert not (tmp_path / "out").exists()
