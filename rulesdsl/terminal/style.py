"""Colour for plain lines of output. It uses no library, since a game between bots must start quickly."""

import os
from collections.abc import Iterable
from typing import TextIO

from rulesdsl.diagnostics import printable
from rulesdsl.evaluate.wording import Piece

# ANSI colours that can be told apart on both dark and light backgrounds; past eight players they repeat underlined.
PLAYER_COLORS = ("31", "34", "32", "35", "36", "33", "38;5;208", "38;5;99")
BOLD, DIM, RED, GREEN, YELLOW = "1", "2", "1;31", "1;32", "1;33"


def wants_color(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


def player_style(player: int) -> str:
    return f"1;{PLAYER_COLORS[player % len(PLAYER_COLORS)]}" + (";4" if player >= len(PLAYER_COLORS) else "")


class Paint:
    """Makes text safe to print, and wraps it in a style's escape codes if `color` is on."""

    def __init__(self, color: bool) -> None:
        self.color = color

    def __call__(self, text: str, style: str = "") -> str:
        text = printable(text)
        return f"\x1b[{style}m{text}\x1b[0m" if self.color and style else text

    def pieces(self, pieces: Iterable[Piece]) -> str:
        return "".join([self(text, "" if player is None else player_style(player)) for text, player in pieces])
