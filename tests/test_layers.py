"""Imports run one way, so that an algorithm can be read, and timed, on its own."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import boggle

PACKAGE = Path(boggle.__file__).parent
TEACHING = {"lab", "viz", "classroom"}
HEAVY = {"pandas", "matplotlib", "seaborn", "networkx"}
# Neither knows an algorithm: one judges their answers, and the other watches anybody's.
MAY_IMPORT_ONLY = {
    "certificates": {"errors", "formats", "wordlists"},
    "tracing": {"errors", "running"},
}


def imports(path):
    """Other packages by their names, and our own parts as `boggle.part`."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path}: relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        for name in names:
            yield ".".join(name.split(".")[: 2 if name.startswith("boggle.") else 1])


def forbidden(part):
    banned = set() if part == "fast" else {"numba", "llvmlite"}
    if part not in {"cli", "__main__"}:
        banned.add("boggle.cli")
    if part not in {"cli", *TEACHING}:
        banned |= HEAVY | {f"boggle.{name}" for name in TEACHING | {"tracing"} - {part}}
    if part == "formats":
        banned.remove("networkx")  # it reads the standard graph formats
    if part in MAY_IMPORT_ONLY:
        parts = {path.stem for path in PACKAGE.iterdir()}
        banned |= {f"boggle.{name}" for name in parts - {part, *MAY_IMPORT_ONLY[part]}}
    return banned


def test_imports_run_one_way():
    faults = [
        f"{path.relative_to(PACKAGE)} imports {name}"
        for path in PACKAGE.rglob("*.py")
        for name in set(imports(path)) & forbidden(Path(path.relative_to(PACKAGE).parts[0]).stem)
    ]
    assert faults == []


@pytest.mark.parametrize("code", ["import boggle", "import boggle.cli; boggle.cli._parser()"])
def test_starting_up_loads_nothing_heavy(code):
    script = f"{code}; import sys; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "boggle" in loaded
    assert not loaded & (HEAVY | {"numba", "boggle.tracing"})
