"""Who plays the tasks of a run, and the two crews that need no other process."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Protocol

from rulesdsl.study.bench import Bench, Outcome, Task
from rulesdsl.study.plan import Plan

# Waits for a task's outcome.
Ticket = Callable[[], Outcome]


class WorkersLost(RuntimeError):
    """The processes or the cluster that should play the games cannot be reached."""


class Crew(Protocol):
    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: Task) -> Ticket: ...

    def close(self) -> None:
        """Drop whatever is not done, at once."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Alone:
    """Interprets in the caller's own thread, where Ctrl-C reaches it."""

    size = 1

    def __init__(self, bench: Bench, plan: Plan) -> None:
        self._play = partial(bench.play, plan)

    def submit(self, task: Task) -> Ticket:
        return partial(self._play, task)

    def close(self) -> None:
        pass


class Threads:
    """For native code, which lets go of the interpreter's lock. The caller's thread stays free to hear Ctrl-C."""

    def __init__(self, bench: Bench, plan: Plan, size: int) -> None:
        self._bench, self._plan, self.size = bench, plan, size
        self._pool = ThreadPoolExecutor(size)

    def submit(self, task: Task) -> Ticket:
        return self._pool.submit(self._bench.play, self._plan, task).result

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._bench.stop()
