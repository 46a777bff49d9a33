"""Experiments: declare a study, run it, load stored results, and state what they show."""

from boggle.lab.claims import claim, doubling
from boggle.lab.runs import run_study
from boggle.lab.spreadsheets import write_csv
from boggle.lab.store import load_results
from boggle.lab.study import Plan, Study, Trial, Unavailable, grid, peer_path

__all__ = [
    "Plan",
    "Study",
    "Trial",
    "Unavailable",
    "claim",
    "doubling",
    "grid",
    "load_results",
    "peer_path",
    "run_study",
    "write_csv",
]
