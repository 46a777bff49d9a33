"""The README and the manual: their examples run, their links lead somewhere, and none is stale."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

_BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# These install the project and start it. .ci/run and the scripts that it calls run them.
_SET_UP = ("make ", "py -m venv", ".venv\\Scripts\\")


def run_command(line, command):
    program, *arguments = shlex.split(line, comments=True)
    assert program == "boggle", line
    result = command(*arguments)
    assert result.status == 0, f"{line}: {result.err}"
    return result.out


def run_examples(text, command):
    """A block is a file to write, code, a Python session, commands, or commands with output."""
    names = {}
    for kind, file_name, body in _BLOCK.findall(text):
        if file_name:
            Path(file_name).write_text(body, encoding="utf-8")
        elif kind == "python":
            exec(body, names)
        elif kind == "pycon":
            session = doctest.DocTestParser().get_doctest(body, names, "example", None, 0)
            result = doctest.DocTestRunner(optionflags=_LOOSELY).run(session, clear_globs=False)
            assert not result.failed, body
            names = session.globs
        elif kind == "console":
            for example in re.split(r"(?m)^\$ ", body)[1:]:
                line, _, expected = example.partition("\n")
                printed = run_command(line, command)
                assert doctest.OutputChecker().check_output(expected, printed, _LOOSELY), printed
        else:
            assert kind in ("sh", "bat"), f"no test runs a block of kind {kind!r}"
            for line in body.splitlines():
                if not line.startswith(_SET_UP):
                    run_command(line, command)


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.delenv("BOGGLE_DATA", raising=False)


@every_page
def test_every_example_runs(page, command, empty_folder):
    run_examples(page.read_text(encoding="utf-8"), command)


@pytest.mark.parametrize(
    "block", ["pycon\n>>> 1 + 1\n3", "console\n$ boggle anagrams tea\nzebra", "sh\nboggle solve"]
)
def test_a_wrong_example_fails(block, command, empty_folder):
    with pytest.raises(AssertionError):
        run_examples(f"```{block}\n```", command)


@every_page
def test_links_lead_to_files_and_headings(page):
    text = _BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
