"""Whose file is whose."""

import io
import random
import zipfile

import pytest

from boggle.classroom.grading import submissions
from boggle.classroom.notebooks.assignment import cells_of, load_notebook
from boggle.errors import InputWarning
from tests.classroom.small_class import answers, homework, notebook, save

pytestmark = pytest.mark.filterwarnings("error")
DONE, SCRATCH = answers(4, 9), notebook(["print(1)"])


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture(params=["in", "in.zip"])
def find(tmp_path, request):
    def find(files, path=request.param):
        if isinstance(files, str):
            usual = {"scratch.ipynb": SCRATCH, ".ipynb": DONE, "": "text"}
            files = {n: next(usual[e] for e in usual if n.endswith(e)) for n in files.split()}
        if path.endswith(".zip"):
            save(tmp_path, {path: zipped(files)})
        else:
            save(tmp_path / path, files)
        cells = cells_of(load_notebook(homework().encode()))
        return submissions.find_submissions(
            tmp_path / path, tmp_path / "hw.ipynb", cells, tmp_path / "out"
        )

    return find


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ("ann.ipynb bob.pdf", "ann bob"),
        ("jane/hw_2026_10_05.ipynb rick/hw_2026_10_05.ipynb", "jane rick"),
        ("jane/hw_101_2345_a.ipynb rick/hw_101_2345_a.ipynb", "jane rick"),
        ("hw_5_10_2026_ann.ipynb hw_5_11_2026_bob.ipynb", "hw_5_10_2026_ann hw_5_11_2026_bob"),
        ("hw_1_101_ann.ipynb hw_1_101_bob.ipynb", "hw_1_101_ann hw_1_101_bob"),
        ("hw_1_4071_ann.ipynb hw_1_5932_bob.ipynb", "hw_1_4071_ann hw_1_5932_bob"),
        ("jane/hw_3_20261005_a.ipynb rick/hw_3_20261006_a.ipynb", "jane rick"),
        ("cs_101_201_a.ipynb cs_101_202_b.ipynb cs_101_203_c.ipynb cs_101_204_d.ipynb",
         "cs_101_201_a cs_101_202_b cs_101_203_c cs_101_204_d"),
        ("monday/ann.ipynb monday/bob.ipynb", "ann bob"),
        ("monday/ann.ipynb monday/bob.ipynb tuesday/cy.ipynb", "ann bob cy"),
        ("mon/ann.ipynb mon/bob.ipynb tue/ann.ipynb tue/cy.ipynb", "mon/ann bob tue/ann cy"),
        ("mon/hw.ipynb mon/hw_bob.ipynb", "mon/hw mon/hw_bob"),
        ("all/mon/jane/hw.ipynb all/mon/rick/a/hw.ipynb all/tue/al/hw.pdf all/tue/cy/hw.ipynb "
         "all/tue/di/hw.ipynb", "jane rick al cy di"),
        ("al/hw.py jane/hw.ipynb jane/scratch.ipynb jane/data/w.txt rick/r.ipynb", "al jane rick"),
        ("jane/hw.ipynb jane/hw-Copy1.ipynb rick/hw.ipynb", "jane rick"),
        ("ann.ipynb bob.ipynb cy/mine.ipynb cy/helper.py", "ann bob cy"),
        ("hw.ipynb scratch.ipynb helper.py report.pdf", "in"),
    ],
)  # fmt: skip
def test_folders_and_files_name_their_students(find, files, students):
    assert [s.student for s in find(files)] == students.split()


def test_no_layout_of_folders_loses_a_student(find):
    rng, files = random.Random(0), {}
    for number in range(200):
        folders = rng.choices(["mon/", "tue/", "late/", "all/"], k=rng.randrange(4))
        own = rng.choice(["s{}.ipynb", "s{}/hw.ipynb", "hw_2026_1_{}.ipynb", "s{}/a/mine.ipynb"])
        files["".join(folders) + own.format(number)] = DONE
    assert [s.file for s in find(files)] == sorted(files)


def test_a_file_beside_the_notebooks_of_a_class_is_nobodys(find):
    with pytest.warns(InputWarning, match=r"data/w\.txt, words\.txt, work\.py"):
        found = find("ann.ipynb ann.py bob.ipynb words.txt work.py data/w.txt")
    assert [(s.student, list(s.files)) for s in found] == [("ann", ["ann.py"]), ("bob", [])]


