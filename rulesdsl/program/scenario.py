"""A checked scenario. Its expressions belong to one Program, and read the players as constants."""

from collections.abc import Mapping
from typing import Any

from rulesdsl.diagnostics import Span
from rulesdsl.program.ir import Block, Expr
from rulesdsl.program.types import Type, frozen


@frozen
class RollStep:
    """The next throw."""

    dice: tuple[int, ...]
    span: Span


@frozen
class RowStep:
    """The next card (`draw`) or the next `pick`."""

    verb: str
    type: Type
    row: int
    span: Span


@frozen
class MoveStep:
    """A move to make, or one that must be refused in the name of `because`."""

    player: int
    action: int
    args: tuple[Expr | None, ...]
    because: str | None
    span: Span


@frozen
class ExpectStep:
    """A condition to wait for."""

    holds: Expr
    span: Span


Step = RollStep | RowStep | MoveStep | ExpectStep


@frozen
class Scenario:
    """A scripted test. `start` is a position as plain data, and `start_spans` the place of each path in it."""

    name: str
    players: tuple[str, ...]
    scripted: bool
    start: Mapping[str, Any] | None
    start_spans: Mapping[tuple[str, ...], Span]
    given: Block
    steps: tuple[Step, ...]
    expects: tuple[Expr, ...]
    frame: int
    span: Span
