"""Estimates with confidence intervals, from exact integer sums."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

# The chance that an interval misses the true value.
RISK = 0.05


class Estimate(NamedTuple):
    """A figure and its 95% interval. What the games cannot tell is None."""

    estimate: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval lies on that side of zero, else 0."""
        return (self.low is not None and self.low > 0) - (self.high is not None and self.high < 0)

    def is_apart_from(self, other: "Estimate") -> bool:
        """Whether both have an interval, and the two do not meet."""
        if self.low is None or self.high is None or other.low is None or other.high is None:
            return False
        return self.high < other.low or other.high < self.low

    def scaled(self, factor: float, shift: float = 0) -> "Estimate":
        return Estimate(*(None if value is None else value * factor + shift for value in self))

    def within(self, least: float, most: float) -> "Estimate":
        """For a figure that is known to lie between these bounds."""
        if self.estimate is None:
            return self
        low = least if self.low is None else max(self.low, least)
        return Estimate(self.estimate, low, most if self.high is None else min(self.high, most))


class Sums(NamedTuple):
    """A sample: its size, its sum and its sum of squares."""

    size: int
    total: int
    squares: int

    @property
    def scatter(self) -> int:
        """The sum of squared deviations from the mean, times the size."""
        return self.size * self.squares - self.total**2


class Overlap(NamedTuple):
    """Over the games that are in both of two samples: how many, each side's sum, and the sum of products."""

    size: int
    first: int
    second: int
    products: int


def _boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(60):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def normal_quantile(risk: float) -> float:
    """The distance from zero that a normal variable exceeds, on either side, with this chance."""
    return -NormalDist().inv_cdf(risk / 2)


@cache
def student_quantile(risk: float, freedom: int) -> float:
    """The same for Student's t."""
    if freedom > 100:
        z = normal_quantile(risk)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    angle = _boundary(lambda angle: _student_within(angle, freedom) <= 1 - risk, 0, math.pi / 2)
    return math.sqrt(freedom) * math.tan(angle)


def _student_within(angle: float, freedom: int) -> float:
    """The chance that |t| < sqrt(freedom) * tan(angle), by the finite series in powers of the cosine."""
    odd = freedom % 2
    term, series = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * series) * 2 / math.pi if odd else math.sin(angle) * series


def share(hits: int, trials: int) -> Estimate:
    """A proportion with Wilson's interval, which stays honest at and near 0 and 1."""
    if not trials:
        return Estimate()
    z = normal_quantile(RISK)
    middle = (hits + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z)
    return Estimate(hits / trials, middle - half if hits else 0.0, middle + half if hits < trials else 1.0)


def mean(sample: Sums) -> Estimate:
    """A mean with Student's interval."""
    if sample.size < 2:
        return Estimate(float(sample.total) if sample.size else None)
    centre = sample.total / sample.size
    half = student_quantile(RISK, sample.size - 1) * math.sqrt(sample.scatter / (sample.size**2 * (sample.size - 1)))
    return Estimate(centre, centre - half, centre + half)


def ratio(top: Sums, bottom: Sums, both: Sums) -> Estimate:
    """One total over another, by the delta method. `both` is the sample of each game's two figures added together."""
    if not bottom.total:
        return Estimate()
    centre = top.total / bottom.total
    if top.size < 2:
        return Estimate(centre)
    products = (both.squares - top.squares - bottom.squares) // 2
    spread = bottom.total**2 * top.squares - 2 * top.total * bottom.total * products + top.total**2 * bottom.squares
    half = student_quantile(RISK, top.size - 1) * math.sqrt(spread * top.size / (bottom.total**4 * (top.size - 1)))
    return Estimate(centre, centre - half, centre + half)


def median(counts: Mapping[int, int]) -> Estimate:
    """The median of values counted by value, between the order statistics that hold it 95 times in 100."""
    size = sum(counts.values())
    if not size:
        return Estimate()
    twice = _ranked(counts, (size + 1) // 2) + _ranked(counts, size // 2 + 1)
    centre = twice / 2 if twice % 2 else twice // 2
    rank = math.floor((size + 1 - normal_quantile(RISK) * math.sqrt(size)) / 2)
    return Estimate(centre, _ranked(counts, rank), _ranked(counts, size + 1 - rank)) if rank > 0 else Estimate(centre)


def _ranked(counts: Mapping[int, int], rank: int) -> int:
    for value in sorted(counts):
        rank -= counts[value]
        if rank <= 0:
            return value
    raise IndexError(rank)


def share_difference(gained: int, lost: int, pairs: int, risk: float = RISK) -> Estimate:
    """The change in a proportion over pairs, from those that differ, with Tango's score interval."""
    z, centre = normal_quantile(risk), (gained - lost) / pairs

    def plausible(change: float) -> bool:
        slope = (2 * pairs - gained + lost) * change - gained - lost
        losing = (math.sqrt(max(0, slope**2 + 8 * pairs * lost * change * (1 - change))) - slope) / (4 * pairs)
        return (gained - lost - pairs * change) ** 2 <= z * z * pairs * (2 * losing + change * (1 - change))

    return Estimate(centre, _boundary(plausible, centre, -1), _boundary(plausible, centre, 1))


def mean_difference(first: Sums, second: Sums, both: Overlap, risk: float = RISK, step: int = 0) -> Estimate:
    """The second mean less the first, for samples that share some or all of their games.

    With all games shared this is the paired t interval. For a figure that is a count of wins, `step` is what one win
    adds: it widens the interval as Wilson's does, so that a few games that happen to agree do not look certain.
    """
    m, n = first.size, second.size
    if not (m and n):
        return Estimate()
    centre, least = (second.total * m - first.total * n) / (m * n), min(m, n)
    if least < 2:
        return Estimate(centre)
    together = (
        m * n * both.products
        - m * second.total * both.first
        - n * first.total * both.second
        + first.total * second.total * both.size
    )
    spread = n**3 * first.scatter + m**3 * second.scatter - 2 * m * n * together
    variance = spread * least / ((m * n) ** 3 * (least - 1))
    variance += (step * normal_quantile(risk) / 2) ** 2 * (1 / m**2 + 1 / n**2)
    half = student_quantile(risk, least - 1) * math.sqrt(variance)
    return Estimate(centre, centre - half, centre + half)
