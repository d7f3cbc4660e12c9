"""Plays batches of games in machine code, with the results that the interpreter would give."""

from array import array
from collections.abc import Sequence
from functools import partial

from rulesdsl.engine.batch import Batch, Job, Start, empty_batch, play_game, record_game
from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.store import Store
from rulesdsl.native.compiler import MachineCode, compile_all, on_own_thread
from rulesdsl.native.llvm import NativeUnavailable
from rulesdsl.native.memory import ARENA_WORDS, SQUARE_WORDS, STACK_BYTES, SUM_WORDS, Control, Memory, words_of

__all__ = ["NativeRunner", "NativeUnavailable", "native_runners"]

_CELL_WORDS = SUM_WORDS + SQUARE_WORDS
# Stack bytes for each word that the code could keep there: room for every event that runs before the stack is checked.
_STACK_PER_WORD = 8 * 32


def native_runners(rulesets: Sequence[Compiled]) -> list["NativeRunner"]:
    """A runner for each ruleset. Those that differ only in constants share one compile."""
    return [NativeRunner(ruleset, code) for ruleset, code in zip(rulesets, compile_all(rulesets), strict=True)]


def _zeros(count: int) -> "array[int]":
    return array("q", bytes(8 * count))


def _address(words: "array[int]", offset: int = 0) -> int:
    return words.buffer_info()[0] + 8 * offset


class NativeRunner:
    """Call it with a job, from any number of threads. It does not hold the GIL while games are played."""

    def __init__(self, ruleset: Compiled, code: MachineCode) -> None:
        self._ruleset = ruleset
        self._code = code
        self._memory = Memory(ruleset.program)
        self._store = Store(ruleset.program)
        self._knobs = array("q", code.knobs)
        self._running: dict[int, array[int]] = {}
        # How many games native code has handed to the interpreter, which then found no error in them.
        self.interpreted = 0

    def stop(self) -> None:
        """Make the calls that are running raise `KeyboardInterrupt`."""
        for block in list(self._running.values()):
            block[Control.STOP] = 1

    def __call__(self, job: Job) -> Batch:
        return self._play(job, _zeros(self._code.block_words))

    def final_state(self, job: Job) -> list[int]:
        """The state in which the job's last game stops."""
        block = _zeros(self._code.block_words)
        self._play(job, block)
        return self._memory.unpack(block)

    def _play(self, job: Job, block: "array[int]") -> Batch:
        self._ruleset.player_count(len(job.bots))
        batch, arena, starts = empty_batch(self._ruleset.program), _zeros(ARENA_WORDS), array("q")
        for start in job.starts or [Start(self._store.opening(job.bots))]:
            starts += array("q", [start.over]) + self._memory.pack(start.state)
        stride = len(starts) // len(job.numbers) if job.starts else 0
        totals = _zeros(_CELL_WORDS * len(batch.sums))
        block[Control.RUN_SEED], block[Control.MAX_TURNS] = words_of(job.seed, 1)[0], min(job.max_turns, 2**62)
        block[Control.ARENA], block[Control.KNOBS] = _address(arena), _address(self._knobs)
        self._running[id(block)] = block
        try:
            done = 0
            while done < len(job.numbers):
                records = _zeros(batch.width * (len(job.numbers) - done))
                args = (job.numbers[done], len(job.numbers) - done, _address(starts, done * stride), stride)
                # The thread holds the arrays, since it may outlive this call by a moment.
                call = partial(self._enter, block, args, records, totals, (arena, starts))
                played = on_own_thread(call, 2 * STACK_BYTES + _STACK_PER_WORD * self._code.stack_words)
                if block[Control.STOP]:
                    raise KeyboardInterrupt
                batch.records += records[: batch.width * played]
                done += played
                if done < len(job.numbers):
                    record_game(batch, play_game(self._ruleset.interpreter, job, job.numbers[done]))
                    self.interpreted += 1
                    done += 1
        finally:
            block[Control.STOP] = 1
            del self._running[id(block)]
        for cell in range(len(batch.sums)):
            first = cell * _CELL_WORDS
            batch.sums[cell] += int.from_bytes(totals[first : first + SUM_WORDS], "little", signed=True)
            batch.squares[cell] += int.from_bytes(totals[first + SUM_WORDS : first + _CELL_WORDS], "little")
        return batch

    def _enter(
        self, block: "array[int]", args: tuple[int, ...], records: "array[int]", totals: "array[int]", kept: object
    ) -> int:
        return self._code.entry(_address(block), *args, _address(records), _address(totals))
