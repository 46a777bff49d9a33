"""Every outside figure that the project reproduces, beside our own value."""

from boggle.lab.published import FIGURES
from boggle.lab.study import Case, Plan, Study, Trial

_BY_NAME = {(figure.source, figure.what): figure for figure in FIGURES}


def _prepare(source: str, what: str, seed: int) -> Trial:
    figure = _BY_NAME[source, what]
    return Trial(
        run=figure.compute,
        counts=lambda value: {"published": str(figure.published), "measured": str(value)},
    )


def _plan(cases: list[Case]) -> Plan:
    return Plan(cases, repeats=1, warm_up=False)


_CASES: list[Case] = [{"source": source, "what": what} for source, what in _BY_NAME]

STUDIES = [
    Study(
        name="published",
        question="Does our code give the figures that other people have published?",
        prepare=_prepare,
        quick=_plan(_CASES[:2]),  # the two that need no files
        full=_plan(_CASES),
        words=("enable2k",),
    )
]
