import csv
import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.errors import InputError
from boggle.lab import Plan, Study, Trial, grid, load_results, write_csv
from boggle.lab.runs import store_study
from boggle.lab.store import save_results


def rows(*names):
    return [{"plan": "full", "name": name, "seconds": 0.25} for name in names]


def names(folder, study="toy"):
    return list(load_results(study, folder=folder).name)


def toy(prepare=lambda size, seed: Trial(lambda: size)):
    quick, full = Plan(grid(size=[1]), repeats=1), Plan(grid(size=[2, 3, 4]), repeats=1)
    return Study(name="toy", question="?", prepare=prepare, quick=quick, full=full)


@given(st.lists(st.text("'=+-@,\"\n 0e.naé", min_size=1), min_size=1))
def test_any_text_comes_back_as_it_was(tmp_path, texts):
    save_results("toy", rows(*texts, "nan", "007"), {}, tmp_path)
    assert names(tmp_path) == [*texts, "nan", "007"]


def test_exported_text_is_no_formula_and_numbers_stay_numbers(tmp_path):
    frame = pd.DataFrame({"=who": ["=1+1", "@x", "mère"], "n": [-1, 2, 3]}).set_index("=who")
    write_csv(frame, tmp_path / "new" / "out.csv")
    with (tmp_path / "new" / "out.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file)) == [
            ["'=who", "n"],
            ["'=1+1", "-1"],
            ["'@x", "2"],
            ["mère", "3"],
        ]


def test_one_changed_number_is_noticed(tmp_path):
    path = save_results("toy", rows("a"), {}, tmp_path)
    path.write_text(path.read_text().replace("0.25", "0.26"))
    with pytest.raises(InputError, match="fails its checksum"):
        names(tmp_path)


def test_windows_line_ends_are_no_change(tmp_path):
    path = save_results("toy", rows("a"), {}, tmp_path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert names(tmp_path) == ["a"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "no format"),
        ('{"format": 2}', "upgrade"),
        ('{"format": 1}', "no csv"),
    ],
)
def test_a_bad_description_is_named(tmp_path, text, cause):
    save_results("toy", rows("a"), {}, tmp_path)
    (tmp_path / "toy.json").write_text(text)
    with pytest.raises(InputError, match=rf"toy\.json.*{cause}"):
        names(tmp_path)


def kept(folder):
    return {path.stem: names(path.parent, path.stem) for path in folder.glob("earlier/*.csv")}


def test_every_earlier_run_is_kept_unless_the_caller_says_not(tmp_path):
    for n in range(12):
        save_results("toy", rows(f"run {n + 1}"), {}, tmp_path)
    save_results("toy", rows("last"), {}, tmp_path, keep=False)
    assert names(tmp_path) == ["last"]
    assert kept(tmp_path) == {f"toy.{n}": [f"run {n}"] for n in range(1, 12)}


def test_a_run_that_was_edited_is_kept_as_it_is(tmp_path):
    save_results("toy", rows("a"), {}, tmp_path).write_text("my notes")
    save_results("toy", rows("b"), {}, tmp_path)
    assert (tmp_path / "earlier" / "toy.1.csv").read_text() == "my notes"


def test_a_study_keeps_its_earlier_runs_but_no_checkpoints(tmp_path, monkeypatch):
    monkeypatch.setattr("boggle.lab.runs._CHECKPOINT_SECONDS", -1)
    for _ in range(2):
        store_study(toy(), tmp_path, full=True)
    assert sorted(path.stem for path in tmp_path.rglob("*.csv")) == ["toy", "toy.1"]
    monkeypatch.setattr("boggle.lab.runs.RESULTS", tmp_path.resolve())
    store_study(toy(), tmp_path, full=True)
    assert sorted(path.stem for path in tmp_path.rglob("*.csv")) == ["toy", "toy.1"]


@pytest.mark.parametrize("writes_that_fit", range(4))
def test_a_full_disk_leaves_earlier_results_whole(tmp_path, monkeypatch, writes_that_fit):
    save_results("toy", rows("old"), {}, tmp_path)
    room = iter(range(writes_that_fit))

    def fsync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match=r"No space left.*toy"):
        save_results("toy", rows("new"), {}, tmp_path)
    assert names(tmp_path) == ["old"]
    left = {path.name for path in tmp_path.rglob("*.*")}
    assert left <= {".lock", "toy.csv", "toy.json", "toy.1.csv", "toy.1.json"}


DIE_AT_A_RENAME = """
import os, pathlib, sys
from boggle.lab.store import save_results
replace, left = pathlib.Path.replace, iter(range(int(sys.argv[2])))
pathlib.Path.replace = lambda *paths: os._exit(9) if next(left, None) is None else replace(*paths)
save_results("toy", [{"plan": "full", "name": "new"}], {}, pathlib.Path(sys.argv[1]))
"""


