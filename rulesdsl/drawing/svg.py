"""Draws a board as SVG.

A unit is a pixel at the drawing's natural width. Lines and text take the colour of the text around them, and a page
styles the rest through the classes `square`, `name`, `figure`, `link` and `middle`.
"""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from rulesdsl.drawing.colors import css_color
from rulesdsl.drawing.geometry import Arrangement, arrange, ring
from rulesdsl.drawing.lettering import text_width, wrapped
from rulesdsl.program.report import BoardGrid

# The widths of a printed page and of a phone, less their margins.
WIDE, NARROW = 682, 328
_FONT, _LINE, _BAND, _PAD = 11, 12, 7, 2
_MOST_LINES = 4
# A square of at least this width has its name and its figure side by side.
_ROOMY = 150
_LEAST_SQUARE = 30


class Face(NamedTuple):
    """What is drawn for a square. `style` is a further class, and `link` the square that an arrow leads to."""

    name: str
    figure: str = ""
    color: str = ""
    style: str = ""
    link: int | None = None


def board_svg(
    faces: Sequence[Face], shape: BoardGrid | None, title: str, width: int = WIDE, middle: Sequence[str] = ()
) -> str:
    """The board in its own shape, or as a loop of two columns where its names cannot be read at that `width`.

    The lines of `middle` go inside a ring that has room for them.
    """
    arranged = arrange(len(faces), shape)
    if not _is_legible(faces, width / len(arranged.rows[0])):
        arranged = ring(len(faces), 2).turned()
    drawing = _BoardDrawing(faces, arranged, width)
    parts = "".join([*drawing.squares(), *drawing.links(), *drawing.middle(middle)])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {width + 2} {drawing.height + 2:g}" role="img"'
        f' aria-label="{escape(title)}" font-size="{_FONT}" fill="currentColor">{parts}</svg>'
    )


def _is_legible(faces: Sequence[Face], side: float) -> bool:
    """Small squares will do for short names, such as numbers."""
    room = (side - 2 * _PAD) / _FONT
    return side >= 1.6 * _LEAST_SQUARE or (
        side >= _LEAST_SQUARE and sum(len(wrapped(face.name, room, 2)) > 1 for face in faces) * 20 <= len(faces)
    )


def _text(kind: str, text: str, x: float, y: float, room: float, anchor: str = "middle", weight: float = 1) -> str:
    squeezed = f' textLength="{room:.0f}" lengthAdjust="spacingAndGlyphs"' * (text_width(text) * _FONT * weight > room)
    return f'<text class="{kind}" x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{squeezed}>{escape(text)}</text>'


class _BoardDrawing:
    """The measures of one drawing. All squares are as tall as the longest name needs."""

    def __init__(self, faces: Sequence[Face], arranged: Arrangement, width: int) -> None:
        self.faces, self.arranged, self.width = faces, arranged, width
        self.across = width / len(arranged.rows[0])
        self.roomy = self.across >= _ROOMY
        self.figure_room = min(max(text_width(face.figure) for face in faces) * _FONT * 1.15, self.across / 2)
        self.room = self.across - 2 * _PAD - (self.figure_room + _BAND + 4 * _PAD if self.roomy else 0)
        self.names = [wrapped(face.name, self.room / _FONT, _MOST_LINES) for face in faces]
        lines = max(map(len, self.names))
        self.down = lines * _LINE + (5 * _PAD if self.roomy else _BAND + _LINE + 3 * _PAD)
        self.height = self.down * len(arranged.rows)
        self.corners = {square: (x * self.across, y * self.down) for square, y, x in arranged.places()}

    def squares(self) -> Iterator[str]:
        for square, (x, y) in self.corners.items():
            face = self.faces[square]
            tip = f"{face.name}: {face.figure}" if face.figure else face.name
            yield f'<g class="square {escape(face.style)}" transform="translate({x:.1f} {y:g})">'
            yield f"<title>{escape(tip)}</title>"
            yield f'<rect width="{self.across:.1f}" height="{self.down}" fill="none" stroke="gray"/>'
            if color := css_color(face.color):
                band = f"M0 0h{_BAND}v{self.down}H0z" if self.roomy else f"M0 0h{self.across:.1f}v{_BAND}H0z"
                yield f'<path class="band" d="{band}" fill="{color}" stroke="gray"/>'
            yield from self._lettering(self.names[square], face.figure)
            yield "</g>"

    def _lettering(self, name: Sequence[str], figure: str) -> Iterator[str]:
        top, bottom = (0, self.down) if self.roomy else (_BAND, self.down - _LINE - _PAD)
        x, anchor = (_BAND + 2 * _PAD, "start") if self.roomy else (self.across / 2, "middle")
        first = (top + bottom - len(name) * _LINE) / 2 + _FONT - 1
        for number, line in enumerate(name):
            yield _text("name", line, x, first + number * _LINE, self.room, anchor)
        if figure and self.roomy:
            yield _text("figure", figure, self.across - 2 * _PAD, self.down / 2 + 4, self.figure_room + 1, "end", 1.15)
        elif figure:
            yield _text("figure", figure, x, self.down - 2 * _PAD, self.room, weight=1.15)

    def links(self) -> Iterator[str]:
        """An arrow runs between the left edges of its squares, clear of their text."""
        for square, face in enumerate(self.faces):
            if face.link is not None and face.link != square:
                (x, y), (to_x, to_y) = (self.corners[each] for each in (square, face.link))
                angle, length = math.degrees(math.atan2(to_y - y, to_x - x)), math.hypot(to_x - x, to_y - y)
                color = css_color(face.color) or "currentColor"
                yield (
                    f'<path class="link" fill="none" stroke="{color}" stroke-width="1.5" stroke-linecap="round"'
                    f' transform="translate({x + self.across / 8:.1f} {y + self.down * 0.4:.1f}) rotate({angle:.1f})"'
                    f' d="M0 0H{length:.1f}m-6 -3.5l6 3.5l-6 3.5"/>'
                )

    def middle(self, lines: Sequence[str]) -> Iterator[str]:
        room, step = self.width - 2 * self.across - 4 * _LINE, 2 * _LINE
        if self.arranged.is_ring and room > _ROOMY and len(lines) * step < self.height - 2 * self.down:
            for number, line in enumerate(lines):
                y = (self.height - len(lines) * step) / 2 + (number + 0.7) * step
                yield _text("middle", line, self.width / 2, y, room, weight=1.4)
