import math
import random
import statistics
from collections import Counter

import pytest
from pytest import approx

from rulesdsl.study import intervals
from rulesdsl.study.intervals import Overlap, Sums


def sums(values):
    return Sums(len(values), sum(values), sum(value * value for value in values))


@pytest.mark.parametrize(
    ("freedom", "expected"),
    [(1, 12.706), (2, 4.303), (3, 3.182), (10, 2.228), (100, 1.984), (120, 1.980), (10**9, 1.96)],
)
def test_student_quantiles_are_those_of_the_printed_table(freedom, expected):
    assert intervals.student_quantile(0.05, freedom) == approx(expected, abs=6e-4)


def test_a_share_at_either_end_is_not_certain():
    edge = 1.96**2 / (20 + 1.96**2)
    assert intervals.share(0, 20) == approx((0, 0, edge), abs=1e-5)
    assert intervals.share(20, 20) == approx((1, 1 - edge, 1), abs=1e-5)
    assert intervals.share_difference(0, 0, 20) == approx((0, -edge, edge), abs=1e-5)


@pytest.mark.parametrize(("trials", "chance"), [(30, 0.5), (30, 0.97), (500, 0.01), (1000, 0.995)])
def test_exact_coverage_of_a_share(trials, chance):
    held = 0
    for hits in range(trials + 1):
        _, low, high = intervals.share(hits, trials)
        held += (low <= chance <= high) * math.comb(trials, hits) * chance**hits * (1 - chance) ** (trials - hits)
    assert 0.93 < held < 0.98


@pytest.mark.parametrize(("gain", "loss"), [(0.1, 0.3), (0.0, 0.04), (0.02, 0.02), (0.9, 0.0)])
def test_exact_coverage_of_a_paired_share(gain, loss):
    pairs, held = 60, 0
    for gained in range(pairs + 1):
        for lost in range(pairs + 1 - gained):
            ways = math.comb(pairs, gained) * math.comb(pairs - gained, lost)
            chance = ways * gain**gained * loss**lost * (1 - gain - loss) ** (pairs - gained - lost)
            if chance > 1e-7:
                _, low, high = intervals.share_difference(gained, lost, pairs)
                held += chance * (low <= gain - loss <= high)
    assert 0.93 < held < 0.995


def test_a_paired_difference_is_the_mean_of_the_differences():
    first, second = [3, 9, 4, 20, 7], [5, 10, 4, 24, 6]
    both = Overlap(5, sum(first), sum(second), sum(a * b for a, b in zip(first, second, strict=True)))
    half = 2.7764 * statistics.stdev([2, 1, 0, 4, -1]) / math.sqrt(5)
    assert intervals.mean_difference(sums(first), sums(second), both) == approx((1.2, 1.2 - half, 1.2 + half), abs=1e-3)


def test_huge_values_lose_no_precision():
    assert intervals.mean(sums([2**40, 2**40 + 2])).high - (2**40 + 1) == approx(12.706, abs=1e-2)


def test_too_little_data_gives_no_interval():
    assert intervals.mean(sums([])) == intervals.share(0, 0) == intervals.median({}) == (None, None, None)
    assert intervals.mean(sums([7])) == intervals.median({7: 1}) == (7, None, None)


def test_the_median_and_its_coverage():
    chance, held = random.Random(1), 0
    for size in range(100, 700):
        values = [chance.randrange(10**6) for _ in range(size // 10)]
        centre, low, high = intervals.median(Counter(values))
        assert centre == statistics.median(values)
        held += low <= 500_000 <= high
    assert 0.94 < held / 600 < 0.995
