"""The two ways to run a study: live, in a notebook, or into a folder."""

import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import pandas as pd

from boggle.errors import InputError
from boggle.lab.provenance import provenance
from boggle.lab.runner import measure
from boggle.lab.store import load_results, remove_results, save_results, to_frame
from boggle.lab.studies import find_study
from boggle.lab.study import Row, Study

_CHECKPOINT_SECONDS = 5


def run_study(
    study: str | Study,
    *,
    extra: Mapping[str, object] | None = None,
    full: bool = False,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Run a study now, and store nothing. `extra` names contenders of your own.

    A full run shows its progress, and gives the finished rows if you interrupt it.
    """
    study = find_study(study) if isinstance(study, str) else study
    rows: list[Row] = []
    try:
        plan = study.full if full else study.quick
        rows.extend(measure(study, plan, extra, progress=full if progress is None else progress))
    except KeyboardInterrupt:
        if not full:  # a quick run is part of a lesson, and Run All must stop with it
            raise
        print(f"Stopped after {len(rows)} rows.")
    return to_frame(rows)


def store_study(study: Study, folder: Path, *, full: bool) -> Path:
    """Run the quick plan, then the full one if asked, and save the rows.

    Until the run ends its rows are kept as NAME.partial, so earlier results stay whole.
    """
    plans = {"quick": study.quick, "full": study.full} if full else {"quick": study.quick}
    about = provenance(study, plans)
    partial = f"{study.name}.partial"
    rows: list[Row] = []
    saved_at = time.monotonic()
    try:
        for size, plan in plans.items():
            for row in measure(study, plan, progress=True):
                rows.append({"plan": size, **row})
                if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                    save_results(partial, rows, about | {"complete": False}, folder)
                    saved_at = time.monotonic()
    except BaseException:
        if rows:
            save_results(partial, rows, about | {"complete": False}, folder)
        raise
    name = f"{study.name}.quick" if not full and _has_full_run(study.name, folder) else study.name
    path = save_results(name, rows, about | {"complete": True}, folder)
    remove_results(partial, folder)
    return path


def _has_full_run(name: str, folder: Path) -> bool:
    with suppress(InputError):
        return not load_results(name, folder=folder).empty
    return False
