"""Results that the first release stored open whole, and compare with today's.

The sample is what `boggle run anagram-lookup` wrote at commit 570a5e8. Never write it again.
"""

import json
from pathlib import Path

import pandas as pd
import pytest

from boggle.lab import compare_contenders, compare_runs, load_results

SAMPLE = Path(__file__).parents[1] / "stored" / "results" / "anagram-lookup.csv"


def test_every_cell_and_every_fact_is_loaded():
    rows = load_results(SAMPLE, "quick")
    written = pd.read_csv(SAMPLE).drop(columns="plan")
    pd.testing.assert_frame_equal(rows.drop(columns="seed"), written, check_dtype=False)
    about = json.loads(SAMPLE.with_suffix(".json").read_bytes())
    assert about["commit"].startswith("570a5e8") and "contender" not in about
    about["plans"]["quick"]["inputs"] = 1
    assert rows.attrs == about | {"plan": "quick", "contender": "method", "per": "queries"}
    assert set(rows["seed"]) == {0}


def test_its_contenders_are_compared_for_each_query():
    found = compare_contenders(load_results(SAMPLE, "quick"), "scan", "sorted key", length=4)
    each = [(0.003232 / 3) / (0.005619 / 6000), (0.00377 / 3) / (0.006481 / 6000)]
    assert found.ratio == pytest.approx((each[0] * each[1]) ** 0.5)


def test_it_compares_with_our_own_run():
    found = compare_runs(SAMPLE)
    assert (found.agrees, found.cases, found.unmatched) == (True, 9, 0)
    assert list(found.rankings["yours"])[-1] == "sorted key < scan < permutations"
    assert "inputs" not in set(found.setup["what"])


def test_rows_that_had_a_seed_keep_it_and_the_others_get_their_plans():
    assert set(load_results("stats-time")["seed"]) == {0, 1, 2}
    assert set(load_results("stats-time", "quick")["seed"]) == {0}
    assert set(load_results("stats-duke")["seed"]) == {12345}
