"""Plays tasks in a child process or on a cluster's worker, which is sent the rulesets' text with each task."""

import pickle
import sys
import threading
from dataclasses import dataclass
from functools import lru_cache

from rulesdsl import loading
from rulesdsl.program.stack import Stack
from rulesdsl.study.plan import Plan
from rulesdsl.study.worker import Needs, Task, TaskResult, Worker

# A worker's threads load and compile the rulesets once between them, and gain nothing from interpreting at once.
_PYTHON = threading.Lock()


@dataclass(frozen=True)
class WorkOrder:
    """All that another process needs to play any task of a run."""

    stacks: tuple[Stack, ...]
    engine: str
    plan: Plan
    needs: Needs


@lru_cache(maxsize=4)
def _worker(stacks: tuple[Stack, ...], engine: str, needs: Needs) -> Worker:
    return Worker([loading.load(stack).compiled for stack in stacks], engine, needs)


def play(order: WorkOrder, task: Task) -> TaskResult:
    with _PYTHON:
        worker = _worker(order.stacks, order.engine, order.needs)
        if worker.engine == "python":
            return worker.play(order.plan, task)
    return worker.play(order.plan, task)


def serve() -> None:
    """Answer a parent's tasks until it closes the pipe."""
    try:
        order = pickle.load(sys.stdin.buffer)
        while True:
            sys.stdout.buffer.write(pickle.dumps(play(order, pickle.load(sys.stdin.buffer))))
            sys.stdout.buffer.flush()
    except (EOFError, BrokenPipeError, KeyboardInterrupt):
        return
