"""The manual's two scripts, in a folder that is laid out as Gradescope lays it out."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.classroom.small_class import notebook, save

ROOT = Path(__file__).parent.parent.parent
SCRIPTS = re.findall(
    r"(?ms)^```sh (\S+)\n(.*?)^```$", (ROOT / "docs/gradescope.md").read_text("utf-8")
)
# Each stand-in puts the next where the real program would, and refuses any other arguments.
PIP = """#!/bin/sh
[ "$1 $2 $3 $4 $6" = "-m pip install --target uv" ] && mkdir -p "$5/bin" && cp "$HERE/uv" "$5/bin"
"""
UV = """#!/bin/sh
case "$1 $2" in
"venv --python") mkdir -p "$4/bin" && touch "$4/bin/python";;
"pip install") [ -f "$4" ] && [ -f "$6" ] && cp "$HERE/boggle" "$(dirname "$4")";;
*) exit 1;;
esac
"""
BOGGLE = f'#!/bin/sh\nPYTHONPATH="{ROOT}" exec "{sys.executable}" -m boggle "$@"\n'
NAMES = ["helped", "wrong", "raises", "prints"]


def homework():
    cells = [["from boggle.classroom import Exercise"]]
    for name in NAMES:
        key = f"Exercise({name!r}, reference=len, examples=['a'], hidden=['SECRET'], points=2)"
        cells.append([f"ex_{name} = {key}", "key"])
        for tag, body in {
            "exercise": "raise NotImplementedError",
            "solution": "return len(w)",
        }.items():
            cells.append([answer(name, body), tag])
    return notebook(*cells)


def answer(name, body):
    return f"def {name}(w):\n    {body}\n\nex_{name}.check({name})"


@pytest.fixture
def submit(tmp_path):
    root, tools = tmp_path / "root", tmp_path / "tools"
    scripts = {name: text.replace("/autograder", f'"{root}"') for name, text in SCRIPTS}
    save(tools, {"python3": PIP, "uv": UV, "boggle": BOGGLE})
    save(root / "source", scripts | {"week1.ipynb": homework(), "boggle_lab-0.whl": ""})
    save(root, {"run_autograder": scripts["run_autograder"], "submission_metadata.json": "{}"})
    for path in [*tools.iterdir(), root / "run_autograder"]:
        path.chmod(0o755)
    stand_ins = os.environ | {"HERE": str(tools), "PATH": f"{tools}:{os.environ['PATH']}"}
    subprocess.run(["bash", root / "source/setup.sh"], env=stand_ins, check=True)

    def submit(files):
        for folder in ["submission", "results"]:
            (root / folder).mkdir()
        save(root / "submission", files)
        printed = subprocess.check_output(root / "run_autograder", cwd=root, text=True)
        results = json.loads((root / "results/results.json").read_bytes())
        assert results["stdout_visibility"] == "hidden"
        return results, printed

    return submit


@pytest.mark.thorough
def test_one_students_files_get_one_result_that_quotes_no_hidden_case(submit):
    mine = notebook(
        ["from lib.util import size\nextra = int(open('data/w.txt').read())"],
        [answer("helped", "return size(w) + extra")],
        [answer("wrong", "return 1")],
        [answer("raises", "return {'a': 1}[w]")],
        [answer("prints", "print(w); return 1 if w == 'a' else __import__('sys').exit(w)")],
    )
    files = {"mine.ipynb": mine, "scratch.ipynb": notebook(["1"])}
    files["week1.ipynb"] = notebook(*([answer(n, "raise NotImplementedError")] for n in NAMES))
    results, printed = submit(files | {"lib/util.py": "size = len", "data/w.txt": "0"})
    assert [test["status"] for test in results["tests"]] == ["passed", *["failed"] * 3]
    assert results["score"] == round(sum(test["score"] for test in results["tests"]), 2)
    assert results["output"].startswith("Marked mine.ipynb")
    assert "SECRET" not in json.dumps(results)
    assert "SECRET" in printed


@pytest.mark.parametrize(
    ("files", "reason"),
    [({}, "tell your instructor"), ({"hw.pdf": "%PDF", "helper.py": ""}, "not a notebook")],
)
def test_a_student_is_told_when_nothing_could_be_marked(submit, files, reason):
    results, _ = submit(files)
    assert results["score"] == 0
    assert reason in results["output"]
