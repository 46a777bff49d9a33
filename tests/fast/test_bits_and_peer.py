import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.fast.machine import count_bits, lowest_bit
from boggle.lab import Unavailable
from boggle.lab.studies import find_study


@given(st.sets(st.integers(0, 63), min_size=1))
def test_bits_as_sets(members):
    bits = sum(1 << member for member in members)
    assert (count_bits(bits), lowest_bit(bits)) == (len(members), min(members))


def test_the_peer_is_unavailable_when_it_cannot_be_imported(monkeypatch):
    monkeypatch.setitem(sys.modules, "cpp_boggle", None)
    case = {"scorer": "hybrid-boggle", "workload": "duke4", "boards": 1, "words": "common"}
    with pytest.raises(Unavailable, match="cpp_boggle"):
        find_study("scorer").prepare(**case, seed=0)
