"""Copies of right programs, with a mistake in each."""

import inspect
import sys

from boggle.running.cells import run_source


def compiled(program, source):
    names = vars(sys.modules[program.__module__]).copy()
    names |= {"GLOBAL": set(), "STRAIGHT": [(0, 1), (1, 0), (0, -1), (-1, 0)]}
    run_source(source, names)
    return names[program.__name__]


def planted(program, *edits):
    """The program with each right piece replaced by the wrong one that follows it."""
    source = inspect.getsource(program)
    for right, wrong in zip(edits[::2], edits[1::2], strict=True):
        assert right in source
        source = source.replace(right, wrong)
    return compiled(program, source)


def notes_of(feedback):
    first = next(part for part in feedback.parts if not part.passed)
    return {note.label: note.text for note in first.notes}


def hint_of(feedback):
    return notes_of(feedback).get("Likely mistake", "")
