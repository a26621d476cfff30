"""What the command says beside an answer, as warnings."""

import inspect
import warnings


class Note(UserWarning):
    """Something to know beside the answer, such as that a sample is not uniform."""

    code: str
    field: str


def warn(note: Note) -> None:
    """The warning points at the caller's own line, however deep in this package it arose."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(note, stacklevel=level)
