"""`--encoding` and `--fold-accents`, on each command that has them."""

import hashlib
from pathlib import Path

import pytest

WORDS = "čaj\nmáj\nmák\nmaß\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"words": WORDS, "board": "ČA\nJM", "roads": "Plzeň,Řež,9"}.items():
        Path(name).write_text(text, encoding="cp1250")


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("solve board --words words", "words", ["čaj"]),
        ("solve board --words common", "words", ["jam"]),
        ("anagrams jač --words words", "words", ["čaj"]),
        ("ladder máj mák --words words", "ladder", ["máj", "mák"]),
        ("bananagrams JAČ --words words", "status", "solved"),
        ("graph dijkstra roads --source Plzeň", "dist", {"Plzeň": 0, "Řež": 9}),
        ("graph kruskal roads", "edges", [["Plzeň", "Řež", 9]]),
    ],
)
def test_a_file_is_refused_until_its_encoding_is_named(command, line, field, value):
    refused = command(*line.split())
    assert refused.status == 2
    assert ", line 1: " in refused.err and "--encoding" in refused.err
    assert command(*line.split(), "--encoding", "cp1250", "--json").rows[0][field] == value


def test_a_bundled_list_keeps_its_own_encoding(command):
    Path("board").write_text("ca/t_", encoding="utf-16le")
    result = command("solve", "board", "--words", "common", "--encoding", "utf-16le", "--json")
    assert result.rows[0]["words"] == ["act", "cat"]


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("solve board", "words", ["caj", "maj"]),
        ("solve MÄ/ß_", "words", ["mass"]),
        ("anagrams JÁM", "words", ["maj"]),
        ("anagrams ČÁJMK --rack", "words", ["caj", "maj", "mak"]),
        ("ladder Čaj MÁK", "ladder", ["caj", "maj", "mak"]),
        ("bananagrams ßÄM", "status", "solved"),
    ],
)
def test_what_is_given_beside_a_folded_list_is_folded_too(command, line, field, value):
    options = "--words words --encoding cp1250 --fold-accents --json"
    assert command(*line.split(), *options.split()).rows[0][field] == value


@pytest.mark.parametrize(
    "line", ["stats --boards 200", "best --size 2x2 --runs 1", "prove --size 2x2"]
)
def test_a_folded_list_plays_as_its_plain_spelling(command, line):
    Path("words").write_text("été\nthé\ntête\nnée\n", encoding="cp1252")
    Path("plain").write_text("ete\nthe\ntete\nnee\n", encoding="utf-8")
    options = "--words words --encoding cp1252 --fold-accents --json"
    [folded] = command(*line.split(), *options.split()).rows
    assert [folded] == command(*line.split(), "--words", "plain", "--json").rows


def test_a_study_is_given_the_list_as_it_was_read(command):
    options = "--words words --encoding cp1250 --fold-accents"
    assert command("run", "anagram-map", *options.split()).status == 0
    about = Path("my-results/anagram-map.json").read_text(encoding="utf-8")
    assert hashlib.sha256(b"caj\nmaj\nmak\nmass\n").hexdigest() in about
    assert "need --words" in command("run", "anagram-map", "--fold-accents").err
