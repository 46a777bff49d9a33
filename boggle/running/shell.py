"""Run a notebook's cells in this process, as Jupyter's kernel does: magics, `_` and all."""

import builtins
import io
import re
import sys
import sysconfig
from base64 import b64encode
from contextlib import nullcontext
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

Output = dict[str, Any]  # as a notebook stores it
_INSTALLS = re.compile(r"^(\s*)[!%].*\b(?:pip3?|conda|mamba|uv|apt(?:-get)?) .*\b(?:un)?install\b")


class Shell(InteractiveShell):
    """Nothing is formatted or drawn, unless `outputs` is a list to gather the outputs in."""

    outputs: list[Output] | None = None

    @classmethod
    def start(cls, home: str) -> "Shell":
        """Take over this process. `home` is a folder for IPython's own files."""
        shell: Shell = cls.instance(
            config=Config({"HistoryManager": {"enabled": False}}),
            ipython_dir=home,
            display_pub_class=_Displays,
            displayhook_class=_Results,
        )
        formatter: Any = shell.display_formatter
        draw = formatter.format
        formatter.format = lambda *a, **k: ({}, {}) if shell.outputs is None else draw(*a, **k)
        shell.input_transformers_cleanup.append(_without_installs)
        sys.stdout, sys.stderr = _Stream(shell, "stdout"), _Stream(shell, "stderr")
        builtins.input = _no_input
        # The notebook's folder comes after Python's own library, as in the kernel.
        packages = sysconfig.get_path("purelib")
        sys.path.insert(sys.path.index(packages) if packages in sys.path else len(sys.path), "")
        return shell

    def run(self, source: str) -> BaseException | None:
        """Run one cell, and give the error that ended it."""
        result = self.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
        error: BaseException | None = result.error_before_exec or result.error_in_exec
        return error

    def show(self, kind: str, data: dict[str, Any], metadata: Any, **more: Any) -> None:
        if self.outputs is not None:
            data = {k: b64encode(v).decode() if type(v) is bytes else v for k, v in data.items()}
            data.pop("application/vnd.jupyter.widget-view+json", None)  # it needs its kernel
            self.outputs.append(
                {"output_type": kind, "data": data, "metadata": metadata or {}, **more}
            )

    def _ignore(self, *_: Any, **__: Any) -> None:
        pass

    showtraceback = showsyntaxerror = showindentationerror = enable_gui = ask_exit = _ignore

    def _tee(self, *_: Any, **__: Any) -> Any:
        return nullcontext()  # IPython would keep all that an endless loop prints


class _Displays(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, **__: Any) -> None:
        self.shell.show("display_data", data, metadata)

    def clear_output(self, wait: bool = False) -> None:
        if self.shell.outputs:
            self.shell.outputs.clear()


class _Results(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        shell: Any = self.shell
        shell.show("execute_result", format_dict, md_dict, execution_count=None)


class _Stream(io.TextIOBase):
    """Takes any text, whatever the console could show."""

    encoding = "utf-8"

    def __init__(self, shell: Shell, name: str) -> None:
        self.shell, self.name = shell, name

    def write(self, text: str) -> int:
        if text and (outputs := self.shell.outputs) is not None:
            if not outputs or outputs[-1].get("name") != self.name:
                outputs.append({"output_type": "stream", "name": self.name, "text": []})
            outputs[-1]["text"].append(text)
        return len(text)


def _without_installs(lines: list[str]) -> list[str]:
    """A notebook must not change the Python that it is being marked with."""
    return [f"{found[1]}pass\n" if (found := _INSTALLS.match(line)) else line for line in lines]


def _no_input(*_: object) -> str:
    raise EOFError("input() waits for a person, and nobody is there")
