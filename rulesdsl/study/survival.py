"""The turn of the first elimination, where some games end or stop before they have one.

Such a game is censored: it tells only that the elimination would have come later. Kaplan and Meier's curve gives the
chance of having none yet after each turn, and the area under it up to some turn is the mean wait within that many.
"""

import math
from collections.abc import Iterator

from rulesdsl.study import intervals
from rulesdsl.study.intervals import RISK, Estimate
from rulesdsl.study.tally import FIRST_OUT, Tally

# If the curve ends above this, too much of the wait was never seen for its mean to be told.
_MOST_UNSEEN = 0.05


class FirstElimination:
    """The curve of one ruleset's games. `last` is the latest turn that any of them tells of."""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.last = max([*tally.first_outs, *tally.none_out])
        self.is_known = math.prod(1 - outs / waiting for _, outs, waiting in self._steps()) <= _MOST_UNSEEN

    def _steps(self) -> Iterator[tuple[int, int, int]]:
        """For each turn in which something happened: the eliminations, and the games that were still without one."""
        waiting, tally = self.tally.games, self.tally
        for turn in sorted({*tally.first_outs, *tally.none_out}):
            yield turn, tally.first_outs[turn], waiting
            waiting -= tally.first_outs[turn] + tally.none_out[turn]

    def is_plain(self, horizon: int) -> bool:
        """Whether no game is censored before the horizon and none goes past it, so that the plain mean is the area."""
        return self.last <= horizon and all(turn == horizon for turn in self.tally.none_out)

    def area(self, horizon: int) -> tuple[float, float]:
        """The mean wait within `horizon` turns, and its variance by Greenwood's formula."""
        area, height, before, steps = 0.0, 1.0, 0, []
        for turn, outs, waiting in self._steps():
            if outs and turn < horizon:
                area, before = area + height * (turn - before), turn
                height *= 1 - outs / waiting
                steps += [(area, outs / (waiting * (waiting - outs)))] if outs < waiting else []
        area += height * (min(horizon, self.last) - before)
        return area, sum((area - so_far) ** 2 * weight for so_far, weight in steps)

    def mean_within(self, horizon: int) -> Estimate:
        if self.is_plain(horizon):
            return intervals.mean(self.tally.sample(FIRST_OUT)).within(0, horizon)
        return _normal(*self.area(horizon), RISK).within(0, horizon)

    def mean(self, cap: int) -> Estimate:
        return self.mean_within(cap if not self.tally.none_out else self.last) if self.is_known else Estimate()


def shared_horizon(first: FirstElimination, second: FirstElimination) -> int:
    """How many turns both curves tell of."""
    return min([each.last for each in (first, second) if not each.is_known] or [max(first.last, second.last)])


def difference(first: FirstElimination, second: FirstElimination, both: intervals.Overlap, risk: float) -> Estimate:
    """The second mean wait less the first, within the turns that both tell of."""
    horizon = shared_horizon(first, second)
    if not (first.tally.first_outs and second.tally.first_outs):
        return Estimate()
    if first.is_plain(horizon) and second.is_plain(horizon):
        return intervals.mean_difference(first.tally.sample(FIRST_OUT), second.tally.sample(FIRST_OUT), both, risk)
    # This takes no credit for the pairing, so it errs on the wide side.
    (old, old_variance), (new, new_variance) = first.area(horizon), second.area(horizon)
    return _normal(new - old, old_variance + new_variance, risk)


def _normal(centre: float, variance: float, risk: float) -> Estimate:
    half = intervals.normal_quantile(risk) * math.sqrt(variance)
    return Estimate(centre, centre - half, centre + half)
