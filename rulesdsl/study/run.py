"""Splits a run into tasks, and adds up what comes back."""

import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import Note, RulesetError
from rulesdsl.engine.compiled import Compiled
from rulesdsl.study.executors import Executor, Future, InThread, Threads, all_cores
from rulesdsl.study.plan import Plan
from rulesdsl.study.tally import Totals
from rulesdsl.study.worker import FailedGame, Needs, Task, Worker

# A task should dwarf the cost of handing it out, yet leave progress smooth and memory small.
_LOCAL_SECONDS, _CLUSTER_SECONDS = 0.1, 0.5
_FEWEST_GAMES, _MOST_GAMES = 4, 16_384
# Fewer interpreted games than this do not repay starting a process.
_GAMES_PER_PROCESS = 10


class RunListener:
    """Hears how a run is getting on."""

    def preparing(self) -> None:
        """The rulesets are being compiled."""

    def played(self, games: int) -> None:
        """So many more games are done."""

    def skipped(self, games: int) -> None:
        """So many games need not be played."""

    def tell(self, message: str) -> None:
        """Something that the user should know."""


@dataclass
class RunOptions:
    """Where games run. No result depends on it, as long as a searching bot has native code to look ahead with."""

    engine: str = "native"
    jobs: int | None = None
    cluster: str | None = None
    listener: RunListener = field(default_factory=RunListener)
    fell_back: bool = False

    def fall_back(self, reason: str, plan: Plan) -> None:
        if reason and not self.fell_back:
            self.engine, self.fell_back = "python", True
            search = " A searching bot plays as the bot beneath it." * bool(plan.effort)
            self.listener.tell(
                f"Native code cannot run here ({reason}), so the slower interpreter plays the games.{search}"
            )


class Timing(NamedTuple):
    """Wall-clock time."""

    compile_seconds: float = 0.0
    play_seconds: float = 0.0


class Group(NamedTuple):
    """Rulesets, by their places in the run, that play the same seeds with these bots. Each is paired with the first."""

    rulesets: tuple[int, ...]
    bots: tuple[str, ...]


class RunFailed(Exception):
    """A run stopped at its first game with a run-time error."""

    def __init__(self, failure: FailedGame) -> None:
        super().__init__(failure)
        self.ruleset, self.bots, self.game = failure.ruleset, failure.bots, failure.game
        self._in_report = failure.in_report

    def explained(self, plan: Plan, repeat: str) -> RulesetError:
        """The game's error, with which game it was and the way to `repeat` it, if there is one."""
        notes = [f"in game {self.game.number + 1:,} of the run with seed {plan.seed}"]
        if self._in_report:
            notes.append("this is read for the `report` section, so only simulations meet the error")
        elif repeat:
            notes.append(f"to repeat this game: {repeat}")
        found = self.game.diagnostic
        return RulesetError(replace(found, notes=(*found.notes, *map(Note, notes))))


def play(
    rulesets: Sequence[Compiled], groups: Sequence[Group], plan: Plan, options: RunOptions
) -> Generator[tuple[Totals, Timing], None, None]:
    """The totals of each group in turn. Raises `RunFailed` or `WorkersLost`.

    Results are read in the order of their games, so the failure that is raised is the first, however many work.
    """
    began = time.perf_counter()
    options.listener.preparing()
    with limits.deep_stack(), closing(_executor(rulesets, groups, plan, options)) as executor:
        ready = time.perf_counter()
        compiling = ready - began
        options.listener.played(0)
        scheduler = _Scheduler(groups, plan, executor, _CLUSTER_SECONDS if options.cluster else _LOCAL_SECONDS)
        totals = None
        for task, future in scheduler:
            result, seconds, fallback = future()
            options.fall_back(fallback, plan)
            if isinstance(result, FailedGame):
                raise RunFailed(result)
            scheduler.learn(task, seconds)
            options.listener.played(len(task.numbers) * len(task.rulesets))
            if totals is None:
                totals = result
            else:
                totals.add(result)
            if task.numbers.stop == plan.games:
                now = time.perf_counter()
                yield totals, Timing(compiling, now - ready)
                totals, compiling, ready = None, 0.0, now


class _Scheduler:
    """Keeps an executor supplied with tasks of about the right length, and gives back their futures in order."""

    def __init__(self, groups: Sequence[Group], plan: Plan, executor: Executor, seconds: float) -> None:
        self._groups, self._games, self._executor, self._seconds = groups, plan.games, executor, seconds
        self._fewest = 1 if plan.effort else _FEWEST_GAMES
        # How many games make a task, which some bots take far longer over than others.
        self._sizes = {group.bots: self._fewest for group in groups}

    def learn(self, task: Task, seconds: float) -> None:
        # Each ruleset of a task has its own cost of starting, which would otherwise crowd the games out.
        fitting = len(task.numbers) * len(task.rulesets) * self._seconds / max(seconds, 1e-6)
        self._sizes[task.bots] = int(min(fitting, self._sizes[task.bots] * 8, _MOST_GAMES)) or 1

    def _tasks(self) -> Iterator[Task]:
        for later, group in zip(reversed(range(len(self._groups))), self._groups, strict=True):
            start = 0
            while start < self._games:
                # Tasks shrink toward the end, so that the workers finish together.
                fair = (later * self._games + self._games - start) // (2 * self._executor.size)
                size = self._sizes[group.bots]
                stop = min(self._games, start + min(size, max(fair, size // 16, self._fewest)))
                yield Task(*group, range(start, stop))
                start = stop

    def __iter__(self) -> Iterator[tuple[Task, Future]]:
        out: deque[tuple[Task, Future]] = deque()
        for task in self._tasks():
            out.append((task, self._executor.submit(task)))
            while len(out) >= 3 * self._executor.size:
                yield out.popleft()
        yield from out


def _executor(rulesets: Sequence[Compiled], groups: Sequence[Group], plan: Plan, options: RunOptions) -> Executor:
    stacks, together = tuple(compiled.stack for compiled in rulesets), len(groups[0].rulesets)
    needs = Needs(actions=together > 1, balance=plan.balance, searching=bool(plan.effort), resuming=bool(plan.position))
    if options.cluster is not None:
        from rulesdsl.study.cluster import Cluster
        from rulesdsl.study.remote import WorkOrder

        return Cluster(options.cluster, WorkOrder(stacks, options.engine, plan, needs), options.listener.tell)
    worker = Worker(rulesets, options.engine, needs)
    options.fall_back(worker.fallback, plan)
    jobs, games = options.jobs or all_cores(), len(groups) * together * plan.games
    # The interpreter holds Python's lock all the time, and a search for half of it.
    needs = needs._replace(searching=needs.searching and not worker.fallback)
    holds_lock = worker.engine == "python" or needs.searching
    if (
        holds_lock
        and (processes := min(jobs, 2 * all_cores(), games if needs.searching else games // _GAMES_PER_PROCESS)) > 1
    ):
        from rulesdsl.study.processes import Processes
        from rulesdsl.study.remote import WorkOrder

        return Processes(WorkOrder(stacks, worker.engine, plan, needs), processes)
    return InThread(worker, plan) if worker.engine == "python" else Threads(worker, plan, jobs)
