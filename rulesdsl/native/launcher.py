"""Calls machine code for a run of games, and gathers what it reports."""

from array import array
from collections.abc import Callable
from functools import partial

from rulesdsl.engine.batch import Batch, Start
from rulesdsl.native.compiler import MachineCode, on_own_thread
from rulesdsl.native.memory import ARENA_WORDS, SQUARE_WORDS, STACK_BYTES, SUM_WORDS, Control, Memory, words_of
from rulesdsl.program.model import Program

_CELL_WORDS = SUM_WORDS + SQUARE_WORDS
# Stack bytes for each word that the code could keep there: room for every event that runs before the stack is checked.
_STACK_PER_WORD = 8 * 32


def zeros(count: int) -> "array[int]":
    return array("q", (0,)) * count


def address(words: "array[int]", offset: int = 0) -> int:
    return words.buffer_info()[0] + 8 * offset


class Launcher:
    """One program's machine code. Any number of threads may play at once, and none holds the GIL while it does."""

    def __init__(self, program: Program, code: MachineCode) -> None:
        self.memory = Memory(program)
        self.stack_bytes = 2 * STACK_BYTES + _STACK_PER_WORD * code.stack_words
        self._code = code
        self._own_constants = array("q", code.own_constants)
        self._running: dict[int, array[int]] = {}
        self._spare_arenas: list[array[int]] = []

    def stop(self) -> None:
        """Make the calls that are running raise `KeyboardInterrupt`."""
        for block in list(self._running.values()):
            block[Control.STOP] = 1

    def packed(self, start: Start) -> "array[int]":
        return array("q", [start.over]) + self.memory.pack(start.state)

    def block(self, seed: int) -> "array[int]":
        """The memory for one call of `play`."""
        block = zeros(self._code.block_words)
        block[Control.RUN_SEED], block[Control.OWN_CONSTANTS] = words_of(seed, 1)[0], address(self._own_constants)
        return block

    def play(
        self,
        block: "array[int]",
        numbers: range,
        starts: "array[int]",
        stride: int,
        batch: Batch,
        gave_up: Callable[[int], bool],
        pointed_to: object = None,
    ) -> None:
        """Add the games to `batch`. Where the code gives one up, `gave_up` adds its record and says whether to go on.

        `pointed_to` holds the arrays whose addresses the block has, since the code may outlive this call by a moment.
        """
        try:
            arena = self._spare_arenas.pop()
        except IndexError:
            arena = zeros(ARENA_WORDS)
        totals, records, done = zeros(_CELL_WORDS * len(batch.sums)), zeros(batch.width * len(numbers)), 0
        block[Control.ARENA], self._running[id(block)] = address(arena), block
        try:
            while done < len(numbers):
                args = (numbers[done], len(numbers) - done, address(starts, done * stride), stride)
                call = partial(self._enter, block, args, records, totals, (arena, starts, pointed_to))
                played = on_own_thread(call, self.stack_bytes)
                if block[Control.STOP]:
                    raise KeyboardInterrupt
                batch.records += records[: batch.width * played]
                done += played + 1
                if done <= len(numbers) and not gave_up(numbers[done - 1]):
                    break
        finally:
            block[Control.STOP] = 1
            del self._running[id(block)]
        self._spare_arenas.append(arena)
        for cell in range(len(batch.sums)):
            first = cell * _CELL_WORDS
            batch.sums[cell] += int.from_bytes(totals[first : first + SUM_WORDS], "little", signed=True)
            batch.squares[cell] += int.from_bytes(totals[first + SUM_WORDS : first + _CELL_WORDS], "little")

    def _enter(
        self, block: "array[int]", args: tuple[int, ...], records: "array[int]", totals: "array[int]", kept: object
    ) -> int:
        return self._code.entry(address(block), *args, address(records), address(totals))
