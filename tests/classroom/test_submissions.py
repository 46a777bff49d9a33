"""Whose file is whose."""

import json
import zipfile

from boggle.classroom.grading.submissions import find_submissions
from tests.classroom.homework import homework


def test_a_zip_from_moodle_is_read_and_never_unpacked(tmp_path):
    notebook = json.dumps(homework())
    with zipfile.ZipFile(tmp_path / "inner.zip", "w") as archive:
        archive.writestr("work/hw.ipynb", notebook)
        archive.writestr("../../helper.py", "")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("Zoë Ng_71_assignsubmission_file_/hw.ipynb", notebook)
        archive.writestr("Zoë Ng_71_assignsubmission_file_/.ipynb_checkpoints/hw.ipynb", notebook)
        archive.writestr("Al Bo_72_assignsubmission_file/hw.pdf", "%PDF")
        archive.write(tmp_path / "inner.zip", "Cy Do_73_assignsubmission_file_work.zip")
        archive.writestr("../../escape.ipynb", notebook)
        archive.writestr("__MACOSX/._hw.ipynb", "")
    found = find_submissions(tmp_path / "all.zip", [])
    assert [(s.student, s.id, bool(s.cells), list(s.files)) for s in found] == [
        ("escape", "", True, []),
        ("Al Bo", "72", False, ["hw.pdf"]),
        ("Cy Do", "73", True, ["helper.py"]),
        ("Zoë Ng", "71", True, []),
    ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all.zip", "inner.zip"]
