"""Measures and their figures in words, alike in a terminal and in a report."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rulesdsl.study.intervals import Estimate
from rulesdsl.study.result import Result
from rulesdsl.study.tally import FINISHED, FIRST_OUT, LEAD, METRIC, TURNS

UNKNOWN = "-"
MOST_PLACES = 6
_LABELS = {
    FINISHED: "Games that end",
    TURNS: "Mean length in turns",
    LEAD: "First seat's advantage",
    FIRST_OUT: "Turn of first bankruptcy",
}


class Scale(NamedTuple):
    """How figures are written: multiplied by `factor`, and with `unit` after them."""

    factor: int = 1
    unit: str = ""
    signed: bool = False

    def number(self, value: float | None, places: int) -> str:
        if value is None:
            return UNKNOWN
        rounded = round(value * self.factor, places) + 0.0
        return f"{rounded:{'+' if self.signed and rounded else ''},.{places}f}"

    def places(self, figure: Estimate) -> int:
        """Enough decimals to show the interval's width to about two digits, and no more."""
        if figure.low is None or figure.high is None or figure.low == figure.high:
            return 0 if (figure.estimate or 0) * self.factor % 1 == 0 else 1
        if all(isinstance(value, int) for value in figure):
            return 0
        return min(MOST_PLACES, max(0, math.ceil(0.6 - math.log10((figure.high - figure.low) * self.factor))))

    def value(self, figure: Estimate) -> str:
        if figure.estimate is None:
            return UNKNOWN
        exact = self.unit == "%" and figure.estimate in (0, 1)
        return self.number(figure.estimate, 0 if exact else self.places(figure)) + self.unit

    def interval(self, figure: Estimate) -> str:
        if figure.low is None or figure.high is None:
            return UNKNOWN
        places = self.places(figure)
        return f"{self.number(figure.low, places)} to {self.number(figure.high, places)}"


PLAIN, PERCENT, POINTS = Scale(), Scale(100, "%"), Scale(100, " points", signed=True)


def label(measure: str) -> str:
    return _LABELS.get(measure) or f"{measure.removeprefix(METRIC)} per game"


def spaced(label: str) -> str:
    """A label with a metric's name in it, for readers who never saw the rules' text."""
    return label[:1].upper() + label[1:].replace("_", " ")


def scale(measure: str) -> Scale:
    return {FINISHED: PERCENT, LEAD: POINTS}.get(measure, PLAIN)


def change_scale(measure: str) -> Scale:
    return POINTS if measure in (FINISHED, LEAD) else Scale(signed=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def shown_measures(results: Sequence[Result]) -> list[str]:
    """The measures that any of the results has, but for the first bankruptcy in games where nobody goes out."""
    names = dict.fromkeys(name for result in results for name in result.measures)
    return [name for name in names if name != FIRST_OUT or any(result.tally.games_with_out for result in results)]


def setting(result: Result) -> str:
    """Who played how many games."""
    plan, bots = result.plan, result.bots
    who = ", ".join(bots) if len(set(bots)) > 1 else f"all {bots[0]}" if len(bots) > 1 else bots[0]
    start = f" from turn {plan.position.turns:,}" if plan.position else ""
    return f"{counted(plan.games, 'game')}{start}, {counted(plan.players, 'bot')} ({who}), seed {plan.seed}"


def ending(result: Result) -> str:
    """How many games end, with the unfinished ones counted openly."""
    finished, games = result.tally.finished, result.tally.games
    if not result.unfinished:
        return f"Every game ended within {counted(result.plan.max_turns, 'turn')}."
    return (
        f"{finished:,} of {counted(games, 'game')} ended. {result.unfinished:,} unfinished: stopped at"
        f" {counted(result.plan.max_turns, 'turn')}, and counted at that length in the mean."
    )
