"""Run a cell of plain Python, where there is no IPython: in a sealed key, or in a page."""

import ast
import linecache
import zlib
from typing import Any

PLAIN_CELL = "<cell "  # how the name of its file starts


def run_source(source: str, scope: dict[str, Any], file: str = "") -> Any:
    """Give the value of the last line, as a notebook does. The lines can be shown later."""
    file = file or f"{PLAIN_CELL}{zlib.crc32(source.encode(errors='replace')):08x}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    tree = ast.parse(source, file)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), scope)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), file, "eval"), scope)
    return None
