"""The interface of what runs a run's tasks, and the two executors that need no other process."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Protocol

from rulesdsl.study.plan import Plan
from rulesdsl.study.worker import Task, TaskResult, Worker

# Waits for a task's outcome.
Future = Callable[[], TaskResult]


class WorkersLost(RuntimeError):
    """The processes or the cluster that should play the games cannot be reached."""


class Executor(Protocol):
    """Runs tasks, here or elsewhere."""

    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: Task) -> Future: ...

    def close(self) -> None:
        """Drop whatever is not done, at once."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class InThread:
    """Interprets in the caller's own thread, where Ctrl-C reaches it."""

    size = 1

    def __init__(self, worker: Worker, plan: Plan) -> None:
        self._play = partial(worker.play, plan)

    def submit(self, task: Task) -> Future:
        return partial(self._play, task)

    def close(self) -> None:
        pass


class Threads:
    """Runs native code, which lets go of the interpreter's lock. The caller's thread stays free to hear Ctrl-C."""

    def __init__(self, worker: Worker, plan: Plan, size: int) -> None:
        self._worker, self._plan, self.size = worker, plan, size
        self._pool = ThreadPoolExecutor(size)

    def submit(self, task: Task) -> Future:
        return self._pool.submit(self._worker.play, self._plan, task).result

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._worker.stop()
