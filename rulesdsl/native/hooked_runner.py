"""Plays batches of games in machine code with hooks: from any position, after any moves, and with random ones."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.engine.batch import Batch, Job, Start, empty_batch, play_game, record_game
from rulesdsl.engine.compiled import Compiled
from rulesdsl.native.compiler import Compile, MachineCode, compile_here, compile_programs
from rulesdsl.native.launcher import Launcher, address, zeros
from rulesdsl.native.memory import MOST_TURNS, Hook
from rulesdsl.native.tape import CERTAIN, MoveNote, NoteWord, TapeEntry, TapeFormat, entry
from rulesdsl.program.model import Program

_END = entry(TapeEntry.END)


class Trial(NamedTuple):
    """One game: a packed start, the number that seeds it, and a tape for its first turn."""

    start: bytes
    number: int
    tape: bytes = b""


class RandomMoves(NamedTuple):
    """For each action, the chance that a decision which offers it is answered with a sample of it.

    The chances fall by a third with each such move in a turn. Numbers are often drawn at or beside the `favourites`.
    Where none of the `tries` is legal, the bot answers.
    """

    chances: Sequence[float]
    favourites: Sequence[int] = ()
    tries: int = 5


@dataclass
class Outcomes:
    """What a run of trials gave. A trial that `failed` has a record of zeros, as has one after the last `played`.

    `ranks` has `limits.PLAYERS` numbers for each trial, which are set if it was stopped by the cap on turns.
    """

    batch: Batch
    played: int
    notes: list[list[MoveNote]] = field(default_factory=list)
    failed: list[int] = field(default_factory=list)
    finals: list[bytes] = field(default_factory=list)
    ranks: Sequence[int] = ()


class HookedRunner(Launcher):
    """Runs trials. It reports the games that it gives up, and leaves it to the caller to explain them."""

    def __init__(self, program: Program, code: MachineCode) -> None:
        super().__init__(program, code)
        self.program = program
        self.format = TapeFormat(program)

    @classmethod
    def of_program(cls, optimised: Program, compile: Compile = compile_here) -> "HookedRunner":
        return cls(optimised, *compile_programs([optimised], "hooked", compile))

    def pack(self, state: Sequence[int], over: bool = False) -> bytes:
        return self.packed(Start(state, over)).tobytes()

    def unpack(self, start: bytes) -> Start:
        words = array("q", start)
        return Start(self.memory.unpack(zeros(self.memory.start) + words[1:]), bool(words[0]))

    def run(
        self,
        seed: int,
        trials: Sequence[Trial],
        *,
        turns: int = MOST_TURNS,
        max_turns: int = MOST_TURNS,
        random: RandomMoves | None = None,
        reshuffle: bool = False,
        redeal: bool = False,
        notes: int = 0,
        skipped_notes: int = 0,
        finals: bool = False,
        ranks: bool = False,
        stop_at_failure: bool = False,
        interpret: Callable[[Batch, int], None] | None = None,
    ) -> Outcomes:
        """Play each trial for `turns` turns from its start, and not past the turn numbered `max_turns`.

        `reshuffle` shuffles the unseen cards first, and `redeal` ignores the recorded chance that deals a secret.
        Up to `notes` notes are kept of each, after the first `skipped_notes`. `interpret` adds the record of the
        failed trial at a position.
        """
        count, width, block = len(trials), self.format.note_words, self.block(seed)
        final_words, note_words = 1 + self.memory.end - self.memory.start, 1 + notes * width
        favourites = [min(max(each, limits.LEAST), limits.MOST) for each in random.favourites] if random else []
        arrays = {Hook.MOVE: zeros(width), Hook.FAVOURITES: array("q", [len(favourites), *favourites])}
        if random:
            arrays[Hook.CHANCES] = self._chances(random)
        for hook, words in (
            (Hook.NOTES, bool(notes) * note_words),
            (Hook.FINALS, finals * final_words),
            (Hook.RANKS, ranks * limits.PLAYERS),
        ):
            if words:
                arrays[hook] = zeros(words * count)
        if skipped_notes:
            arrays[Hook.NOTES][::note_words] = array("q", (-skipped_notes,)) * count
        for hook, pointed_to in arrays.items():
            block[hook] = address(pointed_to)
        block[Hook.TURNS], block[Hook.LAST_TURN] = min(turns, MOST_TURNS), min(max_turns, MOST_TURNS)
        block[Hook.RESHUFFLE], block[Hook.REDEAL], block[Hook.MOST_NOTES] = reshuffle, redeal, notes
        block[Hook.TRIES] = max(1, random.tries) if random else 0
        out, tested = Outcomes(empty_batch(self.program), count, ranks=arrays.get(Hook.RANKS, ())), {}

        def gave_up(position: int) -> bool:
            out.failed.append(position)
            if notes and arrays[Hook.MOVE][NoteWord.DRAWN] >= 0:
                tested[position] = self.format.note(arrays[Hook.MOVE])
            if interpret:
                interpret(out.batch, position)
            else:
                out.batch.records += zeros(out.batch.width)
            out.played = position + 1 if stop_at_failure else count
            return not stop_at_failure

        entries, data = self._entries(trials, final_words)
        self.play(block, range(count), entries, 3, out.batch, gave_up, (arrays, data))
        out.batch.records += zeros(out.batch.width * (count - out.played))
        if finals:
            packed, size = arrays[Hook.FINALS].tobytes(), 8 * final_words
            out.finals = [packed[first : first + size] for first in range(0, len(packed), size)]
        if notes:
            noted, note = arrays[Hook.NOTES], self.format.note
            out.notes = [
                [note(noted, first + 1 + each * width) for each in range(min(notes, noted[first]))]
                for first in range(0, len(noted), note_words)
            ]
            for position, last in tested.items():
                out.notes[position].append(last)
        return out

    def random_moves(
        self,
        seed: int,
        trial: Trial,
        *,
        turns: int = MOST_TURNS,
        max_turns: int = MOST_TURNS,
        random: RandomMoves | None,
    ) -> list[MoveNote]:
        """Play one trial again for its random moves. If testing a sample made it fail, that sample is the last."""
        room = 1024
        while True:
            (notes,) = self.run(seed, [trial], turns=turns, max_turns=max_turns, random=random, notes=room).notes
            if len(notes) < room:
                return notes
            room *= 8

    def _chances(self, random: RandomMoves) -> "array[int]":
        if len(random.chances) != len(self.program.actions):
            raise ValueError("each action needs a chance")
        return array("q", [max(each > 0, round(min(each, 1) * CERTAIN)) for each in random.chances])

    @staticmethod
    def _entries(trials: Sequence[Trial], start_words: int) -> tuple["array[int]", object]:
        """The three words of each trial, and the arrays that they point into."""
        starts = {start: array("q", start) for start in {trial.start for trial in trials}}
        tapes = {tape: array("q", tape + _END) for tape in {trial.tape for trial in trials}}
        if any(len(words) != start_words for words in starts.values()):
            raise ValueError("a start was packed for another program")
        start_at, tape_at = ({key: address(words) for key, words in each.items()} for each in (starts, tapes))
        entries = [word for start, number, tape in trials for word in (start_at[start], number, tape_at[tape])]
        return array("q", entries), (starts, tapes)


class ResumingRunner(HookedRunner):
    """Call it with a job that has a position. A game that it gives up goes to the interpreter."""

    def __init__(self, ruleset: Compiled, code: MachineCode) -> None:
        super().__init__(ruleset.program, code)
        self._ruleset = ruleset
        # How many games native code has handed to the interpreter, which then found no error in them.
        self.interpreted = 0

    def __call__(self, job: Job) -> Batch:
        assert job.position, "a job that begins with the setup needs no hooks"
        start, tape = self.pack(job.position.with_bots(job.bots).state), self.format.inputs(job.position.inputs)

        def interpret(batch: Batch, position: int) -> None:
            record_game(batch, play_game(self._ruleset.interpreter, job, job.numbers[position]))
            self.interpreted += 1

        trials = [Trial(start, number, tape) for number in job.numbers]
        return self.run(job.seed, trials, max_turns=job.max_turns, reshuffle=True, interpret=interpret).batch
