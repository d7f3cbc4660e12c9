"""Where native code keeps a game: one block of 64-bit words, in which a set past 64 rows takes several."""

from array import array
from collections.abc import Sequence
from enum import IntEnum, auto

from rulesdsl.program.model import Program
from rulesdsl.program.types import Type

# Words for the passes of sorted loops. A game that needs more is played by the interpreter.
ARENA_WORDS = 1 << 15
SUM_WORDS, SQUARE_WORDS = 2, 3
# How much of its thread's stack nested events may use.
STACK_BYTES = 1 << 20
# A cap on turns that is never reached, and to which a number of turns can still be added.
MOST_TURNS = 2**61
_WORD = 2**64


class Control(IntEnum):
    """The words before the state. The caller sets those up to `OWN_CONSTANTS`."""

    STOP = 0
    RUN_SEED = 1
    MAX_TURNS = 2
    ARENA = 3
    OWN_CONSTANTS = 4
    STEPS = 5
    OVER = 6
    SEED = 7
    RANDOM = 8
    ANSWERS = 9
    TURN_STEPS = 10
    ARENA_USED = 11
    STACK_FLOOR = 12
    # The players from the current one on, four bits each.
    ORDER = 13
    # The place of the current player among the seats.
    PLACE = 14


class Hook(IntEnum):
    """The words after those, which only code with hooks uses. The caller sets those up to `RANKS`.

    A word that holds an address is 0 where the thing is not wanted. See `native/hooks.py`.
    """

    # A game stops after `TURNS` turns from its start, or after the turn numbered `LAST_TURN`.
    TURNS = len(Control)
    LAST_TURN = auto()
    # Whether unseen cards are shuffled as a game starts, and whether secrets that the tape deals come out anew.
    RESHUFFLE = auto()
    REDEAL = auto()
    # The addresses of each action's chance of a random move, and of the count of favourite numbers and then those.
    CHANCES = auto()
    FAVOURITES = auto()
    TRIES = auto()
    # The address of the move in hand, which is laid out as a note.
    MOVE = auto()
    # For each game, `NOTES` has a count and room for `MOST_NOTES` notes, `FINALS` a start, and `RANKS` every seat.
    NOTES = auto()
    MOST_NOTES = auto()
    FINALS = auto()
    RANKS = auto()
    # The address of the tape's next entry, and that entry's first word.
    TAPE = auto()
    NEXT = auto()
    # The generator of all that is no part of the game's own chance: reshuffles and samples.
    SECOND_RANDOM = auto()
    # What a random move's chance is measured against. It grows with each such move in a turn.
    ODDS = auto()
    GAME_NOTES = auto()
    NOTING = auto()


def words_of(value: int, count: int) -> list[int]:
    """A number or a set as signed words, the lowest first."""
    return [((value >> 64 * word) + _WORD // 2) % _WORD - _WORD // 2 for word in range(count)]


class Memory:
    """The place of each field. It depends only on the checked program, so it is known without optimising."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.start = self.end = len(Control) + len(Hook)
        self.places: list[int] = []
        for field in program.fields:
            self.places.append(self.end)
            self.end += field.size * self.width(field.type)

    def width(self, type: Type) -> int:
        """How many words a value takes."""
        return max(1, -(-len(self.program.rows[type.row].ids) // 64)) if type.kind == "set" and type.row else 1

    def pack(self, state: Sequence[int]) -> "array[int]":
        words = array("q")
        for field in self.program.fields:
            values = state[field.start : field.start + field.size]
            if field.type.kind == "set":
                values = [word for value in values for word in words_of(value, self.width(field.type))]
            words.extend(values)
        return words

    def unpack(self, block: "array[int]") -> list[int]:
        state: list[int] = []
        for field, place in zip(self.program.fields, self.places, strict=True):
            width = self.width(field.type)
            for first in range(place, place + field.size * width, width):
                state.append(int.from_bytes(block[first : first + width], "little", signed=field.type.kind != "set"))
        return state
