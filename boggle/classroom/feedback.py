"""What a check says, as plain text and as HTML."""

import re
from base64 import b64encode
from dataclasses import dataclass
from enum import Enum
from html import escape
from textwrap import indent
from typing import Literal

Verdict = Literal["Passed", "Not yet", "Not attempted"]

# Only the bar and a faint wash are coloured, so the text suits a light or a dark theme.
_LOOK = {
    "Passed": ("✓", "0,158,115"),
    "Not yet": ("✗", "213,94,0"),
    "Not attempted": ("○", "128,128,128"),
}


@dataclass(frozen=True)
class Note:
    """One labelled line of feedback. A picture's text says what it shows, and is its alt text."""

    label: str
    text: str
    code: bool = False
    png: bytes = b""

    def plain(self) -> str:
        gap = "\n" if "\n" in self.text else " "
        return indent(f"{self.label}:{gap}{self.text}", "  ") if self.label else f"  {self.text}"

    def html(self) -> str:
        text = _prose(self.text)
        if self.code:
            text = escape(self.text)
            text = (
                f'<pre style="background:none">{text}</pre>'
                if "\n" in text
                else f"<code>{text}</code>"
            )
        if self.png:
            text = (
                f'<img alt="{escape(self.text)}" style="max-height:16em;max-width:100%;'
                f'background:white" src="data:image/png;base64,{b64encode(self.png).decode()}">'
            )
        label = f"<b>{escape(self.label)}:</b> " if self.label else ""
        return f'<div style="margin-top:.3em">{label}{text}</div>'


@dataclass(frozen=True, repr=False)
class Feedback:
    """The outcome of a check. It shows itself when it is the last line of a cell."""

    verdict: Verdict
    summary: str = ""
    notes: tuple[Note, ...] = ()
    parts: tuple["Feedback", ...] = ()

    @property
    def passed(self) -> bool:
        return self.verdict == "Passed"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [f"{self.verdict}. {self.summary}".rstrip()]
        lines += [note.plain() for note in self.notes]
        lines += [indent(repr(part), "  ") for part in self.parts]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        mark, rgb = _LOOK[self.verdict]
        wash = "" if self.parts else f"background:rgba({rgb},.1);"
        inside = [note.html() for note in self.notes] + [part._repr_html_() for part in self.parts]
        # Only the summary of a failure can quote the student, whose backticks are just text.
        summary = _prose(self.summary) if self.passed else escape(self.summary)
        # The two classes stop MathJax from reading a student's $x$ as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid rgb({rgb});'
            f'{wash}padding:.35em .8em;margin:.25em 0">'
            f"<b>{mark} {self.verdict}.</b> {summary}{''.join(inside)}</div>"
        )


def _prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def show(value: object, limit: int = 300) -> str:
    """A repr that is short, and the same on every run and every machine."""
    text = _repr(value, depth=5)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _repr(value: object, depth: int) -> str:
    most = 100  # items: more than `show` has room for
    if depth == 0:
        return "…"
    if isinstance(value, Enum):
        return str(value)
    if isinstance(value, dict):
        pairs = list(value.items())[:most]
        items = [f"{_repr(key, depth - 1)}: {_repr(item, depth - 1)}" for key, item in pairs]
        return "{" + ", ".join(items) + "}"
    if isinstance(value, set | frozenset) and value:
        return "{" + ", ".join(sorted(_repr(item, depth - 1) for item in value)) + "}"
    if isinstance(value, list | tuple):
        inside = ", ".join(_repr(item, depth - 1) for item in value[:most])
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    try:
        if hasattr(value, "tolist"):  # numpy's own reprs change between versions
            return _repr(value.tolist(), depth - 1)
        text = repr(value)
    except Exception:  # a student's __repr__, or an integer with too many digits to print
        return f"<{type(value).__name__}>"
    return f"<{getattr(value, '__name__', type(value).__name__)}>" if " at 0x" in text else text