@pytest.mark.parametrize(
    ("name", "who"),
    [
        ("doe_101_9011_hw.ipynb", ("doe", "101", False)),
        ("doe_LATE_101_9011_13_graphs.ipynb", ("doe", "101", True)),
        ("doe_101_9011_2026_10_05.ipynb", ("doe", "101", False)),
        ("doe_7_9011_03_timing.ipynb", ("doe", "7", False)),
        ("week1/de_la_o_101_9011_work/hw.ipynb", ("de_la_o", "101", False)),
        ("anon_aB3xZ_9001_hw.ipynb", ("anon_aB3xZ", "aB3xZ", False)),
        ("anon_12345_9001_hw.ipynb", ("anon_12345", "12345", False)),
        ("LATE_anon_Qw7Lp_9003_hw.ipynb", ("anon_Qw7Lp", "Qw7Lp", True)),
        ("anon_aB3xZ_text.html", ("anon_aB3xZ", "aB3xZ", False)),
        ("doe_101_text.html", ("doe", "101", False)),
        ("roe_LATE_102_link.html", ("roe", "102", True)),
        ("lab_2_105_9005_hw.ipynb", ("lab_2", "105", False)),
        ("lab_2_LATE_105_9005_hw.ipynb", ("lab_2", "105", True)),
        ("Default group_assignsubmission_file/hw.ipynb", ("Default group", "", False)),
        ("Group 2_14_assignsubmission_file/a/hw.ipynb", ("Group 2", "14", False)),
        ("Participant_71_assignsubmission_file_hw_101_9011_a.ipynb", ("Participant", "71", False)),
        ("Zoë Ng_71_assignsubmission_onlinetext_/onlinetext.html", ("Zoë Ng", "71", False)),
    ],
)
def test_names_from_canvas_and_moodle(find, name, who):
    assert [(s.student, s.id, s.late) for s in find({name: DONE})] == [who]


def test_a_resubmission_is_one_student_with_the_latest_files(find):
    old = {"doe_101_998_hw.ipynb": DONE, "doe_101_999_helper.py": "old"}
    new = {"doe_LATE_101_9011_hw-1.ipynb": answers(4, 8), "doe_LATE_101_9012_helper-1.py": "new"}
    [doe] = find(old | new | {"doe_LATE_101_9013_scratch.ipynb": SCRATCH})
    assert (doe.file, doe.late) == ("doe_LATE_101_9011_hw-1.ipynb", True)
    assert doe.files["helper.py"] == b"new"
    assert "and not doe_101_998_hw.ipynb, doe_LATE_101_9013_scratch.ipynb" in doe.notes[0]


def test_a_number_that_the_notebook_names_is_not_from_canvas(find):
    sent = {"doe_101_901_hw.ipynb": answers("open('w-2.txt')"), "doe_101_903_w-2.txt": "two"}
    [doe] = find(sent | {"doe_101_902_w.txt": "one"})
    assert doe.files == {"w.txt": b"one", "w-2.txt": b"two"}


@pytest.mark.parametrize("other", [SCRATCH, answers("...", "..."), "{", notebook(["ex0.check(z)"])])
def test_a_later_notebook_without_the_answers_is_not_the_homework(find, other):
    [doe] = find({"doe_101_901_a.ipynb": DONE, "doe_101_902_hw.ipynb": other})
    assert doe.file == "doe_101_901_a.ipynb"


def test_files_keep_their_folders_and_never_lead_out(find):
    sent = {"w/hw.ipynb": DONE, "w/data/w.txt": "a", "w/lib/util.py": "b", "lib/util.py": "no"}
    sent |= {"../../up.py": "", "/etc/root.py": "", "C:\\drive.py": "", "w/a/.. /../x.py": ""}
    [jane] = find({"jane.zip": zipped(sent), "jane/.ipynb_checkpoints/hw.ipynb": DONE})
    assert (jane.student, jane.files["lib/util.py"]) == ("jane", b"b")
    assert set(jane.files) == {"data/w.txt", "lib/util.py", "up.py", "etc/root.py", "C_/drive.py"}


def test_a_zip_of_several_students_is_no_student(find):
    found = find({"mon.zip": zipped({"ann.ipynb": DONE, "bob.ipynb": DONE}), "cy.zip": "PK"})
    assert [(s.student, bool(s.problem)) for s in found] == [
        ("cy", True),
        ("ann", False),
        ("bob", False),
    ]


def test_a_file_that_there_is_no_room_for_is_named(find, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_EXTRA_BYTES", 10)
    [jane] = find({"jane/hw.ipynb": DONE, "jane/a.txt": "123456", "jane/z.py": "123456"})
    assert list(jane.files) == ["z.py"]
    assert "without a.txt" in jane.notes[0]


def test_a_zip_from_moodle_is_read_and_never_unpacked(find, tmp_path):
    files = {
        "Zoë Ng_71_assignsubmission_file_/hw.ipynb": DONE,
        "Al Bo_72_assignsubmission_file/hw.pdf": "%PDF",
        "Cy Do_73_assignsubmission_file_work.zip": zipped({"a/hw.ipynb": DONE, "../b.py": ""}),
        "../../escape.ipynb": DONE,
        "__MACOSX/._hw.ipynb": "",
    }
    assert [(s.student, s.id, bool(s.cells), list(s.files)) for s in find(files, "all.zip")] == [
        ("escape", "", True, []),
        ("Al Bo", "72", False, []),
        ("Cy Do", "73", True, ["b.py"]),
        ("Zoë Ng", "71", True, []),
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]
