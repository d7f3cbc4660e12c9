"""Plays batches of games in machine code, with the results that the interpreter would give."""

from array import array
from collections.abc import Sequence

from rulesdsl.engine.batch import Batch, Job, Start, empty_batch, play_game, record_game
from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.store import StateStore
from rulesdsl.native.compiler import MachineCode, compile_all
from rulesdsl.native.launcher import Launcher
from rulesdsl.native.llvm import NativeUnavailable
from rulesdsl.native.memory import MOST_TURNS, Control

__all__ = ["NativeRunner", "NativeUnavailable", "native_runners"]


def native_runners(rulesets: Sequence[Compiled]) -> list["NativeRunner"]:
    """A runner for each ruleset. Those that differ only in constants share one compile."""
    return [NativeRunner(ruleset, code) for ruleset, code in zip(rulesets, compile_all(rulesets), strict=True)]


class NativeRunner(Launcher):
    """Call it with a job whose games start between two turns. A game that it gives up goes to the interpreter."""

    def __init__(self, ruleset: Compiled, code: MachineCode) -> None:
        super().__init__(ruleset.program, code)
        self._ruleset = ruleset
        self._store = StateStore(ruleset.program)
        # How many games native code has handed to the interpreter, which then found no error in them.
        self.interpreted = 0

    def __call__(self, job: Job) -> Batch:
        return self._play(job, self.block(job.seed))

    def final_state(self, job: Job) -> list[int]:
        """The state in which the job's last game stops."""
        self._play(job, block := self.block(job.seed))
        return self.memory.unpack(block)

    def _play(self, job: Job, block: "array[int]") -> Batch:
        self._ruleset.player_count(len(job.bots))
        batch, starts = empty_batch(self._ruleset.program), array("q")
        for start in job.starts or [Start(self._store.opening(job.bots))]:
            starts += self.packed(start)

        def interpret(number: int) -> bool:
            record_game(batch, play_game(self._ruleset.interpreter, job, number))
            self.interpreted += 1
            return True

        block[Control.MAX_TURNS] = min(job.max_turns, MOST_TURNS)
        self.play(block, job.numbers, starts, len(starts) // len(job.numbers) if job.starts else 0, batch, interpret)
        return batch
