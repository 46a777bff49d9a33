"""Experiments: race some functions, run a study, load stored results, and state what they show."""

from boggle.lab.claims import claim, claiming
from boggle.lab.growth_rates import doubling
from boggle.lab.provenance import with_provenance
from boggle.lab.racing import race
from boggle.lab.racing.result import Race
from boggle.lab.ratios import compare_contenders
from boggle.lab.runs import run_study, store_study
from boggle.lab.side_by_side import compare_runs
from boggle.lab.spreadsheets import write_csv
from boggle.lab.store import load_results
from boggle.lab.study import Plan, Study, Trial, Unavailable, grid, peer_path, study_words

__all__ = [
    "Plan",
    "Race",
    "Study",
    "Trial",
    "Unavailable",
    "claim",
    "claiming",
    "compare_contenders",
    "compare_runs",
    "doubling",
    "grid",
    "load_results",
    "peer_path",
    "race",
    "run_study",
    "store_study",
    "study_words",
    "with_provenance",
    "write_csv",
]
