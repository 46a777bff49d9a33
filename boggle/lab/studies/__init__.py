"""The studies. Each public module here lists its own in `STUDIES`."""

import importlib
import pkgutil

from boggle.errors import InputError
from boggle.lab.study import Study


def all_studies() -> dict[str, Study]:
    studies = {}
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            found = importlib.import_module(f"{__name__}.{module.name}").STUDIES
            studies.update({study.name: study for study in found})
    return studies


def find_study(name: str) -> Study:
    studies = all_studies()
    if name not in studies:
        raise InputError(f"there is no study {name!r}; choose from {', '.join(sorted(studies))}")
    return studies[name]
