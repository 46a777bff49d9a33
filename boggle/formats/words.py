"""Find the words in a file that may also hold a title, a header, a count and other columns."""

import re
import unicodedata
from contextlib import suppress
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from boggle.errors import InputError
from boggle.formats.text import Lines, Place, lower, read_lines, split_quoted

MAX_WORDS = 5_000_000  # counted as lines of the file, so that it can be refused at once
MAX_WORD_LENGTH = 100

_SAMPLE = 40  # the layout is judged from this many lines,
_HEADER_LINES = 10  # and a header is looked for in this many
_QUOTED_LINES = 100  # a quoted definition may run over this many

_WORD_HEADING = re.compile(
    r"(?i)(head|key)?words?([ _]?list)?|term|lemma|entry|token|mots?|wort|palabras?"
)
_OTHER_HEADING = re.compile(
    r"(?i)freq\w*|count|rank|id|score|points|length|d[eé]f(inition)?s?|meaning|pos|notes?"
)
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,' \xa0\u202f]*+(e[-+]?\d+)?[%)]?", re.IGNORECASE)
_NO_NUMBER = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "-", "?"}
_COUNT = re.compile(r'"?(\d{1,3}(?:[,. ]\d{3}){1,5}|\d{1,18})(?: words)?"?[,;]*')
_SEPARATOR = re.compile(r"[\t,;|]")
_OPENS_QUOTE = re.compile(r'(?:^|[\t,;|]) *"(?:[^"]|"")*+$')
_DEFINED = re.compile(r"^([^\s:,;|]+) ?: +\S.*")  # `cat: a small animal`
_HUNSPELL = re.compile(r"^([^\s/]+)(?:/|\s+[a-z]{2}:).*")  # `cat/SM`, or `cat po:noun`


class _Layout(NamedTuple):
    start: int  # how many lines of title and header come first
    column: int  # which field holds the word
    spaced: bool  # whether spaces separate fields too
    spare: int  # how many other words a line may hold without a warning


def read_words(
    path: Path, column: str | int | None = None, encoding: str | None = None
) -> list[str]:
    """The words of a file in its own order, in lower case. Warns of all that it skips."""
    with Place(path) as place:
        lines = _join_quoted(read_lines(path, max_lines=MAX_WORDS, encoding=encoding), place)
        sample = list(islice(lines, _SAMPLE))
        count_line, promised = _take_count(sample, place)
        if len(sample) == 1 and column is None:
            sample = _spread(*sample[0], place)
        if tail := _tail(sample, bool(count_line) or path.suffix == ".dic", place):
            lines = ((number, tail.sub(r"\1", line)) for number, line in chain(sample, lines))
            sample = list(islice(lines, _SAMPLE))
        layout = _layout(sample, path.suffix.lower(), column, place)
        words, skipped, examples = [], 0, ""
        for place.line, line in chain(sample[layout.start :], lines):
            word = line if line.isalpha() and not layout.column else _pick(line, layout, place)
            if word is None:
                skipped += 1
                examples += f", line {place.line} {line[:40]!r}" if skipped <= 3 else ""
            elif len(word) > MAX_WORD_LENGTH:
                raise InputError(f"{word[:20]!r}… is past the limit of {MAX_WORD_LENGTH} letters")
            elif word:
                words.append(lower(word))
        if layout.start and words[-1:] == ["total"]:
            place.warn("kept `total` as a word, though it may be a row of sums")
        if count_line and promised != len(words):
            place.warn(f"found {len(words):,} words, unlike the count on line {count_line}", 0)
        if skipped:
            more = f" and {skipped - 3:,} more" * (skipped > 3)
            place.warn(f"skipped, as it is not one word: {examples[2:]}{more}", 0)
        if not words:
            raise InputError("no words found; write one word on each line")
    return words


def _join_quoted(lines: Lines, place: Place) -> Lines:
    """Join the lines of a spreadsheet cell that holds line breaks."""
    for number, line in lines:
        if '"' in line and line.count('"') % 2 and _OPENS_QUOTE.search(line):
            rest, place.line = "", number
            for _, rest in islice(lines, _QUOTED_LINES):
                line += " " + rest
                if rest.count('"') % 2:
                    break
            if not rest.count('"') % 2 or _OPENS_QUOTE.search(rest.rstrip('",;')):
                raise InputError("a quotation mark is never closed")
        yield number, line


def _take_count(sample: list[tuple[int, str]], place: Place) -> tuple[int, int]:
    """Remove a count of the words from the top, and return its line and its value, or zeros."""
    for index, (place.line, line) in enumerate(sample[:_HEADER_LINES]):
        if match := _COUNT.fullmatch(line):
            if (count := int(re.sub(r"\D", "", match[1]))) > MAX_WORDS:
                raise InputError(f"{count:,} words is past the limit of {MAX_WORDS:,}")
            return sample.pop(index)[0], count
        if _is_word(_fields(line)[0]):
            break
    return 0, 0


def _spread(number: int, line: str, place: Place) -> list[tuple[int, str]]:
    """Read a file of one line, such as `cat, dog, emu`, as if it had a line for each word."""
    fields = _fields(line)
    fields = fields[0].split() if len(fields) == 1 else list(filter(None, fields))
    if len(fields) < 2 or not all(map(_is_word, fields)):
        return [(number, line)]
    if _WORD_HEADING.fullmatch(fields[0]) and _OTHER_HEADING.fullmatch(fields[1]):
        return []  # a header with nothing under it
    place.warn("read everything on the only line as a word", number)
    return [(number, field) for field in fields]


