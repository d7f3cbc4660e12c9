"""The board: a loop where the squares fit one, and else a track that winds to and fro."""

import re
import string
from collections.abc import Sequence
from typing import NamedTuple

from rulesdsl.diagnostics import width
from rulesdsl.program.types import PLAYER, PLAYERS
from rulesdsl.terminal.style import BOLD, DIM, player_style
from rulesdsl.terminal.text import Text, bare, crop, cut, fit, padded, size, styled
from rulesdsl.terminal.viewer import Viewer

_NARROWEST, _WIDEST = 5, 14
# The lines that a square takes in the top and bottom rows, and at the sides.
_HEIGHTS = ((3, 2), (3, 1), (2, 1))
_NEUTRAL = "38;5;16;48;5;252"
_NAMED = {
    "black": "000000", "white": "ffffff", "red": "d70000", "green": "00af00", "blue": "005fd7", "yellow": "ffd700",
    "orange": "ff8700", "purple": "8700af", "magenta": "d700d7", "cyan": "00d7d7", "pink": "ff87d7",
    "brown": "875f00", "grey": "808080", "gray": "808080",
}  # fmt: skip
_LEVELS = (0, 95, 135, 175, 215, 255)


def initials(names: Sequence[str]) -> list[str]:
    """A letter of their own for each player, from their name where one is free."""
    letters: dict[int, str] = {}
    for options in ([name[:1] for name in names], [name + string.ascii_uppercase for name in names]):
        for player, option in enumerate(options):
            free = [each for each in option.upper() if each in string.ascii_uppercase and each not in letters.values()]
            if free:
                letters.setdefault(player, free[0])
    return [letters[player] for player in range(len(names))]


def tokens(viewer: Viewer) -> list[Text]:
    return [[(letter, f"{player_style(p)};7")] for p, letter in enumerate(initials(viewer.naming.players))]


def band(color: str) -> str:
    """The style of a square's name: the nearest of 256 colours behind it, and black or white to stand out."""
    digits = _NAMED.get(color.lower(), color.removeprefix("#"))
    if re.fullmatch("[0-9a-fA-F]{3}", digits):
        digits = "".join(digit * 2 for digit in digits)
    if not re.fullmatch("[0-9a-fA-F]{6}", digits):
        return _NEUTRAL
    red, green, blue = bytes.fromhex(digits)
    r, g, b = (min(range(6), key=lambda level: abs(_LEVELS[level] - part)) for part in (red, green, blue))
    back = 232 + (red - 8) // 10 if red == green == blue and 8 <= red <= 238 else 16 + 36 * r + 6 * g + b
    return f"38;5;{16 if 299 * red + 587 * green + 114 * blue > 135_000 else 231};48;5;{back}"


def shortened(name: str, room: int) -> str:
    """As many whole words as fit, if they say enough."""
    if width(name) <= room:
        return name
    words = cut(name, room + 1).rpartition(" ")[0]
    return words if sum(map(str.isalnum, words)) > 3 else cut(re.sub(r"(?<=[.&]) ", "", name), room)


def halves(name: str, room: int) -> list[str]:
    """A name on two lines."""
    if " " not in name or width(name) <= room:
        return [cut(name, room), name[len(cut(name, room)) :]]
    first = cut(name, room + 1).rpartition(" ")[0] or name.partition(" ")[0]
    return [first, shortened(name[len(first) :].strip(), room)]


class Loop(NamedTuple):
    """The measures of a loop: squares in the top row, the width of each, and the lines of a square."""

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


