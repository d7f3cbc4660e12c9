"""Draws the board: in the view's own grid, or as a ring where the squares fit one, or else as a winding track."""

import string
from collections.abc import Sequence
from typing import NamedTuple

from rulesdsl.diagnostics import width
from rulesdsl.drawing import geometry
from rulesdsl.drawing.colors import is_light, rgb
from rulesdsl.program.report import BoardGrid
from rulesdsl.program.types import PLAYER, PLAYERS
from rulesdsl.table.view import SeatView
from rulesdsl.terminal.square_names import labels
from rulesdsl.terminal.style import BOLD, DIM, player_style
from rulesdsl.terminal.text import Text, bare, coloured, crop, fit, padded, size, styled

_NARROWEST, _WIDEST = 5, 14
# The lines that a square takes in the top and bottom rows, and at the sides.
_HEIGHTS = ((3, 2), (3, 1), (2, 1))
_NEUTRAL = "38;5;16;48;5;252"
_LEVELS = (0, 95, 135, 175, 215, 255)


def initials(names: Sequence[str]) -> list[str]:
    """A letter of their own for each player, from their name where one is free. A wide character will do too."""
    letters: dict[int, str] = {}
    for options in ([name[:1] for name in names], [name + string.ascii_uppercase for name in names]):
        for player, option in enumerate(options):
            usable = (c for c in option.upper() if c in string.ascii_uppercase or (c.isalpha() and width(c) == 2))
            if free := [each for each in usable if each not in letters.values()]:
                letters.setdefault(player, free[0])
    return [letters[player] for player in range(len(names))]


def tokens(view: SeatView) -> list[Text]:
    return [[(letter, f"{player_style(p)};7")] for p, letter in enumerate(initials(view.naming.players))]


def band(color: str) -> str:
    """The style of a square's name: the nearest of 256 colours behind it, and black or white to stand out."""
    if (parts := rgb(color)) is None:
        return _NEUTRAL
    red, green, blue = parts
    r, g, b = (min(range(6), key=lambda level: abs(_LEVELS[level] - part)) for part in (red, green, blue))
    back = 232 + (red - 8) // 10 if red == green == blue and 8 <= red <= 238 else 16 + 36 * r + 6 * g + b
    return f"38;5;{16 if is_light(*parts) else 231};48;5;{back}"


