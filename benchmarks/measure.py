"""Timing two things against each other."""

import gc
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

MONORULES = (sys.executable, "-m", "rulesdsl")
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Row(NamedTuple):
    """One line of the results. The target is a least value, or with `at_most` a greatest."""

    measure: str
    ratios: Sequence[float]
    target: float
    at_most: bool
    detail: str

    @property
    def median(self) -> float:
        return statistics.median(self.ratios)

    @property
    def met(self) -> bool:
        return self.median <= self.target if self.at_most else self.median >= self.target

    def __str__(self) -> str:
        spread = f"{self.median:.3g} ({min(self.ratios):.3g} to {max(self.ratios):.3g})"
        spread = spread if len(self.ratios) > 1 else f"{self.median:g}"
        target = f"{'at most' if self.at_most else 'at least'} {self.target:g}{'' if self.met else ': MISSED'}"
        return f"| {self.measure} | {spread} | {target} | {self.detail} |"


class Pairs(NamedTuple):
    """The ratio of each pair of measurements, and the median of each side."""

    ratios: list[float]
    first: float
    second: float


def alternate(rounds: int, first: Callable[[], float], second: Callable[[], float]) -> Pairs:
    """Measure the two in turn, so that a drift in the machine's speed touches both. Gives the medians too."""
    pairs = [(first(), second()) for _ in range(rounds)]
    return Pairs([a / b for a, b in pairs], *(statistics.median(column) for column in zip(*pairs, strict=True)))


def cpu_seconds(work: Callable[[], object]) -> float:
    # Otherwise the work would pay for clearing away whatever ran before it.
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


class Process(NamedTuple):
    """How long a process took, and what it printed."""

    seconds: float
    output: bytes


def run(command: Sequence[str], environment: Mapping[str, str] | None = None) -> Process:
    """The wall time of a whole process."""
    start, variables = time.perf_counter(), {**os.environ, **(environment or {})}
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True, env=variables)
    return Process(time.perf_counter() - start, done.stdout)


def peak_megabytes(command: Sequence[str]) -> float:
    """Measured from a small process in between, since a child's peak starts at its parent's size."""
    peak = int(run((sys.executable, "-c", _PEAK, *command)).output)
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
