"""The far side of a run: a child process or a cluster's worker, which is sent the rulesets' text with each task."""

import pickle
import sys
import threading
from dataclasses import dataclass
from functools import lru_cache

from rulesdsl import loading
from rulesdsl.program.stack import Stack
from rulesdsl.study.bench import Bench, Outcome, Task
from rulesdsl.study.plan import Plan

# Loading and interpreting change the recursion limit, which all threads share, and gain nothing from threads.
_PYTHON = threading.Lock()


@dataclass(frozen=True)
class Order:
    """All that another process needs to play any task of a run."""

    stacks: tuple[Stack, ...]
    engine: str
    plan: Plan


@lru_cache(maxsize=4)
def _bench(stacks: tuple[Stack, ...], engine: str) -> Bench:
    return Bench([loading.load(stack).compiled for stack in stacks], engine)


def play(order: Order, task: Task) -> Outcome:
    with _PYTHON:
        bench = _bench(order.stacks, order.engine)
        if bench.engine == "python" or order.plan.position:
            return bench.play(order.plan, task)
    return bench.play(order.plan, task)


def serve() -> None:
    """Answer a parent's tasks until it closes the pipe."""
    try:
        order = pickle.load(sys.stdin.buffer)
        while True:
            sys.stdout.buffer.write(pickle.dumps(play(order, pickle.load(sys.stdin.buffer))))
            sys.stdout.buffer.flush()
    except (EOFError, BrokenPipeError, KeyboardInterrupt):
        return
