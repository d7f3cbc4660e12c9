"""Timing two things against each other."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

MONORULES = (sys.executable, "-m", "rulesdsl")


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
        target = f"{'at most' if self.at_most else 'at least'} {self.target:g}{'' if self.met else ': MISSED'}"
        return f"| {self.measure} | {spread} | {target} | {self.detail} |"


class Pairs(NamedTuple):
    ratios: list[float]
    first: float
    second: float


def alternate(rounds: int, first: Callable[[], float], second: Callable[[], float]) -> Pairs:
    """Measure the two in turn, so that a drift in the machine's speed touches both. Gives the medians too."""
    pairs = [(first(), second()) for _ in range(rounds)]
    return Pairs([a / b for a, b in pairs], *(statistics.median(column) for column in zip(*pairs, strict=True)))


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


class Process(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def run(command: Sequence[str], environment: Mapping[str, str] | None = None) -> Process:
    """The wall time and peak memory of a whole process."""
    start = time.perf_counter()
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **(environment or {})},
    ) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return Process(
        time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output
    )
