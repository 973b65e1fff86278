"""Exceptions and warnings."""

import os
import sys
import warnings
from types import FrameType
from typing import NamedTuple

from quod import _core


class Diagnostic(NamedTuple):
    text: str
    file: str
    line: int
    column: int
    message: str
    fix: str


def diagnostic_of(found: _core.Diagnostic) -> Diagnostic:
    """A copy that can be pickled, as it must be to leave a worker process."""
    return Diagnostic(found.text("error").rstrip(), found.file, found.line, found.column, found.message, found.fix)


class QuodError(Exception):
    """The base of quod's exceptions."""


class InputError(QuodError, ValueError):
    """Bad input, with its place and what to change. Lines and columns count from 1; line 0 means no place."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self._text, self.file, self.line, self.column, self.message, self.fix = diagnostic

    def __str__(self) -> str:
        return self._text


class LimitReached(QuodError):
    """A value is unknown because a limit was reached. The message says how far the work got."""


class ProofRejected(QuodError):
    """The message says which step fails first."""


class ConjectureWarning(UserWarning):
    """A bare value rests on a pattern that was only observed."""


class RulesWarning(UserWarning):
    """The rules may not say what was meant."""


def warn(warning: Warning) -> None:
    """Issues it at the line that called this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)
