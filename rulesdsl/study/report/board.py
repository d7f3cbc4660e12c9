"""A metric by square, laid out as the board."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import Fault
from rulesdsl.program.model import Metric
from rulesdsl.study import tables
from rulesdsl.study.result import Cell, Result
from rulesdsl.study.tables import Table

# Up to this many squares go round a ring. More would be too small to read, and go in rows.
_RING, _ROW = 48, 10
# White for nothing, then light to dark, so that the order survives a grey printer.
SHADES = ("#ffffff", "#fff3d6", "#fee0a4", "#fdc374", "#fa9f4a", "#ee7c2f", "#b8440c", "#7f2704")
_DARK = 6  # From this shade on, text is white.
_COLOR = re.compile(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]{3,20}")
_TOP = 5


class Square(NamedTuple):
    name: str
    value: str
    row: int
    column: int
    shade: str
    dark: bool
    band: str


class Board(NamedTuple):
    """`top` names the hottest squares, and `table` has them all."""

    title: str
    about: str
    columns: int
    ring: bool
    squares: Sequence[Square]
    least: str
    most: str
    top: Sequence[Square]
    table: Table


def boards(result: Result) -> list[Board]:
    program = result.compiled.program
    counted = [metric for metric in program.metrics if metric.by == "square" and program.rows["square"].ids]
    bands = _bands(result) if counted else []
    return [_board(result, metric, bands) for metric in counted]


def _board(result: Result, metric: Metric, bands: Sequence[str]) -> Board:
    cells = result.cells[metric.name]
    values = [cell.sample.total / result.tally.games for cell in cells[: len(bands)]]
    least, most = min(filter(None, values), default=0), max(filter(None, values), default=0)
    ring = 8 <= len(values) <= _RING
    side = math.ceil(len(values) / 4)
    squares = []
    for place, (cell, value, band) in enumerate(zip(cells, values, bands, strict=False)):
        level = 1 + round((len(SHADES) - 2) * (value - least) / ((most - least) or 1)) if value else 0
        row, column = _on_ring(place, side) if ring else divmod(place, _ROW)
        squares.append(Square(_name(cell), compact(value), row + 1, column + 1, SHADES[level], level >= _DARK, band))
    hottest = sorted(range(len(values)), key=lambda place: -values[place])[:_TOP]
    top = [squares[place]._replace(name=cells[place].label) for place in hottest if values[place] > 0]
    columns = side + 1 if ring else min(_ROW, len(values))
    table = tables.cell_table("Square", cells, cells)
    return Board(metric.name, metric.about, columns, ring, squares, compact(least), compact(most), top, table)


def _name(cell: Cell) -> str:
    """Its place on the board tells a square from another of the same name."""
    return cell.label.removesuffix(f" ({cell.id})")


def _on_ring(place: int, side: int) -> tuple[int, int]:
    """Clockwise from the bottom right corner."""
    edge, step = divmod(place, side)
    return [(side, side - step), (side - step, 0), (0, step), (step, side)][edge]


def compact(value: float) -> str:
    """At most four characters or so, to fit a square on a phone."""
    for size, letter in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size * 0.9995:
            return compact(value / size) + letter if abs(value) < 1e15 else f"{value:.0e}"
    return f"{value:.{0 if abs(value) >= 9.95 or not value else 1 if abs(value) >= 0.995 else 2}f}"


def _bands(result: Result) -> list[str]:
    """Each square's colour by the ruleset's `view`, where that is plainly a colour."""
    compiled = result.compiled
    count = len(compiled.program.rows["square"].ids)
    if compiled.program.view.color is None:
        return [""] * count
    naming = Naming(compiled.interpreter, result.plan.names)
    store, color = compiled.interpreter.store, naming.program.view.color
    assert color is not None
    s = store.working(store.opening(result.plan.seated(compiled)))
    try:
        with limits.deep_stack():
            colors = [naming.program.texts[naming.call(color, s, square)] for square in range(count)]
    except Fault:
        return [""] * count
    return [each if _COLOR.fullmatch(each) else "" for each in colors]