@pytest.mark.parametrize(("renames", "survivor"), list(enumerate(["old"] * 4 + ["new"])))
def test_a_kill_in_mid_write_leaves_whole_results(tmp_path, renames, survivor):
    save_results("toy", rows("old"), {}, tmp_path)
    killed = subprocess.run([sys.executable, "-c", DIE_AT_A_RENAME, tmp_path, str(renames)])
    assert killed.returncode == 9
    assert names(tmp_path) == [survivor]
    save_results("toy", rows("later"), {}, tmp_path)
    assert names(tmp_path) == ["later"]
    assert kept(tmp_path) == {"toy.1": ["old"]} | ({"toy.2": ["new"]} if survivor == "new" else {})


def test_a_stopped_run_keeps_its_rows_beside_the_earlier_results(tmp_path):
    def prepare(size, seed):
        if size == 4:
            raise KeyboardInterrupt
        return Trial(lambda: size)

    store_study(toy(), tmp_path, full=True)
    with pytest.raises(KeyboardInterrupt):
        store_study(toy(prepare), tmp_path, full=True)
    stopped = load_results("toy.partial", folder=tmp_path)
    assert list(stopped["size"]) == [2, 3]
    assert stopped.attrs["complete"] is False
    assert list(load_results("toy", folder=tmp_path)["size"]) == [2, 3, 4]


def test_a_quick_run_never_replaces_a_full_one(tmp_path):
    store_study(toy(), tmp_path, full=True)
    assert store_study(toy(), tmp_path, full=False).name == "toy.quick.csv"
    assert len(load_results("toy", folder=tmp_path)) == 3
    with pytest.raises(InputError, match="only of quick"):
        load_results("toy.quick", folder=tmp_path)


def test_provenance_says_how_to_repeat_the_run(tmp_path):
    store_study(toy(), tmp_path, full=True)
    about = json.loads((tmp_path / "toy.json").read_text())
    assert about["format"] == 1
    assert about["command"] == "store_study"
    assert about["plans"]["full"]["seed"] == 0
    assert about["garbage_collection"] == "on"
    assert about["versions"]["python"] == sys.version.split()[0]


def stopping_at(last):
    def prepare(size, seed):
        if size == last:
            raise KeyboardInterrupt
        return Trial(lambda: size)

    return toy(prepare)


def stored(folder):
    return sorted(path.stem for path in folder.glob("*.csv"))


def test_only_a_finished_run_of_the_same_plans_removes_a_stopped_one(tmp_path, monkeypatch):
    monkeypatch.setattr("boggle.lab.runs._CHECKPOINT_SECONDS", -1)
    for last in (4, 3):
        with pytest.raises(KeyboardInterrupt):
            store_study(stopping_at(last), tmp_path, full=True)
    store_study(toy(), tmp_path)
    store_study(toy(), tmp_path, full=True, inputs=2)
    assert stored(tmp_path) == ["toy", "toy.partial", "toy.partial-2"]
    assert list(load_results("toy.partial", folder=tmp_path)["size"]) == [2, 3]
    store_study(toy(), tmp_path, full=True)
    assert stored(tmp_path) == ["toy"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b",", b";")),
        lambda path: path.with_suffix(".json").unlink(),
        lambda path: path.with_suffix(".json").write_text('{"format": 9}'),
    ],
    ids=["saved by a spreadsheet", "no description", "a later format"],
)
def test_a_quick_run_keeps_results_that_it_cannot_read(tmp_path, damage):
    path = store_study(toy(), tmp_path, full=True)
    damage(path)
    before = path.read_bytes()
    assert store_study(toy(), tmp_path).name == "toy.quick.csv"
    assert path.read_bytes() == before


def test_a_quick_run_replaces_a_quick_run(tmp_path):
    assert store_study(toy(), tmp_path) == store_study(toy(), tmp_path) == tmp_path / "toy.csv"


SAVE_AND_READ = """
import pathlib, sys
from boggle.lab.store import load_results, save_results
def save_and_read(folder, who):
    for _ in range(12):
        save_results("toy", [{"plan": "full", "name": who}], {"who": who}, folder)
        rows = load_results("toy", folder=folder)
        assert list(rows.name) == [rows.attrs["who"]]
if __name__ == "__main__":
    print(flush=True), input()
    save_and_read(pathlib.Path(sys.argv[1]), "process")
"""


def test_saves_from_threads_and_a_process_at_once_always_leave_a_whole_pair(tmp_path):
    code, pipe = {"__name__": "shared"}, subprocess.PIPE
    exec(SAVE_AND_READ, code)
    command = [sys.executable, "-c", f"import pandas{SAVE_AND_READ}", tmp_path]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as other, ThreadPoolExecutor(3) as pool:
        other.stdout.readline()
        saves = [pool.submit(code["save_and_read"], tmp_path, who) for who in "abc"]
        other.communicate(b"\n")
        assert [save.result() for save in saves] == [None] * 3
    assert other.returncode == 0
    assert names(tmp_path)[0] in {"a", "b", "c", "process"}
