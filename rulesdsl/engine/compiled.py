"""A loaded ruleset, with each stage of its compilation made when it is first needed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from rulesdsl.diagnostics import Diagnostic, shorten, suggest
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.optimise.program import optimise
from rulesdsl.program import ir
from rulesdsl.program.model import Param, Program
from rulesdsl.program.stack import Stack

# Checks an expression that may name the given players and parameters; gives it and the size of its frame.
Query = Callable[[str, Sequence[str], Sequence[Param]], tuple[ir.Expr, int]]

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lee", "Mo", "Ned", "Oz", "Pat")
SEARCH = "search"
DEFAULT_PLAYERS = 4
DEFAULT_MAX_TURNS = 1000


class SeatedBot(NamedTuple):
    """Who plays a seat: the row of a bot, and whether it looks ahead on top of that. `name` is for logs and saves."""

    row: int
    searches: bool
    name: str


class BotFiles(Protocol):
    """The bots that are no part of a ruleset until they are asked for."""

    def load(self, names: Sequence[str]) -> "Compiled":
        """The ruleset with the files of these bots as well."""

    def names(self) -> Sequence[str]:
        """The shipped bots that are written for this ruleset."""


def without_search(name: str) -> str | None:
    """The bot that a name needs: `expert` for `search:expert` too, and None for a bare `search`."""
    return None if name == SEARCH else name.removeprefix(f"{SEARCH}:")


@dataclass(frozen=True, eq=False)
class Compiled:
    """A ruleset that is ready to play.

    `program` is as the checker left it. `locale` is the language that was asked for, such as `pt-br`.
    `bot_ids` has the row that each name of a bot file in the stack stands for. `added_layers` are the titles of the
    layers stacked on the main ruleset. `variant` names a rewriting of `program`, for the keys of caches.
    """

    program: Program
    stack: Stack
    warnings: tuple[Diagnostic, ...]
    query: Query
    locale: str | None = None
    bot_files: BotFiles | None = None
    bot_ids: Mapping[str, str] = field(default_factory=dict)
    added_layers: tuple[str, ...] = ()
    variant: str = ""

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

    def with_bots(self, names: Sequence[str]) -> "Compiled":
        """This ruleset with the bot files that the names need. One written for another game is a `ValueError`."""
        known = {None, *self.program.rows["bot"].ids, *self.bot_ids}
        wanted = [name for name in names if name not in known and without_search(name) not in known]
        return self.bot_files.load(wanted) if self.bot_files and wanted else self

    def seating(self, names: Sequence[str], players: int) -> tuple[SeatedBot, ...]:
        """A bot for each player: the named ones, and then the default. An unknown name is a `ValueError`."""
        seated = [self._seated(name) for name in names]
        if len(names) > players:
            raise ValueError(f"{len(names)} bots are named, but there are only {players} players")
        return (*seated, *[SeatedBot(0, False, self.program.rows["bot"].ids[0])] * (players - len(names)))

    def bots(self, names: Sequence[str], players: int) -> tuple[int, ...]:
        """The row of each player's bot. For one that looks ahead, it is the bot beneath."""
        return tuple(seat.row for seat in self.seating(names, players))

    def bot_option(self, name: str) -> str:
        """What to give `--bot` in a new command, for a bot's id or a `SeatedBot.name`. A bot file goes by its file."""
        id = without_search(name) or name
        typed = {row: each for each, row in self.bot_ids.items()}
        return name.removesuffix(id) + typed.get(id, id)

    def _seated(self, name: str) -> SeatedBot:
        ids = self.program.rows["bot"].ids
        beneath = name if name in ids else without_search(name)
        id = ids[0] if beneath is None else self.bot_ids.get(beneath, beneath)
        if id not in ids:
            known = [*ids, *(self.bot_files.names() if self.bot_files else ()), *[SEARCH] * (beneath == name)]
            is_path = id.endswith((".yaml", ".yml", ".json")) or "/" in id
            raise ValueError(f"there is no bot{' file' * is_path} `{shorten(id)}`; {suggest(id, known, 'bots')}")
        return SeatedBot(ids.index(id), beneath != name, id if beneath == name else f"{SEARCH}:{id}")
