import pandas as pd
import pytest

from boggle.lab import claim, doubling


def test_a_claim_is_its_sentence_or_an_error():
    assert repr(claim("Twice as fast.", holds=True)) == "Twice as fast."
    with pytest.raises(AssertionError, match="Twice as fast"):
        claim("Twice as fast.", holds=False)


def test_doubling_recovers_exponents_despite_an_outlier_and_an_unfinished_case():
    rows = [(who, n, 3.0 * n**k) for who, k in [("flat", 0), ("square", 2)] for n in (2, 4, 8)] * 2
    rows += [("square", 2, 999.0), ("square", 16, None)]
    fit = doubling(pd.DataFrame(rows, columns=["who", "size", "seconds"]), by="who")
    assert fit.exponent.to_dict() == {"flat": 0, "square": 2}
    assert fit.ratio.to_dict() == {"flat": 1, "square": 4}
