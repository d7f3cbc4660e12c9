"""Playing one share of a run, in this process. A thread, a child process and a cluster's worker all do it here."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rulesdsl.engine.batch import Batch, GameFailed, Job, Start, run_interpreted
from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.naming import Naming
from rulesdsl.study.plan import Plan
from rulesdsl.study.position import fresh_start
from rulesdsl.study.tally import Totals, columns_of, pairing_of, tally_of


class Task(NamedTuple):
    """The games of these numbers, under each of these rulesets."""

    rulesets: tuple[int, ...]
    numbers: range


@dataclass(frozen=True)
class Failure:
    """A game that met a run-time error, and the place of its ruleset in the run."""

    ruleset: int
    game: GameFailed


class Outcome(NamedTuple):
    """What became of a task. `fallback` is why it ran on the interpreter, if native code was wanted."""

    result: Totals | Failure
    seconds: float
    fallback: str = ""


class Bench:
    """Some rulesets, ready to play on the engine asked for, or else on the interpreter."""

    def __init__(self, rulesets: Sequence[Compiled], engine: str) -> None:
        self.rulesets = rulesets
        self.fallback = ""
        self._stopped = False
        self._native = []
        if engine == "native":
            from rulesdsl.native.runner import NativeUnavailable, native_runners

            try:
                self._native = native_runners(rulesets)
            except NativeUnavailable as error:
                self.fallback = str(error) or "no reason is known"
        self.engine = "native" if self._native else "python"

    def stop(self) -> None:
        """End the native calls that are running, and start no more."""
        self._stopped = True
        for runner in self._native:
            runner.stop()

    def play(self, plan: Plan, task: Task) -> Outcome:
        began = time.perf_counter()
        batches, failures = [], []
        for ruleset in task.rulesets:
            try:
                batches.append(self._batch(plan, ruleset, task.numbers))
            except GameFailed as failed:
                failures.append(Failure(ruleset, failed))
        if failures:
            return Outcome(min(failures, key=lambda failure: failure.game.number), 0, self.fallback)
        programs = [self.rulesets[ruleset].program for ruleset in task.rulesets]
        columns = [columns_of(*each, plan.players) for each in zip(batches, programs, strict=True)]
        pairings = [pairing_of(columns[0], other) for other in columns[1:]]
        totals = Totals(list(map(tally_of, batches, columns)), pairings, {self.engine})
        return Outcome(totals, time.perf_counter() - began, self.fallback)

    def _run(self, ruleset: int, job: Job) -> Batch:
        if self._stopped:
            raise KeyboardInterrupt
        return self._native[ruleset](job) if self._native else run_interpreted(self.rulesets[ruleset].interpreter, job)

    def _batch(self, plan: Plan, ruleset: int, numbers: range) -> Batch:
        compiled, run = self.rulesets[ruleset], partial(self._run, ruleset)
        bots = plan.seated(compiled)
        if plan.position is None:
            return run(Job(plan.seed, numbers, bots, plan.max_turns))
        naming = Naming(compiled.interpreter, plan.names)
        starts: list[Start] = []
        try:
            for number in numbers:
                starts.append(fresh_start(plan.position, naming, bots, plan.seed, number))
        except GameFailed:
            if starts:  # An earlier game may fail in a later turn, and the first to fail is the one to report.
                run(Job(plan.seed, numbers[: len(starts)], bots, plan.max_turns, starts))
            raise
        return run(Job(plan.seed, numbers, bots, plan.max_turns, starts))
