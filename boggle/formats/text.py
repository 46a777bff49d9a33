"""Read a text file as people really save it. Every reader in the library starts here."""

import codecs
import csv
import gzip
import io
import os
import unicodedata
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TextIO

import webencodings

from boggle.errors import InputError, InputWarning

MAX_FILE_SIZE = 500_000_000  # bytes as stored, and characters once unpacked
MAX_LINES = 25_000_000
MAX_LINE_LENGTH = 5_000_000  # a million-cell board may be written on one line

_NOT_PLAIN_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a zip archive, or a Word or Excel document",
    (b"{\\rtf",): "a rich-text document",
    (b"%PDF-",): "a PDF document",
}
_NAME_IT = "give the file's own with encoding=, such as cp1252, cp1250, koi8-r or utf-16le"

Lines = Iterator[tuple[int, str]]

# Bytes that do not decode become NUL, which no text holds, so that their line can be named.
codecs.register_error("boggle-nul", lambda error: ("\0", error.end))


class Place:
    """Where a reader has got to. Inside `with`, this goes in front of any InputError."""

    def __init__(self, name: object) -> None:
        self.name, self.line, self._said = str(name), 0, set[str]()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        placed = f"{self.name}:", f"{self.name}, line"
        if isinstance(error, InputError) and not str(error).startswith(placed):
            raise InputError(self._before(error)) from None

    def warn(self, message: str, line: int | None = None) -> None:
        """Each message is given once, at the first line that earns it."""
        self.line = self.line if line is None else line
        if message not in self._said:
            self._said.add(message)
            warnings.warn(self._before(message), InputWarning, stacklevel=2)

    def _before(self, message: object) -> str:
        line = f"line {self.line}" if self.line > (not self.name) else ""  # typed text has no name
        return ": ".join(filter(None, [", ".join(filter(None, [self.name, line])), str(message)]))


def lower(text: str) -> str:
    """Lower case, composed. Python alone would turn the Turkish İ into two characters."""
    text = text.lower()
    return text if text.isascii() else unicodedata.normalize("NFC", text.replace("i\u0307", "i"))


def split_quoted(line: str, separator: str, quote: str = '"') -> list[str]:
    """The cells of one line of CSV."""
    rows = csv.reader([line + "\n"], delimiter=separator, quotechar=quote, skipinitialspace=True)
    try:
        cells = next(rows)
    except csv.Error as error:
        raise InputError(str(error)) from None
    if cells[-1].endswith("\n"):
        raise InputError("a quotation mark is never closed")
    return cells


def read_lines(
    path: str | os.PathLike[str], *, max_lines: int = MAX_LINES, encoding: str | None = None
) -> Lines:
    """Yield (line number, stripped NFC text) for each line that is not blank or a `#` comment."""
    with open_text(path, max_lines, encoding) as text:
        yield from (line for line in numbered_lines(text, path) if line[1][0] != "#")


@contextmanager
def open_text(
    path: str | os.PathLike[str], max_lines: int, encoding: str | None
) -> Iterator[TextIO]:
    """Open a file, gzipped or not. One that is too large, or does not decode, is refused now."""
    try:
        with Path(path).open("rb") as file, _as_text(_unpacked(file, path), encoding) as text:
            check_size(text, path, max_lines, MAX_FILE_SIZE)
            yield text
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: the gzip file is damaged or cut short ({error})") from None
    except UnicodeError as error:  # Python's "utf-16", on a file with no byte-order mark
        raise InputError(f"{path}: {error}; {_NAME_IT}") from None
    except OSError as error:
        cause = "this is a folder, not a file" if Path(path).is_dir() else error.strerror
        raise InputError(f"{path}: {cause or error}") from None


def _unpacked(stream: Any, path: object) -> Any:
    if not stream.seekable():  # a pipe can be read only once, and we read twice
        stream = io.BufferedReader(io.BytesIO(stream.read(MAX_FILE_SIZE + 1)))
    if stream.seek(0, os.SEEK_END) > MAX_FILE_SIZE:
        raise InputError(f"{path}: the file is larger than the limit of {MAX_FILE_SIZE:,} bytes")
    stream.seek(0)
    if stream.peek(2).startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=stream)
    for mark, kind in _NOT_PLAIN_TEXT.items():
        if stream.peek(8).startswith(mark):
            raise InputError(f"{path}: this is {kind}; save it as plain text or CSV")
    return stream


def _as_text(stream: Any, encoding: str | None) -> TextIO:
    """UTF-8, unless a byte-order mark or else `encoding` says otherwise. Nothing is guessed."""
    try:
        _, used = webencodings.decode(stream.peek(3)[:3], _named(encoding or "utf-8"))
        return io.TextIOWrapper(stream, used.codec_info.name, "boggle-nul")
    except LookupError:
        raise InputError(f"there is no text encoding called {encoding!r}: {_NAME_IT}") from None


def _named(encoding: str) -> Any:
    """What Python means by the name. Any other is left for webencodings to look up."""
    try:
        "".encode(encoding)  # refuses a codec that is not for text, such as hex
    except LookupError:
        return encoding
    return webencodings.Encoding(encoding, codecs.lookup(encoding))


def check_size(text: TextIO, path: object, max_lines: int, max_size: int) -> None:
    """Skim the whole text in constant memory, to refuse it before any of it is used."""
    size = lines = 0
    while chunk := text.read(1 << 20):
        if "\0" in chunk:
            number = lines + chunk.count("\n", 0, chunk.index("\0")) + 1
            cause = f"this is not text in the encoding {text.encoding}"
            raise InputError(f"{path}, line {number}: {cause}: {_NAME_IT}, or save it as UTF-8")
        size, lines = size + len(chunk), lines + chunk.count("\n")
        if size > max_size:
            raise InputError(
                f"{path}: it runs or unpacks past the limit of {max_size:,} characters"
            )
        if lines + (not chunk.endswith("\n")) > max_lines:
            raise InputError(f"{path}: it has more than the limit of {max_lines:,} lines")
    text.seek(0)


def numbered_lines(text: TextIO, path: object, longest: int = 0) -> Lines:
    """The lines that are not blank, comments included."""
    longest = longest or MAX_LINE_LENGTH
    with Place(path) as place:
        for place.line, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
            if len(line) > longest and not line.endswith("\n"):
                raise InputError(f"longer than the limit of {longest:,} characters")
            if not line.isascii():
                # Joining files leaves byte-order marks in the middle.
                line = unicodedata.normalize("NFC", line.replace("\ufeff", ""))
            if line := line.rstrip("\x1a").strip():  # DOS ends a file with Ctrl-Z
                yield place.line, line
