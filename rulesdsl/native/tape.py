"""The words that pass between Python and native code with hooks: tapes that go in, and notes that come back."""

from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from rulesdsl.engine.corrections import changes_in
from rulesdsl.engine.inputs import Input
from rulesdsl.native.memory import Memory, words_of
from rulesdsl.program.layout import Field
from rulesdsl.program.model import Program

# A chance of a random move is a number out of this.
CERTAIN = 1 << 20


class TapeEntry(IntEnum):
    """The first word of an entry on a tape, and what follows it.

    Those up to `MOVE` are recorded inputs, which must come in the order in which the game needs them. The later ones
    are instructions, which wait for the next decision and leave chance to the generator. A `WRITE` is made at the
    next throw, card or decision.
    """

    END = 0
    ROLL = 1  # how many dice, and each die
    PICK = 2  # the row
    DRAW = 3  # the card
    SHUFFLE = 4  # nothing: a shuffle comes out anew, since every card drawn after it is on the tape
    MOVE = 5  # the action, how many words its arguments take, and those words
    BOT = 6  # how many legal moves of the bot's lines to pass over
    DEFAULT = 7
    SAMPLE = 8  # the action, and how many tries
    WRITE = 9  # a field, an offset in it, how many words the value takes, and those words
    STOP = 10


class NoteWord(IntEnum):
    """The words of a note. `DRAWN` counts the arguments of a sample that is being tested, and is -1 otherwise."""

    TURN = 0
    ANSWER = 1
    DECISION = 2
    PLAYER = 3
    DEPTH = 4
    ACTION = 5
    DRAWN = 6
    TRIES = 7
    ARGS = 8


_HEADER = NoteWord.TRIES.value


class MoveNote(NamedTuple):
    """A move that native code took from a tape, made on an instruction or drew at random.

    `turn` is 0 in the setup, `answer` counts the earlier answers of that turn, and `depth` the routines then running.
    An argument is None if the game failed before it was drawn.
    """

    turn: int
    answer: int
    decision: int
    player: int
    depth: int
    action: int
    args: tuple[int | None, ...]


class TapeFormat:
    """Encodes one program's tapes, and decodes its notes. A tape is the bytes of its entries, with no `END`."""

    def __init__(self, program: Program) -> None:
        self._memory = Memory(program)
        self._widths = [[self._memory.width(arg.type) for arg in action.args] for action in program.actions]
        self._sets = [[arg.type.kind == "set" for arg in action.args] for action in program.actions]
        # For each action, where each argument stands in a note, and then where the last one ends.
        self.places = [list(accumulate(widths, initial=NoteWord.ARGS.value)) for widths in self._widths]
        self.note_words = max((places[-1] for places in self.places), default=NoteWord.ARGS.value)

    def move(self, action: int, args: Sequence[int]) -> bytes:
        try:
            if self.places[action][-1] - self.places[action][0] == len(args):
                return entry(TapeEntry.MOVE, action, len(args), *args)
        except OverflowError:  # A set with its 64th row does not fit a signed word.
            pass
        words = [word for arg, width in zip(args, self._widths[action], strict=True) for word in words_of(arg, width)]
        return entry(TapeEntry.MOVE, action, len(words), *words)

    def write(self, field: Field, offset: int, value: int) -> bytes:
        words = words_of(value, self._memory.width(field.type))
        return entry(TapeEntry.WRITE, field.id, offset, len(words), *words)

    def inputs(self, inputs: Iterable[Input]) -> bytes:
        return b"".join(map(self._input, inputs))

    def _input(self, input: Input) -> bytes:
        match input.kind:
            case "roll":
                return entry(TapeEntry.ROLL, len(input.values), *input.values)
            case "pick":
                return entry(TapeEntry.PICK, *input.values)
            case "draw":
                return entry(TapeEntry.DRAW, *input.values)
            case "shuffle":
                return entry(TapeEntry.SHUFFLE)
            case "move":
                return self.move(input.values[0], input.values[1:])
            case "correct":
                return b"".join(self.write(*change) for change in changes_in(self._memory.program, input))
            case "reseed":
                return b""

    def note(self, words: "array[int]", start: int = 0) -> MoveNote:
        turn, answer, decision, player, depth, action, drawn = words[start : start + _HEADER]
        places = self.places[action]
        args: Sequence[int | None] = words[start + places[0] : start + places[-1]]
        if args and (len(args) >= len(places) or min(words[start + places[0] : start + places[-1]]) < 0):
            args = [
                int.from_bytes(words[start + first : start + last], "little", signed=not is_set)
                for first, last, is_set in zip(places, places[1:], self._sets[action], strict=False)
            ]
        if drawn >= 0:
            args = [*args[:drawn], *[None] * (len(args) - drawn)]
        return MoveNote(turn, answer, decision, player, depth, action, tuple(args))


def entry(kind: TapeEntry, *words: int) -> bytes:
    return array("q", (kind, *words)).tobytes()
