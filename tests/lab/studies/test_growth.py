import sys

from boggle.lab.studies import _programs, growth

# Like python.exe in a Windows virtual environment, this only starts the real interpreter.
LAUNCHER = "import subprocess, sys; sys.exit(subprocess.call([sys.executable, *sys.argv[1:]]))"


def test_the_command_is_measured_and_not_its_launcher_or_its_parent(monkeypatch):
    ballast = b"x" * 300_000_000
    monkeypatch.setattr(_programs, "_PYTHON", [sys.executable, "-c", LAUNCHER])
    small, large = (growth._prepare("edges", size, "common", 0).run()[1] for size in (400, 60_000))
    assert small["megabytes"] + 5 < large["megabytes"] < len(ballast) / 1e6
    assert small["seconds"] > 0
