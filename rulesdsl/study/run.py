"""Splitting a run into tasks, and adding up what comes back."""

import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.engine.compiled import Compiled
from rulesdsl.study.bench import Bench, Failure, Task
from rulesdsl.study.crew import Alone, Crew, Threads, Ticket, all_cores
from rulesdsl.study.plan import Plan
from rulesdsl.study.tally import Totals

# A task should dwarf the cost of handing it out, yet leave progress smooth and memory small.
_LOCAL_SECONDS, _CLUSTER_SECONDS = 0.1, 0.5
_FEWEST_GAMES, _MOST_GAMES = 4, 16_384
# States of games that go on from a position are held for a whole task.
_MOST_SLOTS = 500_000
# Fewer interpreted games than this do not repay starting a process.
_GAMES_PER_PROCESS = 10


class Listener:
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
class Means:
    """Where games run. No result depends on it."""

    engine: str = "native"
    jobs: int | None = None
    cluster: str | None = None
    listener: Listener = field(default_factory=Listener)

    def fall_back(self, reason: str) -> None:
        if reason and self.engine == "native":
            self.engine = "python"
            self.listener.tell(f"Native code cannot run here ({reason}), so the slower interpreter plays the games.")


class Timing(NamedTuple):
    compile_seconds: float = 0.0
    play_seconds: float = 0.0


class RunFailed(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.ruleset, self.game = failure.ruleset, failure.game


def play_together(rulesets: Sequence[Compiled], plan: Plan, means: Means) -> tuple[Totals, Timing]:
    """Play every ruleset on the same seeds, each paired with the first."""
    (result,) = play(rulesets, [tuple(range(len(rulesets)))], plan, means)
    return result


def play(
    rulesets: Sequence[Compiled], groups: Sequence[tuple[int, ...]], plan: Plan, means: Means
) -> Generator[tuple[Totals, Timing], None, None]:
    """The totals of each group of rulesets in turn. Raises `RunFailed` or `WorkersLost`.

    Outcomes are read in the order of their games, so the failure that is raised is the first, however many work.
    """
    began = time.perf_counter()
    means.listener.preparing()
    with limits.deep_stack(), closing(_crew(rulesets, len(groups) * len(groups[0]), plan, means)) as crew:
        ready = time.perf_counter()
        compiling = ready - began
        means.listener.played(0)
        dealer = _Dealer(groups, plan, crew, _CLUSTER_SECONDS if means.cluster else _LOCAL_SECONDS)
        totals = None
        for task, ticket in dealer:
            result, seconds, fallback = ticket()
            means.fall_back(fallback)
            if isinstance(result, Failure):
                raise RunFailed(result)
            dealer.learn(task, seconds)
            means.listener.played(len(task.numbers) * len(task.rulesets))
            if totals is None:
                totals = result
            else:
                totals.add(result)
            if task.numbers.stop == plan.games:
                now = time.perf_counter()
                yield totals, Timing(compiling, now - ready)
                totals, compiling, ready = None, 0.0, now


class _Dealer:
    """Keeps a crew supplied with tasks of about the right length, and gives back their tickets in order."""

    def __init__(self, groups: Sequence[tuple[int, ...]], plan: Plan, crew: Crew, seconds: float) -> None:
        self._groups, self._games, self._crew, self._seconds = groups, plan.games, crew, seconds
        self._most = min(_MOST_GAMES, 1 + _MOST_SLOTS // len(plan.position.state)) if plan.position else _MOST_GAMES
        self._size = _FEWEST_GAMES

    def learn(self, task: Task, seconds: float) -> None:
        fitting = len(task.numbers) * self._seconds / max(seconds, 1e-6)
        self._size = int(min(fitting, self._size * 8, self._most)) or 1

    def _tasks(self) -> Iterator[Task]:
        for later, group in zip(reversed(range(len(self._groups))), self._groups, strict=True):
            start = 0
            while start < self._games:
                # Tasks shrink toward the end, so that the workers finish together.
                fair = (later * self._games + self._games - start) // (2 * self._crew.size)
                stop = min(self._games, start + min(self._size, max(fair, self._size // 16, _FEWEST_GAMES)))
                yield Task(group, range(start, stop))
                start = stop

    def __iter__(self) -> Iterator[tuple[Task, Ticket]]:
        out: deque[tuple[Task, Ticket]] = deque()
        for task in self._tasks():
            out.append((task, self._crew.submit(task)))
            while len(out) >= 3 * self._crew.size:
                yield out.popleft()
        yield from out


def _crew(rulesets: Sequence[Compiled], runs: int, plan: Plan, means: Means) -> Crew:
    stacks = tuple(compiled.stack for compiled in rulesets)
    if means.cluster is not None:
        from rulesdsl.study.cluster import Cluster
        from rulesdsl.study.remote import Order

        return Cluster(means.cluster, Order(stacks, means.engine, plan), means.listener.tell)
    bench = Bench(rulesets, means.engine)
    means.fall_back(bench.fallback)
    jobs, games = means.jobs or all_cores(), runs * plan.games
    # Finishing a position's open turn is interpreted, and is about a hundredth of a game.
    interpreted = games if bench.engine == "python" else games // 100 if plan.position else 0
    if (processes := min(jobs, 2 * all_cores(), interpreted // _GAMES_PER_PROCESS)) > 1:
        from rulesdsl.study.processes import Processes
        from rulesdsl.study.remote import Order

        return Processes(Order(stacks, bench.engine, plan), processes)
    return Alone(bench, plan) if bench.engine == "python" else Threads(bench, plan, jobs)
