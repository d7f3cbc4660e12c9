"""Plays one task of a run in this process. A thread, a child process and a cluster's worker all do it here."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from rulesdsl.engine.batch import DEFAULT_EFFORT, Batch, GameFailed, Job, run_interpreted
from rulesdsl.engine.compiled import Compiled
from rulesdsl.study.counters import with_counters
from rulesdsl.study.plan import Plan, carried_over
from rulesdsl.study.tally import Totals, columns_of, pairing_of, tally_of

if TYPE_CHECKING:
    from rulesdsl.native.hooked_runner import ResumingRunner
    from rulesdsl.native.runner import NativeRunner
    from rulesdsl.search.runners import SearchingRunner

    _NativeRunner = NativeRunner | ResumingRunner | SearchingRunner


class Needs(NamedTuple):
    """What a run's code must do: count actions, count milestones and returns, look ahead, start from a position."""

    actions: bool
    balance: bool
    searching: bool
    resuming: bool


class Task(NamedTuple):
    """The games of these numbers between these bots, under each of these rulesets."""

    rulesets: tuple[int, ...]
    bots: tuple[str, ...]
    numbers: range


@dataclass(frozen=True)
class FailedGame:
    """A game that met a run-time error, the place of its ruleset in the run, and its bots.

    `in_report` is whether only the `report` section fails, so that `play` would not show it.
    """

    ruleset: int
    bots: tuple[str, ...]
    game: GameFailed
    in_report: bool


class TaskResult(NamedTuple):
    """What became of a task. `fallback` is why it ran without native code, if that was wanted."""

    result: Totals | FailedGame
    seconds: float
    fallback: str = ""


def _native_runners(rulesets: Sequence[Compiled], needs: Needs) -> Sequence["_NativeRunner"]:
    """A plain run starts sooner without importing the search."""
    if needs.searching or needs.resuming:
        from rulesdsl.search.runners import runners

        return runners(rulesets, needs.searching, needs.resuming)
    from rulesdsl.native.runner import native_runners

    return native_runners(rulesets)


class Worker:
    """Some rulesets, ready to play on the engine asked for, or else on the interpreter."""

    def __init__(self, rulesets: Sequence[Compiled], engine: str, needs: Needs) -> None:
        self.rulesets = rulesets
        self._counted = [with_counters(each, needs.actions, needs.balance) for each in rulesets]
        self.fallback = ""
        self._stopped = False
        self._native: Sequence[_NativeRunner] = []
        # Looking ahead needs native code whatever the engine, so that one seed has one result.
        if engine == "native" or needs.searching:
            from rulesdsl.native.llvm import NativeUnavailable

            try:
                self._native = _native_runners(self._counted, needs)
            except NativeUnavailable as error:
                self.fallback = str(error) or "no reason is known"
        self.engine = engine if self._native else "python"

    def stop(self) -> None:
        """End the native calls that are running, and start no more."""
        self._stopped = True
        for runner in self._native:
            runner.stop()

    def play(self, plan: Plan, task: Task) -> TaskResult:
        began, plan = time.perf_counter(), replace(plan, bots=task.bots)
        batches, failures = [], []
        for ruleset in task.rulesets:
            try:
                batches.append(self._batch(plan, ruleset, task.numbers))
            except GameFailed as failed:
                failures.append(FailedGame(ruleset, task.bots, failed, self._is_sound(plan, ruleset, failed.number)))
        if failures:
            return TaskResult(min(failures, key=lambda failure: failure.game.number), 0, self.fallback)
        programs = [self.rulesets[ruleset].program for ruleset in task.rulesets]
        columns = [columns_of(*each, plan.players) for each in zip(batches, programs, strict=True)]
        pairings = [pairing_of(columns[0], other) for other in columns[1:]]
        totals = Totals(list(map(tally_of, batches, columns)), pairings, {self.engine})
        return TaskResult(totals, time.perf_counter() - began, self.fallback)

    def _is_sound(self, plan: Plan, ruleset: int, number: int) -> bool:
        """Whether a game plays through without the counters. One that searches or resumes is not tried again."""
        compiled = self.rulesets[ruleset]
        if plan.effort or plan.position or compiled is self._counted[ruleset]:
            return False
        job = Job(plan.seed, range(number, number + 1), compiled.bots(plan.bots, plan.players), plan.max_turns)
        try:
            run_interpreted(compiled.interpreter, job)
        except GameFailed:
            return False
        return True

    def _batch(self, plan: Plan, ruleset: int, numbers: range) -> Batch:
        if self._stopped:
            raise KeyboardInterrupt
        compiled, seated = self._counted[ruleset], plan.seated(self.rulesets[ruleset])
        job = Job(
            plan.seed,
            numbers,
            tuple(bot.row for bot in seated),
            plan.max_turns,
            position=plan.position and carried_over(plan.position, self.rulesets[ruleset].program, compiled.program),
            searching=frozenset(player for player, bot in enumerate(seated) if bot.searches),
            effort=plan.effort or DEFAULT_EFFORT,
        )
        return self._native[ruleset](job) if self._native else run_interpreted(compiled.interpreter, job)