def _tail(sample: list[tuple[int, str]], counted: bool, place: Place) -> re.Pattern[str] | None:
    """What follows each word, in the lists that are not tables."""
    if 2 * sum(bool(_DEFINED.match(line)) for _, line in sample) > len(sample):
        return _DEFINED
    flagged = [number for number, line in sample if _HUNSPELL.match(line) and "/" in line]
    if len(flagged) <= (0 if counted else len(sample) / 2):
        return None
    place.warn("read as a Hunspell list, whose endings (after /) are not expanded", flagged[0])
    return _HUNSPELL


def _layout(sample: list[tuple[int, str]], suffix: str, column: object, place: Place) -> _Layout:
    rows = [_fields(line)[:_SAMPLE] for _, line in sample[:_SAMPLE]]
    late_spaces = all(len(row[0].split()) > 1 for row in rows[len(rows) // 2 :])
    if spaced := late_spaces and not _word_columns(rows):
        rows = [_fields(line, spaced)[:_SAMPLE] for _, line in sample[:_SAMPLE]]
    for i, row in enumerate(rows[:_HEADER_LINES]):
        if isinstance(column, str) and lower(column) in map(lower, row) and not column.isdigit():
            return _Layout(i + 1, [*map(lower, row)].index(lower(column)), spaced, _SAMPLE)
    start = _header_end(rows, suffix in (".csv", ".tsv"))
    for number, line in sample[:start]:
        place.warn(f"skipped {line[:40]!r} as a title or header", number)
    if column is not None:
        if str(column) not in map(str, range(max(map(len, rows), default=0))):
            raise InputError(f"there is no column {column!r}: give its name, or a number from 0")
        return _Layout(start, int(str(column)), spaced, _SAMPLE)
    body, header = rows[start:], rows[start - 1] if start else []
    columns = _word_columns(body) or [0]
    if named := [i for i in columns if _WORD_HEADING.fullmatch("".join(header[i : i + 1]))]:
        return _Layout(start, named[0], spaced, _SAMPLE)
    if len(body) > 1 and not start and _WORD_HEADING.fullmatch(sample[0][1]):
        place.warn("kept as a word, though it may be a header", sample[0][0])
    only_words = all(_is_word(field) for row in body for field in row if field)
    return _Layout(start, columns[0], spaced, 0 if only_words or len(columns) > 1 else 1)


def _word_columns(rows: list[list[str]]) -> list[int]:
    """The columns in which at least half of the rows have a word."""
    columns = enumerate(zip_longest(*rows, fillvalue=""))
    return [i for i, fields in columns if 2 * sum(map(_is_word, fields)) >= len(rows)]


def _header_end(rows: list[list[str]], is_table: bool) -> int:
    """How many rows come before the data: the header, and everything above it."""
    rows = [list(filter(None, row)) for row in rows]
    numeric = [any(map(_NUMBER.fullmatch, row)) or bool(_NO_NUMBER & set(row[1:])) for row in rows]
    end = 0
    for i, row in enumerate(rows[:-1][:_HEADER_LINES]):
        names_word, below = any(map(_WORD_HEADING.fullmatch, row)), rows[i + 1]
        is_first = not any(above and _is_word(above[0]) for above in rows[:i])
        if len(row) > 1:
            names_other = any(map(_OTHER_HEADING.fullmatch, row))
            over_numbers = all(numeric[i + 1 :]) and not any(numeric[:i]) and not end
            titled = is_first and all(map(str.istitle, row)) and "".join(below).islower()
            is_header = over_numbers or titled or (names_word and (names_other or is_first))
        else:  # a lone "word" is a word, unless something else marks it out
            stands_out = "".join(row).istitle() and not "".join(below[:1]).istitle()
            is_header = is_first and names_word and (is_table or stands_out or numeric[i + 1])
        end = i + 1 if is_header and not numeric[i] else end
    return end


def _pick(line: str, layout: _Layout, place: Place) -> str | None:
    """The word on a line, "" if the line is empty, and None if it holds something else."""
    fields = _fields(line, layout.spaced)
    word = "".join(fields[layout.column : layout.column + 1]).replace("’", "'")
    if len(fields) > layout.spare + 1 and sum(map(_is_word, fields)) > layout.spare + 1:
        place.warn(f"took one word from each line, in column {layout.column} (column= chooses)")
    if not word.isalpha() and any(fields):  # a spreadsheet saves an empty row as ",,"
        if not _is_word(word):
            return None
        if not all(c in "-'" or unicodedata.category(c)[0] in "LM" for c in word):
            place.warn("kept this word, and any like it, though it holds more than letters")
    return word


def _fields(line: str, spaced: bool = False) -> list[str]:
    line = re.split(r"\s#", line, maxsplit=1)[0] if "#" in line else line
    fields = _SEPARATOR.split(line)
    if '"' in line:
        separator = _SEPARATOR.search(re.sub('"[^"]*"', "", line))
        with suppress(InputError):  # an inch mark, say
            fields = split_quoted(line, separator[0] if separator else ",")
    return " ".join(fields).split() if spaced else [field.strip() for field in fields]


def _is_word(field: str) -> bool:
    """Not a phrase, a number, a row of dashes, a `Title:`, a comment or Excel's `sep=`."""
    shaped = re.fullmatch(r"(?!#)\S+(?<![:=])", field) and not _NUMBER.fullmatch(field)
    return bool(shaped) and any(map(str.isalnum, field))
