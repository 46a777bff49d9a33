import numpy as np
import pandas as pd
import pytest

from boggle.errors import InputError
from boggle.lab import compare_contenders, load_results
from boggle.lab.ratios import interval


def table(times):
    """`times` maps each contender to its seconds: a list of repeats for each input."""
    rows = [
        {"who": who, "seed": seed, "repeat": repeat, "seconds": seconds}
        for who, inputs in times.items()
        for seed, repeats in enumerate(inputs)
        for repeat, seconds in enumerate(repeats)
    ]
    return pd.DataFrame(rows).sample(frac=1, random_state=0)


@pytest.mark.parametrize("inputs", [3, 5, 20])
@pytest.mark.parametrize("noise", ["even", "stalls", "suits one"])
def test_the_interval_covers_the_true_ratio_about_95_times_in_100(inputs, noise):
    rng, shape = np.random.default_rng(inputs), (400, inputs)
    logs = rng.normal(0, 0.1, shape)
    if noise == "stalls":  # one run in ten, of either contender, takes twice as long
        logs += np.log(2) * ((rng.random(shape) < 0.1) * 1 - (rng.random(shape) < 0.1))
    if noise == "suits one":  # a few inputs are far harder for one contender
        logs += rng.exponential(0.2, shape) - 0.2
    covered = np.mean([low <= 2 <= high for _, low, high in map(interval, 2 * np.exp(logs))])
    assert 0.94 <= covered <= 0.99


@pytest.mark.parametrize("inputs", [3, 5, 10, 20])
def test_the_interval_holds_up_when_all_of_the_spread_is_skewed(inputs):
    logs = np.random.default_rng(inputs).exponential(0.2, (2000, inputs)) - 0.2
    assert np.mean([low <= 1 <= high for _, low, high in map(interval, np.exp(logs))]) >= 0.92


def test_pairing_finds_a_small_difference_among_inputs_that_vary_widely():
    hardness = [1, 30, 5, 200, 0.1]
    found = compare_contenders(
        table(
            {
                "a": [[h * (1.1 + i / 200)] * 2 + [999] for i, h in enumerate(hardness)],
                "b": [[h] for h in hardness],
            }
        ),
        "a",
        "b",
    )
    assert (found.distinct, found.clock_only, found.inputs) == (True, False, 5)
    assert (
        found.sentence == "a takes 1.11× as long as b (95% interval 1.10 to 1.12, over 5 inputs)."
    )
    assert found.brief == "1.11× (1.10–1.12)"


def test_many_repeats_do_not_pass_for_many_inputs():
    found = compare_contenders(table({"a": [[2] * 50, [3] * 50], "b": [[1] * 50] * 2}), "a", "b")
    assert not found.distinct
    assert "an interval needs 3" in found.sentence


def test_noise_is_called_noise():
    found = compare_contenders(table({"a": [[1], [2], [3]], "b": [[2], [1], [3]]}), "a", "b")
    assert repr(found).startswith("These data cannot tell a and b apart")


def test_inputs_that_one_did_not_finish_are_owned_up_to():
    rows = table({"a": [[2], [2], [2], [None]], "b": [[1]] * 4})
    assert "leaves out 1 on which" in compare_contenders(rows, "a", "b").sentence


def test_rows_with_no_seed_cover_only_the_clock():
    rows = table({"a": [[2, 2.1, 1.9, 2]], "b": [[1, 1, 1, 1]]}).drop(columns="seed")
    found = compare_contenders(rows, "a", "b")
    assert found.clock_only and found.distinct
    assert "covers only the clock's noise" in found.sentence


def test_contenders_that_do_unequal_work_are_compared_for_each_unit():
    rows = load_results("scorer-ladder")
    each = (rows.seconds / rows.boards).groupby(rows.rung).median()
    found = compare_contenders(rows, "lexicon-first", "trie-walker")
    assert found.ratio == pytest.approx(each["lexicon-first"] / each["trie-walker"], rel=0.5)


@pytest.mark.parametrize(
    ("rival", "options", "cause"),
    [
        ("scipy", {}, "choose one with vertices= one of 1250"),
        ("scipy", {"vertices": 7}, "no rows have vertices=7"),
        ("scipy", {"size": 7}, "no column 'size'"),
        ("scipy", {"vertices": 1250, "value": "steps"}, "no input for which both"),
        ("skippy", {}, "not two contenders"),
    ],
)
def test_an_unclear_question_is_refused(rival, options, cause):
    with pytest.raises(InputError, match=cause):
        compare_contenders(load_results("shortest-paths"), "dijkstra", rival, **options)
