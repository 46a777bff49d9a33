"""A story as self-contained HTML: a filmstrip, and a script that puts the player in its place."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from html import escape
from importlib.resources import files

from boggle.viz.player.listing import Line, listing
from boggle.viz.player.panels import Key, State
from boggle.viz.player.scene import LOOKS, Scene
from boggle.viz.player.story import Step, Story
from boggle.viz.player.values import plain

_ROWS = ("dist", "prev", "done")
_HINTS = {
    "queue": "front first",
    "stack": "top last",
    "heap": "least first",
    "calls": "newest last",
}


def page(story: Story, title: str, notice: str) -> str:
    steps = story.steps
    scene = story.view.scene([step.state for step in steps]) if story.view else None
    source = listing(story.codes)
    numbers = {key: n for n, key in enumerate({key: None for s in steps for key in s.state})}
    rows = {line: n for n, line in enumerate(source)}
    earlier = [{}, *(step.state for step in steps[:-1])]
    recording = {
        "title": title,
        "notice": notice,
        "wide": bool(scene and scene.size[0] > 1.65 * scene.size[1] and scene.size[0] > 470),
        "picture": scene.svg(numbers) + _legend(story) if scene else "",
        "panels": _panels(numbers) + _table(numbers, steps),
        "source": "".join(_source_line(*line) for line in source.values()),
        "steps": [
            [step.label, rows.get(step.line), step.sentence, _changes(before, step.state, numbers)]
            for step, before in zip(steps, earlier, strict=True)
        ],
    }
    packed = _base64(zlib.compress(json.dumps(recording, separators=(",", ":")).encode(), 9))
    element, script = _script()
    # The classes keep MathJax away from a user's `$x$`.
    return (
        f'<{element} class="boggle-player" data-recording="{packed}">'
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(title)}</b>: key steps. '
        f"Run the cell in JupyterLab to play them all. {escape(notice)}</p>"
        f"{_filmstrip(story, scene, source)}</div></{element}><script>{script}</script>"
    )


@cache
def _script() -> tuple[str, str]:
    """The script and the element it defines, named so that two versions can share a page."""
    folder = files(__package__)
    css = (folder / "player.css").read_text(encoding="utf-8") + "".join(
        f'[data-look="{name}"]{{--hue:{look.colour};--fill:{look.fill:.0%};--width:{look.width}px}}'
        for name, look in LOOKS.items()
    )
    js = (folder / "player.js").read_text(encoding="utf-8")
    element = "boggle-player-" + hashlib.sha256((css + js).encode()).hexdigest()[:8]
    return (
        element,
        f"(() => {{\n{js}\ndefinePlayer({json.dumps(element)}, {json.dumps(css)});\n}})();",
    )


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _changes(before: State, after: State, numbers: Mapping[Key, int]) -> dict[int, object]:
    gone: dict[int, object] = {numbers[key]: None for key in before if key not in after}
    return gone | {numbers[key]: now for key, now in after.items() if before.get(key) != now}


def _source_line(text: str, html: str) -> str:
    indent = len(text) - len(text.lstrip())
    return f'<div style="--indent:{indent + 8}ch">{html or " "}</div>'


def _legend(story: Story) -> str:
    drawn = ("vertex", "edge")
    used = {(k[0], look) for step in story.steps for k, look in step.state.items() if k[0] in drawn}
    entries = [
        f'<span><i class="{kind}" data-look="{look}"></i>{meaning}</span>'
        for (kind, look), meaning in (story.view.legend if story.view else {}).items()
        if (kind, look) in used
    ]
    return f'<div class="legend">{"".join(entries)}</div>'


def _panels(numbers: Mapping[Key, int]) -> str:
    rows = [
        f"<dt>{escape(key[1])}<small>{_HINTS.get(key[1], '')}</small></dt>"
        f'<dd class="panel" data-name="{escape(key[1])}" data-part="{number}"></dd>'
        for key, number in sorted(numbers.items(), key=lambda part: part[0][1] == "calls")
        if key[0] == "panel"
    ]
    return f"<dl>{''.join(rows)}</dl>"


def _table(numbers: Mapping[Key, int], steps: Sequence[Step]) -> str:
    """A column for each vertex. The columns wrap, so that long names fit."""
    cells = [key for key in numbers if key[0] == "cell"]
    rows = [name for name in _ROWS if any(key[1] == name for key in cells)]
    texts = {plain(key[2]) for key in cells}
    texts |= {str(step.state.get(key, "")) for step in steps for key in cells}
    columns = []
    for v in dict.fromkeys(key[2] for key in cells):
        parts = (
            f'<span class="cell" data-row="{row}" data-part="{numbers["cell", row, v]}"></span>'
            for row in rows
        )
        look = (
            f' class="vertex" data-part="{numbers["vertex", v]}"'
            if ("vertex", v) in numbers
            else ""
        )
        columns.append(f"<div><b{look}>{escape(plain(v))}</b>{''.join(parts)}</div>")
    style = f"--letters:{max(map(len, texts), default=0)}"
    return f'<div class="table" style="{style}">{"".join(columns)}</div>' if cells else ""


def _filmstrip(story: Story, scene: Scene | None, source: Mapping[Line, tuple[str, str]]) -> str:
    """What GitHub and an untrusted notebook show. Both keep tables and <img>, and little else."""
    frames = []
    for number in story.key_steps():
        step = story.steps[number]
        code = source.get(step.line, ("", ""))[0].strip()
        lines = [f"<b>Step {number}.</b> {escape(step.sentence)}", f"<code>{escape(code)}</code>"]
        lines += (f"<small>{escape(text)}</small>" for text in panel_texts(step))
        if scene:
            png = _base64(scene.png(step.state))
            lines.insert(
                0, f'<img src="data:image/png;base64,{png}" alt="Step {number}" width="300">'
            )
        style = "text-align:left;vertical-align:top;white-space:normal;padding:6px"
        frames.append(f'<td width="33%" valign="top" style="{style}">{"<br>".join(lines)}</td>')
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in _in_threes(frames))}</table>"


def _in_threes(frames: Sequence[str]) -> Iterable[str]:
    return ("".join(frames[start : start + 3]) for start in range(0, len(frames), 3))


def panel_texts(step: Step) -> list[str]:
    """The panels and the table of one step, in words."""
    texts = []
    rows: dict[str, list[str]] = {name: [] for name in _ROWS}
    for key, value in step.state.items():
        if key[0] == "panel" and isinstance(value, list):
            items = [text + " (stale)" * (look == "stale") for text, look in value]
            texts.append(f"{key[1]}: {', '.join(items) or 'empty'}")
        elif key[0] == "cell" and value not in ("", "–", "∞"):
            rows[key[1]].append(f"{plain(key[2])}={value}".removesuffix("=✓"))
    return texts + [f"{name}: {', '.join(cells)}" for name, cells in rows.items() if cells]