def plan_loop(squares: int, columns: int, rows: int) -> Loop | None:
    """The squarest and largest loop that fits."""
    most = columns // _NARROWEST
    for across in range(min(max(squares // 4 + 1, min((squares + 1) // 2, 4)), most), most + 1):
        down = max(0, squares - 2 * across + 1) // 2
        for tall, side_tall in _HEIGHTS:
            if across and 2 * tall + down * side_tall <= rows:
                return Loop(across, min(columns // across, _WIDEST), tall, side_tall, down)
    return None


class Board:
    """The squares as they stand now."""

    def __init__(self, viewer: Viewer, color: bool) -> None:
        self.viewer, self.color = viewer, color
        self.letters = initials(viewer.naming.players)
        self.tokens: dict[int, Text] = {}
        drawn = tokens(viewer)
        for player in sorted(viewer.remaining, key=lambda player: player != viewer.current):
            self.tokens.setdefault(viewer.place(player), []).extend(drawn[player])

    def _name(self, square: int, room: int, rows: int = 1) -> list[Text]:
        name, style = bare(styled(self.viewer.name("square", square))), band(self.viewer.color(square))
        parts = [shortened(name, room)] if rows == 1 else halves(name, room)
        return [fit([(part, style)], room, style) for part in parts]

    def _status(self, square: int, room: int, mirrored: bool = False) -> Text:
        """The owner and the marks, and then the tokens, which keep half the room however long the marks are."""
        viewer, here = self.viewer, self.tokens.get(square, [])
        owner = viewer.owner(square)
        style = player_style(owner) if owner >= 0 else BOLD
        facts = [(self.letters[owner].lower() if owner >= 0 else "", style), ("~" * viewer.dimmed(square), style)]
        facts += [(words, own or style) for words, own in viewer.marks(square)]
        most = max(room - size(facts), room // 2, 1)
        if len(here) > most:
            here = [*here[: most - 1], ("+", BOLD)] if most > 1 else here[:1]
        facts = crop(facts, room - len(here))
        spare = room - size(facts) - len(here)
        gap = min(spare, bool(size(facts)))
        parts = [facts, [(" " * gap, "")], here, [(" " * (spare - gap), "")]]
        return [each for part in parts[:: -1 if mirrored else 1] for each in part]

    def _edge(self) -> Text:
        return [(" " if self.color else "|", "")]

    def _row(self, squares: Sequence[int | None], loop: Loop, top: bool) -> list[Text]:
        lines: list[Text] = [[] for _ in range(loop.tall)]
        for square in squares:
            cell = padded([], loop.tall)
            if square is not None:
                name, status = self._name(square, loop.cell - 1, loop.tall - 1), self._status(square, loop.cell - 1)
                cell = [status, *name] if top else [*name, status]
            for line, part in zip(lines, cell, strict=True):
                line += fit(part, loop.cell - 1) + self._edge()
        return lines

    def _side(self, square: int | None, loop: Loop, left: bool) -> list[Text]:
        if square is None:
            return [fit([], loop.side)] * loop.side_tall
        status_room = min(7, loop.side // 3 + 1)
        name = self._name(square, loop.side - status_room - 2, loop.side_tall)
        if loop.side_tall > 1:
            # A line under each name keeps neighbours of one colour apart.
            name[-1] = [(words, f"{style};4") for words, style in name[-1]]
        status = [
            fit(part, status_room) for part in padded([self._status(square, status_room, not left)], loop.side_tall)
        ]
        pairs = zip(name, status, strict=True) if left else zip(status, name, strict=True)
        return [[*first, (" ", ""), *second, *self._edge()] for first, second in pairs]

    def loop(self, loop: Loop, centre: Sequence[Text]) -> list[Text]:
        """Clockwise from the top left."""
        squares: list[int | None] = [*self.viewer.squares, *[None] * (2 * loop.across + 1)]
        corners = (loop.across, loop.across + loop.down, 2 * loop.across + loop.down)
        right, bottom = squares[corners[0] : corners[1]], squares[corners[1] : corners[2]]
        left = squares[corners[2] : corners[2] + loop.down]
        lefts = [line for square in reversed(left) for line in self._side(square, loop, True)]
        rights = [line for square in right for line in self._side(square, loop, False)]
        room = loop.width - 2 * loop.side
        middle = [
            a + fit([(" ", ""), *inside], room) + b
            for a, inside, b in zip(lefts, padded(centre, len(lefts)), rights, strict=True)
        ]
        return self._row(squares[: loop.across], loop, True) + middle + self._row(bottom[::-1], loop, False)

    def track(self, columns: int, rows: int) -> list[Text]:
        """Upwards from the bottom left. Of a track that is too long, the part around the player whose turn it is."""
        count = len(self.viewer.squares)
        # One long name, such as that of the start, does not widen every square.
        widths = sorted(width(self.viewer.name("square", square)) for square in self.viewer.squares)
        longest = min(widths[-1], widths[count * 19 // 20] + 1)
        name = min(longest, 6)
        most = max(columns // (name + 5), 1)
        across = min(most, max(10, -(-count // rows)))
        cell = min(columns // across, 2 * _WIDEST)
        name = min(longest, max(name, cell - 8), max(cell - 3, 1))
        total = -(-count // across)
        here = max(self.viewer.place(self.viewer.current), 0) // across
        first = max(0, min(here - rows // 3, total - rows))
        lines = []
        for row in range(first, min(first + rows, total)):
            cells = [
                [*self._name(square, name)[0], *self._status(square, cell - name - 1), *self._edge()]
                if square < count
                else fit([], cell)
                for square in range(row * across, (row + 1) * across)
            ]
            lines.append([part for each in cells[:: -1 if row % 2 else 1] for part in each])
        return lines[::-1]


def listing(viewer: Viewer) -> list[Text]:
    """The board in words, a line for each square."""
    lines, places = [], {player: viewer.place(player) for player in viewer.remaining}
    for square in viewer.squares:
        lines.append(styled(viewer.name("square", square)) + square_status(viewer, square, places))
    return lines


def square_status(viewer: Viewer, square: int, places: dict[int, int], brief: bool = False) -> Text:
    """Who owns a square, what is on it, and who stands there; if `brief`, only the last."""
    say, owner = viewer.say, viewer.owner(square)
    here = sum(1 << player for player, place in places.items() if place == square)
    parts = [
        styled(f"{say('owner')}: ", DIM) + viewer.value(owner, PLAYER) if owner >= 0 else [],
        viewer.marks(square),
        styled(say("dimmed")) if viewer.dimmed(square) else [],
        styled(f"{say('here')}: ", DIM) + viewer.value(here, PLAYERS) if here else [],
    ]
    return [each for part in parts[-1 if brief else 0 :] if bare(part) for each in [("  ", ""), *part]]
