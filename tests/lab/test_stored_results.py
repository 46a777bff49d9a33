"""The committed results are whole, and today's code still gives their counts and checksums."""

import pandas as pd
import pytest

from boggle._system.paths import RESULTS
from boggle.lab import load_results, run_study
from boggle.lab.provenance import settings
from boggle.lab.studies import all_studies
from boggle.lab.study import words_digest
from boggle.wordlists import load_words

STUDIES = all_studies()


def test_every_study_has_results():
    """Those of a deleted study stay too, since people's copies of old lessons load them."""
    stored = {path.name for path in RESULTS.iterdir()}
    assert stored >= {f"{name}.{kind}" for name in STUDIES for kind in ("csv", "json")}


@pytest.mark.parametrize("name", STUDIES)
def test_the_full_run_is_of_the_study_as_it_stands(name):
    study, full = STUDIES[name], load_results(name)
    assert full.attrs["complete"]
    assert full.attrs["plans"] == {"quick": settings(study.quick), "full": settings(study.full)}
    assert "unavailable" not in set(full.status)
    assert len(full[full["repeat"] == 0]) == len(study.full.cases)
    assert full["repeat"].max() == study.full.inputs * study.full.repeats - 1
    for words in {"default", "common"} & set(study.words):
        assert full.attrs["word_lists"][words] == words_digest(load_words(words))


@pytest.mark.parametrize("name", STUDIES)
@pytest.mark.thorough
def test_a_quick_run_gives_the_stored_counts_and_checksums(name):
    live, stored = run_study(name), load_results(name, "quick")
    factors = list(dict.fromkeys(key for case in STUDIES[name].quick.cases for key in case))
    answers = [*live.attrs["counts"], *{"checksum"} & set(live)]
    assert answers, "a study needs a count or an answer that a rerun can confirm"
    columns = [*factors, "repeat", "status", *answers]
    pd.testing.assert_frame_equal(live[columns], stored[columns], check_dtype=False, rtol=1e-9)
