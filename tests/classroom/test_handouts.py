import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output

from boggle.classroom.notebooks import handouts
from tests.classroom.homework import code

NAMES = ["00_first.ipynb", "01_second.ipynb"]


@pytest.fixture(autouse=True)
def lessons(tmp_path, monkeypatch):
    """Two small lessons and a stray notebook, and a Jupyter that has trusted nothing yet."""
    source = tmp_path / "source"
    source.mkdir()
    for name in [*NAMES, "Untitled.ipynb"]:
        exercise = new_code_cell(f"answer = ...  # é {name}", metadata={"tags": ["exercise"]})
        solution = new_code_cell("answer = 'SECRET'", metadata={"tags": ["solution"]})
        solution.outputs = [new_output("stream", text="Passed. SECRET")]
        nbformat.write(new_notebook(cells=[exercise, solution]), source / name)
    monkeypatch.setattr(handouts, "LESSONS", source)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my course" / "séance 1"


def is_trusted(path):
    notary = NotebookNotary()
    trusted = notary.check_signature(nbformat.read(path, 4))
    notary.store.close()
    return trusted


def test_the_lessons_are_copied_and_trusted(command, folder):
    assert command("lessons", folder, "--json").rows[0]["written"] == NAMES
    assert sorted(path.name for path in folder.iterdir()) == NAMES
    assert all(b"SECRET" in path.read_bytes() and is_trusted(path) for path in folder.iterdir())


def test_student_copies_have_no_solutions(command, folder):
    assert "Wrote 2 lessons" in command("lessons", folder, "--student").out
    for name in NAMES:
        assert b"SECRET" not in (folder / name).read_bytes()
        assert b"answer = ..." in (folder / name).read_bytes()
        assert is_trusted(folder / name)


def test_a_second_call_keeps_work_and_restores_what_is_missing(command, folder):
    command("lessons", folder, "--student")
    mine, lost = (folder / name for name in NAMES)
    work = mine.read_bytes().replace(b"...", b"42")
    mine.write_bytes(work)
    lost.unlink()
    result = command("lessons", folder, "--student")
    assert (result.status, result.err) == (0, "")
    assert f"Kept your {mine.name}" in result.out
    assert mine.read_bytes() == work
    assert not is_trusted(mine)
    assert lost.is_file()
    row = command("lessons", folder, "--student", "--json").rows[0]
    assert (row["written"], row["unchanged"], row["kept"]) == ([], [lost.name], [mine.name])


def test_a_damaged_file_or_a_folder_of_that_name_is_kept(command, folder):
    (folder / NAMES[0]).mkdir(parents=True)
    (folder / NAMES[1]).write_bytes(b"\xff{")
    assert command("lessons", folder, "--student", "--json").rows[0]["kept"] == NAMES
    assert (folder / NAMES[1]).read_bytes() == b"\xff{"


def test_solutions_left_in_a_student_folder_are_pointed_out(command, folder):
    command("lessons", folder)
    assert f"hold solutions: {NAMES[0]}" in command("lessons", folder, "--student").err


def test_a_file_is_not_a_folder(command, tmp_path):
    (tmp_path / "notes").touch()
    result = command("lessons", tmp_path / "notes")
    assert result.status == 2
    assert "is a file, not a folder" in result.err


def test_the_lessons_are_written_even_if_they_cannot_be_trusted(command, folder, tmp_path):
    (tmp_path / "jupyter").touch()
    result = command("lessons", folder)
    assert result.status == 0
    assert "not marked as trusted" in result.err
    assert (folder / NAMES[1]).is_file()


def test_an_instructors_folder_is_handed_out_with_the_data_it_names(command, folder, tmp_path):
    own = tmp_path / "own"
    own.mkdir()
    cells = [
        code("from boggle.classroom import Exercise\ntext = open('words.txt').read()"),
        code("ex = Exercise('Count', answer=len(text), hint=open('hint.txt').read())"),
        code("letters = ...\nex.check(letters)", "exercise"),
        code("letters = 3\nex.check(letters)", "solution"),
    ]
    nbformat.write(new_notebook(cells=cells), own / "week 1.ipynb")
    (own / "words.txt").write_text("cat")
    (own / "hint.txt").write_text("SECRET")
    assert command("lessons", folder, "--student", "--from", own).status == 0
    assert sorted(path.name for path in folder.iterdir()) == ["week 1.ipynb", "words.txt"]
    assert "len(text)" not in (folder / "week 1.ipynb").read_text("utf-8")

    (own / "words.txt").write_text("horse")
    result = command("lessons", tmp_path / "again", "--student", "--from", own)
    assert result.status == 2
    assert "the solution to Count earns 0 of 1" in result.err
    assert not (tmp_path / "again").exists()


@pytest.mark.parametrize("missing", [True, False])
def test_the_first_cell_installs_the_package_if_it_is_missing(
    command, folder, monkeypatch, missing
):
    url = 'wheels/it\'s "ours" {1}.whl'
    assert command("lessons", folder, "--install-from", url).status == 0
    notebook, calls = nbformat.read(folder / NAMES[0], 4), []
    nbformat.validate(notebook)
    with monkeypatch.context() as patch:
        patch.setattr("subprocess.check_call", calls.append)
        patch.setattr("site.addsitedir", lambda folder: None)
        if missing:  # a folder of that name is not the package
            (folder / "boggle").mkdir()
            patch.setattr("sys.path", [str(folder)])
        exec(notebook.cells[0].source, {})
    assert [call[2:] for call in calls] == [["pip", "install", "--quiet", url]] * missing
