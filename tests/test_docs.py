"""The README and the manual: their examples run, their links lead somewhere, and none is stale."""

import doctest
import importlib
import pkgutil
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

import boggle.cli
from tools import update_figures

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

_BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# These install the project and start it. The scripts in .ci run their Linux forms.
_SET_UP = ("make ", "py -m venv", "pip ", "jupyter ", "pytest")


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
            for line in body.replace(".venv\\Scripts\\", "").splitlines():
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


def test_the_library_reference_has_every_public_name():
    text = _BLOCK.sub("", (ROOT / "docs/library.md").read_text(encoding="utf-8"))
    mentioned = set(re.findall(r"`(\w+)", text))
    for module in pkgutil.iter_modules(boggle.__path__):
        if module.name not in ("cli", "__main__"):
            public = getattr(importlib.import_module(f"boggle.{module.name}"), "__all__", [])
            assert set(public) <= mentioned, module.name
    assert set(boggle.__all__) <= mentioned


def test_the_command_reference_has_every_flag(command):
    text = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    names = [m.name for m in pkgutil.iter_modules(boggle.cli.__path__) if m.name[0] != "_"]
    for name in [*names, "graph dijkstra"]:
        flags = re.findall(r"--[\w-]+", command(*name.split(), "--help").out)
        assert "--help" in flags
        assert [word for word in [name, *flags] if word not in text] == []


@pytest.mark.parametrize("page", update_figures.PAGES, ids=lambda page: page.name)
def test_the_figures_are_those_of_the_stored_results(page):
    text = page.read_text(encoding="utf-8")
    assert update_figures.updated(text) == text, "run tools/update_figures.py"
    assert update_figures.updated(text.replace("×", "0×")) != text.replace("×", "0×")


def test_the_frontier_is_what_nothing_beats_on_both_counts():
    ties = pd.DataFrame([[1, 3], [2, 3], [2, 4], [3, 1], [3, 2]], columns=["bytes", "time"]) / 2
    for costs in (update_figures.lexicon_costs(), ties):
        beaten = [
            name
            for name, row in costs.iterrows()
            if ((costs <= row).all(axis=1) & (costs < row).any(axis=1)).any()
        ]
        assert set(update_figures.frontier(costs).index) == set(costs.index) - set(beaten)