class RingSize(NamedTuple):
    """The measures of a ring: squares in the top row, the width of each, and the lines of a square."""

    across: int
    cell: int
    tall: int
    side_tall: int
    down: int

    @property
    def width(self) -> int:
        return self.across * self.cell

    @property
    def side(self) -> int:
        return min(2 * self.cell + 6, self.width // 2)

    @property
    def centre(self) -> tuple[int, int]:
        return self.width - 2 * self.side - 2, self.down * self.side_tall


def plan_ring(view: SeatView, columns: int, rows: int) -> RingSize | None:
    """The squarest and largest ring that fits, unless the view gives a grid."""
    squares, most = len(view.squares), 0 if view.program.view.grid else columns // _NARROWEST
    for across in range(min(max(squares // 4 + 1, min((squares + 1) // 2, 4)), most), most + 1):
        down = geometry.ring_height(squares, across)
        for tall, side_tall in _HEIGHTS:
            if across and 2 * tall + down * side_tall <= rows:
                return RingSize(across, min(columns // across, _WIDEST), tall, side_tall, down)
    return None


class BoardPicture:
    """Draws the squares as they stand now."""

    def __init__(self, view: SeatView, color: bool) -> None:
        self.view, self.color = view, color
        self.letters = initials(view.naming.players)
        self.names = tuple(bare(styled(view.name("square", square))) for square in view.squares)
        self.tokens: dict[int, Text] = {}
        drawn = tokens(view)
        for player in sorted(view.remaining, key=lambda player: player != view.current):
            self.tokens.setdefault(view.place(player), []).extend(drawn[player])

    def _name(self, square: int, room: int, rows: int = 1) -> list[Text]:
        style, parts = band(self.view.color(square)), labels(self.names, room, rows)[self.names[square]]
        return [fit([(part, style)], room, style) for part in parts]

    def _owner_mark(self, owner: int) -> str:
        """A small letter. A character that has no such form is told from a token by its colours, or else by a dot."""
        letter = self.letters[owner]
        return letter.lower() + "." * (not self.color and not letter.isascii())

    def _status(self, square: int, room: int, mirrored: bool = False) -> Text:
        """The owner and the marks, and then the tokens, which keep half the room however long the marks are."""
        view, here = self.view, self.tokens.get(square, [])
        owner = view.owner(square)
        style = player_style(owner) if owner >= 0 else BOLD
        facts = [(self._owner_mark(owner) if owner >= 0 else "", style), ("~" * view.dimmed(square), style)]
        facts += [(words, own or style) for words, own in coloured(view.marks(square))]
        most = max(room - size(facts), room // 2, size(here[:1]))
        if size(here) > most:
            here = [*crop(here, most - 1), ("+", BOLD)] if most > size(here[:1]) else here[:1]
        here = crop(here, room)
        facts = crop(facts, room - size(here))
        spare = room - size(facts) - size(here)
        gap = min(spare, bool(size(facts)))
        parts = [facts, [(" " * gap, "")], here, [(" " * (spare - gap), "")]]
        return [each for part in parts[:: -1 if mirrored else 1] for each in part]

    def _edge(self) -> Text:
        return [(" " if self.color else "|", "")]

    def _row(self, squares: Sequence[int | None], ring: RingSize, top: bool) -> list[Text]:
        lines: list[Text] = [[] for _ in range(ring.tall)]
        for square in squares:
            cell = padded([], ring.tall)
            if square is not None:
                name, status = self._name(square, ring.cell - 1, ring.tall - 1), self._status(square, ring.cell - 1)
                cell = [status, *name] if top else [*name, status]
            for line, part in zip(lines, cell, strict=True):
                line += fit(part, ring.cell - 1) + self._edge()
        return lines

    def _side(self, square: int | None, ring: RingSize, left: bool) -> list[Text]:
        if square is None:
            return [fit([], ring.side)] * ring.side_tall
        status_room = min(7, ring.side // 3 + 1)
        name = self._name(square, ring.side - status_room - 2, ring.side_tall)
        if ring.side_tall > 1:
            # A line under each name keeps neighbours of one colour apart.
            name[-1] = [(words, f"{style};4") for words, style in name[-1]]
        status = [
            fit(part, status_room) for part in padded([self._status(square, status_room, not left)], ring.side_tall)
        ]
        pairs = zip(name, status, strict=True) if left else zip(status, name, strict=True)
        return [[*first, (" ", ""), *second, *self._edge()] for first, second in pairs]

    def ring(self, ring: RingSize, centre: Sequence[Text]) -> list[Text]:
        """Clockwise from the top left."""
        top, *sides, bottom = geometry.ring(len(self.view.squares), ring.across).rows
        lefts = [line for row in sides for line in self._side(row[0], ring, True)]
        rights = [line for row in sides for line in self._side(row[-1], ring, False)]
        room = ring.width - 2 * ring.side
        middle = [
            a + fit([(" ", ""), *inside], room) + b
            for a, inside, b in zip(lefts, padded(centre, len(lefts)), rights, strict=True)
        ]
        return self._row(top, ring, True) + middle + self._row(bottom, ring, False)

    def track(self, columns: int, rows: int) -> list[Text]:
        """Upwards from the bottom left. Of a track that is too long, the part around the player whose turn it is."""
        count = len(self.view.squares)
        # One long name, such as that of the start, does not widen every square.
        widths = sorted(width(self.view.name("square", square)) for square in self.view.squares)
        longest = min(widths[-1], widths[count * 19 // 20] + 1)
        name = min(longest, 6)
        most = max(columns // (name + 5), 1)
        shape = self.view.program.view.grid
        if shape is None or shape.columns > most:
            shape = BoardGrid(min(most, max(10, -(-count // rows))), winding=True)
        grid, across = geometry.grid(count, shape).rows[::-1], shape.columns
        cell = min(columns // across, 2 * _WIDEST)
        name = min(longest, max(name, cell - 8), max(cell - 3, 1))
        place = self.view.place(self.view.current)
        here = next((number for number, row in enumerate(grid) if place in row), 0)
        first = max(0, min(here - rows // 3, len(grid) - rows))

        def drawn(square: int | None) -> Text:
            if square is None:
                return fit([], cell)
            return [*self._name(square, name)[0], *self._status(square, cell - name - 1), *self._edge()]

        return [[part for square in row for part in drawn(square)] for row in grid[first : first + rows]][::-1]


def listing(view: SeatView) -> list[Text]:
    """The board in words, a line for each square."""
    lines, places = [], {player: view.place(player) for player in view.remaining}
    for square in view.squares:
        lines.append(styled(view.name("square", square)) + square_status(view, square, places))
    return lines


def square_status(view: SeatView, square: int, places: dict[int, int], brief: bool = False) -> Text:
    """Who owns a square, what is on it, and who stands there; if `brief`, only the last."""
    say, owner = view.say, view.owner(square)
    here = sum(1 << player for player, place in places.items() if place == square)
    parts = [
        styled(f"{say('owner')}: ", DIM) + coloured(view.value(owner, PLAYER)) if owner >= 0 else [],
        coloured(view.marks(square)),
        styled(say("dimmed")) if view.dimmed(square) else [],
        styled(f"{say('here')}: ", DIM) + coloured(view.value(here, PLAYERS)) if here else [],
    ]
    return [each for part in parts[-1 if brief else 0 :] if bare(part) for each in [("  ", ""), *part]]
