"""A loaded ruleset, with each stage of its compilation made when it is first needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulesdsl.diagnostics import Diagnostic, suggest
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.optimise.program import optimise
from rulesdsl.program import ir
from rulesdsl.program.model import Param, Program
from rulesdsl.program.stack import Stack

# Checks an expression that may name the given players and parameters; gives it and the size of its frame.
Query = Callable[[str, Sequence[str], Sequence[Param]], tuple[ir.Expr, int]]

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lee", "Mo", "Ned", "Oz", "Pat")
DEFAULT_PLAYERS = 4
DEFAULT_MAX_TURNS = 1000


@dataclass(frozen=True, eq=False)
class Compiled:
    """`program` is as the checker left it. `locale` is the language that was asked for, such as `pt-br`."""

    program: Program
    stack: Stack
    warnings: tuple[Diagnostic, ...]
    query: Query
    locale: str | None = None

    @property
    def lang(self) -> str:
        return (self.locale or "en").partition("-")[0]

    @cached_property
    def optimised(self) -> Program:
        return optimise(self.program)

    @cached_property
    def interpreter(self) -> Interpreter:
        return Interpreter(self.optimised, self.program)

    def player_count(self, wanted: int | None) -> int:
        """The number wanted, or else the nearest to four that is allowed. A number not allowed is a `ValueError`."""
        allowed = self.program.players
        if wanted is None:
            return min(max(DEFAULT_PLAYERS, allowed[0]), allowed[-1])
        if wanted not in allowed:
            raise ValueError(f"these rules are for {allowed[0]} to {allowed[-1]} players, not {wanted}")
        return wanted

    def bots(self, names: Sequence[str], players: int) -> tuple[int, ...]:
        """A bot for each player: the named ones, and then the default."""
        known = self.program.rows["bot"].ids
        for name in names:
            if name not in known:
                raise ValueError(f"there is no bot `{name}`; {suggest(name, known, 'bots')}")
        if len(names) > players:
            raise ValueError(f"{len(names)} bots are named, but there are only {players} players")
        return (*map(known.index, names), *[0] * (players - len(names)))
