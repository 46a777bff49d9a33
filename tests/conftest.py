import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from boggle.cli import main


def pytest_itemcollected(item):
    if item.path.is_relative_to(Path(__file__).parent / "browser"):
        item.add_marker("thorough")


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's files and published answers."""
    folder = os.environ.get("BOGGLE_DATA")
    if not folder or not (Path(folder) / "scores.csv").is_file():
        pytest.skip("needs the reference files, which are not bundled: set BOGGLE_DATA")
    return Path(folder)


@pytest.fixture
def command(capsys):
    """Run `boggle ...` in this process. With --json, `.rows` holds the objects printed."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        rows = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else []
        return SimpleNamespace(status=status, out=out, err=err, rows=rows)

    return run


@pytest.fixture(autouse=True)
def close_figures():
    """A lesson that is run in this process may leave a figure, which the next plot would join."""
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
