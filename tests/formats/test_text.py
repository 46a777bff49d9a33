import gzip
import os
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.errors import InputError
from boggle.formats import text as textfiles
from boggle.formats.text import read_lines

pytestmark = pytest.mark.filterwarnings("error")

TEXT = "# a comment\n\n  mère \nsecond\tline\t\n   # indented\n\xa0last"
LINES = [(3, "mère"), (4, "second\tline"), (6, "last")]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "ma liste d'été.txt"
        path.write_bytes(content)
        return list(read_lines(path, **options))

    return read


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), *(("\ufeff", f"utf-{form}") for form in ("8", "16-le", "16-be"))],
)
def test_every_way_of_saving_gives_the_same_lines(read, mark, encoding, line_end, pack):
    assert read(pack((mark + TEXT.replace("\n", line_end)).encode(encoding))) == LINES


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("word", "codec", "names"),
    [
        ("čaj", "cp1250", "cp1250 windows-1250 Windows_1250 x-cp1250"),
        ("чай", "cp1251", "cp1251 WINDOWS-1251"),
        ("чай", "koi8_r", "KOI8-R koi8_r koi8"),
        ("mère", "latin_1", "latin-1 latin1 ISO-8859-1"),
        ("cœur", "cp1252", "cp1252 windows-1252"),
        ("mère", "mac_roman", "mac_roman x-mac-roman"),
        ("ชา", "cp874", "cp874 windows-874"),
        ("紅茶", "cp932", "shift_jis cp932 windows-31j"),
    ],
)
def test_another_encoding_is_refused_until_it_is_named(read, word, codec, names, pack):
    content = pack(f"tea\r\n\r\n{word}\r\n".encode(codec))
    with pytest.raises(InputError, match=r"ma liste.*line 3: .*utf-8.* encoding="):
        read(content)
    for name in names.split():
        assert read(content, encoding=name) == [(1, "tea"), (3, word)]


@pytest.mark.parametrize("name", ["utf_8", "UTF8", "utf-8-sig", "utf-16le", "utf_16_be"])
def test_unicode_can_be_named(read, name):
    assert read("čaj".encode(name), encoding=name) == [(1, "čaj")]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_outranks_the_option(read, codec):
    assert read("čaj".encode(codec), encoding="cp1250") == [(1, "čaj")]


def test_the_line_is_named_however_far_down_it_is(read):
    with pytest.raises(InputError, match="line 400001: "):
        read("žž\r\n".encode() * 400_000 + "čaj".encode("cp1250"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("czech", "no text encoding called 'czech'"),
        ("hex", "no text encoding called 'hex'"),
        ("cp1252", "line 1: .* cp1252"),
        ("ascii", "line 1: .* ascii"),
        ("utf-16", "ma liste.* encoding="),
    ],
)
def test_a_wrong_encoding_is_refused(read, name, cause):
    with pytest.raises(InputError, match=cause):
        read("chuť".encode("cp1250"), encoding=name)


def test_decomposed_accents_are_composed(read):
    assert read("me\u0300re".encode()) == [(1, "m\xe8re")]


def test_marks_left_by_joining_files_and_by_dos_are_dropped(read):
    assert read("\ufeffa\n\ufeffb\r\n\x1a".encode()) == [(1, "a"), (2, "b")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ok\n\x81\n", "line 2: this is not text"),
        (b"ok\nok\n\x00\x01", "line 3: this is not text"),
        ("cat".encode("utf-16-le"), "line 1: .*utf-16le"),
        ("cat".encode("utf-16")[:-1], "line 1: this is not text"),
        (gzip.compress(b"cat\n" * 100)[:-9], "gzip file is damaged"),
        (b"PK\x03\x04", "Excel"),
        (b"{\\rtf1 cat}", "rich-text"),
    ],
    ids=["bytes", "binary", "unmarked", "odd", "gzip", "xlsx", "rtf"],
)
def test_a_bad_file_is_refused_by_name_and_cause(read, content, cause):
    with pytest.raises(InputError, match=f"ma liste.*{cause}"):
        read(content)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: No such file"):
        list(read_lines(tmp_path / "absent.txt"))
    with pytest.raises(InputError, match="folder"):
        list(read_lines(tmp_path))


def test_a_pipe_can_be_read(monkeypatch):
    out, into = os.pipe()
    os.write(into, gzip.compress(TEXT.encode()))
    os.close(into)
    monkeypatch.setattr(textfiles.Path, "open", lambda *_: os.fdopen(out, "rb"))
    assert list(read_lines("pipe")) == LINES


def test_each_limit_admits_its_own_size_and_no_more(read, monkeypatch):
    monkeypatch.setattr(textfiles, "MAX_FILE_SIZE", 100)
    monkeypatch.setattr(textfiles, "MAX_LINE_LENGTH", 9)
    full = b"123456789\n" * 10
    assert len(read(full, max_lines=10)) == len(read(gzip.compress(full))) == 10
    with pytest.raises(InputError, match="100 bytes"):
        read(full + b"x")
    with pytest.raises(InputError, match="unpacks past"):
        read(gzip.compress(full + b"x"))
    with pytest.raises(InputError, match="9 lines"):
        read(full[:-1], max_lines=9)
    with pytest.raises(InputError, match="line 2: longer than"):
        read(b"ok\n1234567890\n")


def test_a_gzip_past_the_limit_is_refused_before_memory_is_spent(tmp_path, monkeypatch):
    monkeypatch.setattr(textfiles, "MAX_FILE_SIZE", 50_000_000)
    path = tmp_path / "huge.gz"
    path.write_bytes(gzip.compress((b"a" * 99 + b"\n") * 10_000) * 100)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="unpacks past"):
            next(read_lines(path))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10_000_000


@given(st.sampled_from([b"", b"\x1f\x8b", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb"]), st.binary())
def test_any_bytes_give_lines_or_our_error(read, start, rest):
    try:
        lines = read(start + rest)
    except InputError as error:
        assert "ma liste" in str(error)
    else:
        assert all(line.encode() and line == line.strip() for _, line in lines)
