"""The points of a sweep, from what `--vary` says."""

import itertools
import math
import re
from collections.abc import Sequence

from rulesdsl.diagnostics import shorten, suggest
from rulesdsl.engine.compiled import Compiled

MOST_POINTS = 10_000
Value = int | bool
Grid = dict[str, list[Value]]
Point = dict[str, Value]

_NUMBER = r"\s*([-+]?[0-9]{1,18})\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:\.\.{_NUMBER}(?::{_NUMBER})?)?")
_TRUTHS = {"true": True, "false": False}


def read_grid(written: Sequence[str]) -> Grid:
    """Each parameter's values, once each and in the order given. A mistake is a `ValueError`."""
    grid: Grid = {}
    for each in written:
        name, equals, values = (part.strip() for part in each.partition("="))
        if not (name and equals):
            raise ValueError(f"write NAME=VALUES, as in salary=100..400:50, not `{shorten(each)}`")
        if name in grid:
            raise ValueError(f"`{name}` is varied twice; list its values together, with commas")
        grid[name] = list(dict.fromkeys(value for item in values.split(",") for value in _values(item)))
    _limit(math.prod(map(len, grid.values())))
    return grid


def _values(item: str) -> Sequence[Value]:
    if item.strip() in _TRUTHS:
        return [_TRUTHS[item.strip()]]
    found = _RANGE.fullmatch(item)
    if not found:
        raise ValueError(f"`{shorten(item)}` is not a whole number, `true`, `false`, LOW..HIGH or LOW..HIGH:STEP")
    low, high, step = int(found[1]), int(found[2] or found[1]), int(found[3] or 1)
    if low > high or step < 1:
        raise ValueError(f"`{item}` has no values; a range goes from low to high, by a step of 1 or more")
    _limit((high - low) // step + 1)
    return range(low, high + 1, step)


def _limit(count: int) -> None:
    if count > MOST_POINTS:
        raise ValueError(f"this makes {count:,} points, and the limit is {MOST_POINTS:,}")


def check_grid(grid: Grid, compiled: Compiled) -> None:
    """Raise `ValueError` unless every name is a parameter that is not also set, and every value is of its type."""
    params = compiled.program.params
    for name, values in grid.items():
        if name not in params:
            raise ValueError(f"there is no parameter `{shorten(name)}` to vary; {suggest(name, params, 'parameters')}")
        if name in dict(compiled.stack.settings):
            raise ValueError(f"`{name}` is given to both --set and --vary")
        type = params[name][0]
        for value in values:
            if isinstance(value, bool) != (type.kind == "bool"):
                raise ValueError(f"`{name}` is {type}, so it cannot be {spelled(value)}")


def points(grid: Grid) -> list[Point]:
    """The last parameter changes fastest."""
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]


def spelled(value: Value) -> str:
    return str(value).lower()


def settings(point: Point) -> tuple[tuple[str, str], ...]:
    return tuple((name, spelled(value)) for name, value in point.items())


def described(point: Point) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings(point))
