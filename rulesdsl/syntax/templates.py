"""Splits a text into its plain parts and its holes."""

import re

from rulesdsl.diagnostics import mistake
from rulesdsl.source.tree import Scalar

_PART = re.compile(r"""\{\{|\}\}|\{((?:[^{}"']|"[^"]*"|'[^']*')*+)\}|[{}]""")
_BREAK = re.compile(r"[\t\n]+")


def split_template(scalar: Scalar) -> list[str | Scalar]:
    """Plain text as strings, on one line, and the inside of each hole as a scalar to parse."""
    text = scalar.text.rstrip("\n")
    parts: list[str | Scalar] = []
    done = 0
    for found in _PART.finditer(text):
        parts.append(text[done : found.start()])
        done = found.end()
        if found[1] is not None:
            parts.append(scalar.part(*found.span(1)))
        elif len(found[0]) == 2:
            parts.append(found[0][0])
        else:
            message = "this `{` is never closed" if found[0] == "{" else "this `}` closes nothing"
            raise mistake("syntax", message, scalar.within(*found.span()), f"write `{found[0] * 2}` for a plain brace")
    parts.append(text[done:])
    return [_BREAK.sub(" ", part) if isinstance(part, str) else part for part in parts if part != ""]
