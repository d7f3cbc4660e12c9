"""The state of a game as a flat array of integers: a field is a run of slots in it."""

from collections.abc import Mapping
from typing import Literal

from rulesdsl import limits
from rulesdsl.diagnostics import NOWHERE, Span
from rulesdsl.program.types import BOOL, BOT, INT, NO_ROW, PLAYER, PLAYERS, Type, frozen


@frozen
class Field:
    """A part of the state: `size` slots from `start`, one for each row of `owner` times each row of `by`.

    `owner` is a row type, `game` or `bank`. A field of role `engine` cannot be assigned by a ruleset.
    """

    id: int
    name: str
    owner: str
    type: Type
    start: int
    size: int = 1
    initial: int = 0
    role: Literal["state", "resource", "metric", "engine"] = "engine"
    by: str = ""
    per: str = ""
    secret: bool = False
    span: Span = NOWHERE
    # What players call it, if the ruleset says.
    label: str = ""


EVERYONE = Field(0, "everyone", "game", PLAYERS, 0)
REMAINING = Field(1, "players", "game", PLAYERS, 1)
WINNERS = Field(2, "winners", "game", PLAYERS, 2)
CURRENT = Field(3, "current", "game", PLAYER, 3)
TURN = Field(4, "turn_number", "game", INT, 4, initial=1)
ROUND = Field(5, "round_number", "game", INT, 5, initial=1)
STARTED = Field(6, "started", "game", BOOL, 6)
# The number of the turn in which a player first went out; 0 until then.
FIRST_OUT = Field(7, "first_out", "game", INT, 7)
SEATS = Field(8, "seats", "game", PLAYER, 8, limits.PLAYERS, NO_ROW)
# The seats as `setup` left them, which is the turn order that statistics go by.
FIRST_SEATS = Field(9, "first_seats", "game", PLAYER, SEATS.start + SEATS.size, limits.PLAYERS, NO_ROW)
BOT_OF = Field(10, "bot", "player", BOT, FIRST_SEATS.start + FIRST_SEATS.size, limits.PLAYERS)
# The seats that people hold at a table. It is empty in every other game.
PEOPLE = Field(11, "people", "game", PLAYERS, BOT_OF.start + BOT_OF.size)

BUILT_IN = (EVERYONE, REMAINING, WINNERS, CURRENT, TURN, ROUND, STARTED, FIRST_OUT, SEATS, FIRST_SEATS, BOT_OF, PEOPLE)


@frozen
class Piles:
    """The decks. Each deck's cards are consecutive rows, and `order` holds them top first in those same places.

    `seen` is the set of cards whose place the players know: all but those not drawn since a shuffle.
    """

    order: Field
    holder: Field
    seen: Field
    ranges: tuple[range, ...]


@frozen
class Index:
    """For each value of a row or bool field, the set of rows that hold it: value `v` is at slot `start + 1 + v`."""

    field: Field
    start: int
    size: int


@frozen
class Memo:
    """The remembered results of a function of one row, until a field among `reads` is written.

    Slot `known` is the set of rows with a result. The results follow it: one slot each, or one set for a cached filter.
    For a field in `invalidates`, a write forgets only the set of rows given for the row that is written.
    """

    known: int
    reads: int
    invalidates: Mapping[int, tuple[int, ...]]
    is_filter: bool
