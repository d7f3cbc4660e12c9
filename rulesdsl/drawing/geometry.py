"""Where each square of a board goes, in rows and columns."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesdsl.program.report import BoardGrid

# Fewer squares than this leave no middle to a ring, and more would be too small to read.
_RING_SIZES = range(8, 53)
_TRACK = BoardGrid(10, winding=True)


class Arrangement(NamedTuple):
    """A board's places by row, top row first. Each holds the number of a square, or None."""

    rows: list[list[int | None]]
    is_ring: bool = False

    def places(self) -> Iterator[tuple[int, int, int]]:
        """Each square with its row and column, in the order of the board."""
        found = {
            square: (y, x) for y, row in enumerate(self.rows) for x, square in enumerate(row) if square is not None
        }
        return ((square, *found[square]) for square in sorted(found))

    def turned(self) -> "Arrangement":
        """Turned by half a circle, so that a ring starts at the bottom right, as printed boards do."""
        return self._replace(rows=[row[::-1] for row in reversed(self.rows)])


def ring_height(squares: int, across: int) -> int:
    """How many squares a ring has down each side, between its top and bottom rows of `across`."""
    return max(0, squares - 2 * across + 1) // 2


def ring(squares: int, across: int) -> Arrangement:
    """Clockwise from the top left, with `across` squares in the top row. Places that are left over come last."""
    down = ring_height(squares, across)
    last = down + 1
    path = [(0, x) for x in range(across)] + [(y, across - 1) for y in range(1, last)]
    path += [(last, x) for x in reversed(range(across))] + [(y, 0) for y in reversed(range(1, last))]
    rows: list[list[int | None]] = [[None] * max(across, 2 if down else 1) for _ in range(last + 1)]
    for square, (y, x) in zip(range(squares), path, strict=False):
        rows[y][-1 if 0 < y < last and square < across + down else x] = square
    return Arrangement(rows, is_ring=True)


def grid(squares: int, shape: BoardGrid) -> Arrangement:
    """Upwards from the bottom left. The squares before `shape.first` are off the board, in rows beneath it."""
    columns = min(shape.columns, max(squares, 1))

    def in_rows(start: int, stop: int) -> list[list[int | None]]:
        starts = range(start, stop, columns)
        return [[each if each < stop else None for each in range(first, first + columns)] for first in starts]

    rows = [row[::-1] if shape.winding and y % 2 else row for y, row in enumerate(in_rows(shape.first, squares))]
    return Arrangement((in_rows(0, shape.first) + rows)[::-1])


def arrange(squares: int, shape: BoardGrid | None) -> Arrangement:
    """The grid that the view gives; else a square ring, or a winding track where the squares suit no ring."""
    if shape or squares not in _RING_SIZES:
        return grid(squares, shape or _TRACK)
    return ring(squares, -(-squares // 4) + 1).turned()
