"""Diagnostics on a terminal."""

import sys
from collections.abc import Iterable
from typing import TextIO

from rulesdsl.diagnostics import Diagnostic
from rulesdsl.terminal.style import RED, YELLOW, Paint, wants_color


def show(diagnostics: Iterable[Diagnostic], stream: TextIO) -> None:
    paint = Paint(wants_color(stream))
    for diagnostic in diagnostics:
        label, _, rest = str(diagnostic).partition(":")
        stream.write(f"{paint(label, RED if diagnostic.severity == 'error' else YELLOW)}:{rest}\n\n")


def complain(diagnostics: Iterable[Diagnostic]) -> None:
    show(diagnostics, sys.stderr)
