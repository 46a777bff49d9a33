import pytest

from boggle.certificates import check_grid, check_prices, check_stuck_tiles

WORDS = {"cat", "cot", "at", "to", "ta"}


def test_a_legal_grid_passes():
    assert check_grid(["cat", "o..", "t.."], "ttoca", WORDS) is None


@pytest.mark.parametrize(
    ("rows", "tiles", "fault"),
    [
        (["cat", "o"], "cato", "one length"),
        (["cat"], "ca", "lacks: t"),
        (["cat"], "catt", "left over: t"),
        (["act"], "cat", "'act' is not a word"),
        (["cat", ".to"], "catto", None),
        (["cat", ".at"], "catat", "'aa' is not a word"),
        (["at.to"], "atto", "not all joined"),
        (["at.", "..o"], "ato", "not all joined"),
        (["a"], "a", "two letters"),
        ([], "", "two letters"),
    ],
)
def test_each_fault_is_named(rows, tiles, fault):
    found = check_grid(rows, tiles, WORDS)
    assert found is None if fault is None else fault in found


def test_stuck_tiles():
    assert check_stuck_tiles("q", "qat", WORDS) is None
    assert check_stuck_tiles("cc", "ccat", WORDS) is None
    assert "can make 'cat'" in check_stuck_tiles("c", "cat", WORDS)
    assert "if they may cross" in check_stuck_tiles("cc", "ccaot", WORDS)
    assert "not one or two tiles" in check_stuck_tiles("qq", "qat", WORDS)
    assert "not one or two tiles" in check_stuck_tiles("", "qat", WORDS)


def test_prices():
    prices = {"a": -1, "t": 1}
    assert check_prices(prices, "attt", WORDS) is None
    assert "might cost" in check_prices(prices, "att", WORDS)  # two words through the one a
    assert "no price for c" in check_prices(prices, "cat", WORDS)
