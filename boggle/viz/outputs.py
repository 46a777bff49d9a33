"""What a cell shows: an image or some HTML, with the plain text that stands for it."""

import base64
import io
from collections.abc import Callable
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from boggle.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_UNDATED: dict[str, dict[str, None]] = {
    ".png": {},
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}


class Picture:
    """An image with its description, which is the alt text and what the tests compare.

    Neither is worked out until it is wanted, so a picture that nobody sees costs almost nothing.
    """

    def __init__(self, paint: Callable[[], "Figure"], describe: Callable[[], str]) -> None:
        from matplotlib import rcParams

        self._paint, self._describe = paint, describe
        self._style: Any = rcParams.copy()  # it may have changed by the time that we render

    @cached_property
    def text(self) -> str:
        return self._describe()

    @cached_property
    def png(self) -> bytes:
        from PIL import Image

        # A plot has few colours, and a palette makes its file a third of the size.
        image, small = Image.open(io.BytesIO(self._render(".png", 100))), io.BytesIO()
        image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(small, format="png")
        return small.getvalue()

    def __repr__(self) -> str:
        return self.text

    def _repr_png_(self) -> tuple[bytes, dict[str, str]]:
        return self.png, {"alt": self.text.partition("\n")[0]}

    def save(self, path: str | PathLike[str], *, dpi: int = 200) -> None:
        """Write a PNG, SVG or PDF file, as the name ends."""
        write_file(path, self._render(suffix_of(path, *_UNDATED), dpi))

    def _render(self, suffix: str, dpi: int) -> bytes:
        from matplotlib import rc_context

        drawn = io.BytesIO()
        # The same picture gives the same file. Publishers refuse matplotlib's usual PDF fonts.
        with rc_context(self._style), rc_context({"svg.hashsalt": "boggle", "pdf.fonttype": 42}):
            self._paint().savefig(
                drawn,
                format=suffix[1:],
                dpi=dpi,
                bbox_inches="tight",
                facecolor="white",
                metadata=_UNDATED[suffix],
            )
        return drawn.getvalue()


# What a `draw_` function returns: None if it was given axes. Its callers know which it is.
PictureOrNone: TypeAlias = Picture | Any


class Html:
    """Markup, with the plain text that stands for it.

    Either may be given as a function, which is not called until it is wanted.
    """

    def __init__(self, html: str | Callable[[], str], text: str | Callable[[], str]) -> None:
        self._html, self._text = html, text

    @cached_property
    def html(self) -> str:
        return self._html() if callable(self._html) else self._html

    @cached_property
    def text(self) -> str:
        return self._text() if callable(self._text) else self._text

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file, which needs no kernel and no network."""
        suffix_of(path, ".html", ".htm")
        page = (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width,initial-scale=1">'
            f'<meta name="color-scheme" content="light dark"><title>{escape(Path(path).stem)}'
            f'</title><body style="margin:8px;font-family:sans-serif">{self.html}</body></html>'
        )
        write_file(path, page.encode(errors="replace"))


def image_html(png: bytes, text: str) -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img src="{source}" alt="{escape(text)}" style="max-width:100%">'


def suffix_of(path: str | PathLike[str], *known: str) -> str:
    if (suffix := Path(path).suffix.lower()) not in known:
        raise InputError(f"cannot save {path}: end its name with {' or '.join(known)}")
    return suffix


def write_file(path: str | PathLike[str], data: bytes) -> None:
    try:
        Path(path).expanduser().write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot save {path}: {error.strerror}") from None
