"""Rulesets played on the same seeds, and the differences between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulesdsl.engine.compiled import Compiled
from rulesdsl.study import figures, intervals
from rulesdsl.study.intervals import RISK, Estimate
from rulesdsl.study.plan import Plan
from rulesdsl.study.result import Result, engine_of
from rulesdsl.study.run import Means, Timing, play_together
from rulesdsl.study.tables import INTERVAL, Table, aligned, one_line
from rulesdsl.study.tally import FINISHED, FIRST_OUT, LEAD, TURNS, Pairing
from rulesdsl.study.verdict import verdict

# With fewer pairs than this, even a change that goes one way in every game is luck more than once in twenty.
_FEWEST_GAMES = 6
CLEAR = "A * marks a difference that is clear even when so many measures are looked at together."


@dataclass(frozen=True)
class Variant:
    name: str
    result: Result
    baseline: Result
    pairing: Pairing

    @cached_property
    def differences(self) -> dict[str, Estimate]:
        """Variant less baseline, for each measure that both have."""
        return {name: self._difference(name, RISK) for name in self.result.measures if name in self.baseline.measures}

    @cached_property
    def clear(self) -> dict[str, int]:
        """The sign of each difference that stands after Bonferroni's allowance for the number of measures.

        Without it, a rule that changes nothing would show some difference in ten measures two times in five.
        """
        if self.result.tally.games < _FEWEST_GAMES:
            return {}
        names = [name for name in self.measures if name in self.differences]
        signs = {name: self._difference(name, RISK / len(names)).sign for name in names}
        return {name: sign for name, sign in signs.items() if sign}

    @property
    def measures(self) -> list[str]:
        return figures.shown_measures([self.baseline, self.result])

    def _difference(self, name: str, risk: float) -> Estimate:
        first, second, plan = self.baseline.tally, self.result.tally, self.result.plan
        if name == FINISHED:
            both = self.pairing.products[FINISHED]
            return intervals.share_difference(second.finished - both, first.finished - both, first.games, risk)
        samples = first.sample(name), second.sample(name), self.pairing.overlap(name, first, second)
        if name == LEAD:
            return intervals.mean_difference(*samples, risk, plan.players).scaled(1 / plan.players).within(-2, 2)
        change = intervals.mean_difference(*samples, risk)
        return change.within(-plan.max_turns, plan.max_turns) if name in (TURNS, FIRST_OUT) else change

    @property
    def sentence(self) -> str:
        return f"{self.name}: {verdict(self.baseline, self.result, self.clear, self.differences[FINISHED].sign)}."

    def row(self, name: str) -> list[str]:
        scale, change = figures.scale(name), figures.change_scale(name)
        values = [scale.value(each.measures.get(name, Estimate())) for each in (self.baseline, self.result)]
        difference = self.differences.get(name, Estimate())
        return [figures.label(name), *values, change.value(difference), change.interval(difference)]


@dataclass(frozen=True)
class Comparison:
    baseline: Result
    variants: Sequence[Variant]

    def as_json(self) -> dict[str, Any]:
        variants = [
            {
                "name": variant.name,
                "summary": variant.sentence,
                "result": variant.result.as_json(),
                "differences": {name: each._asdict() for name, each in variant.differences.items()},
            }
            for variant in self.variants
        ]
        return {"baseline": self.baseline.as_json(), "variants": variants}

    def lines(self) -> Iterator[str]:
        yield from (one_line(variant.sentence, 1000) for variant in self.variants)
        yield from ["", one_line(f"For each ruleset: {figures.setting(self.baseline)}", 500)]
        yield f"{one_line(self.baseline.name)}, the baseline: {figures.ending(self.baseline)}"
        for variant in self.variants:
            rows = [[*variant.row(name), "*" * (name in variant.clear)] for name in variant.measures]
            yield from ["", f"{one_line(variant.name)}: {figures.ending(variant.result)}"]
            yield from aligned(Table(["Measure", "Baseline", "Variant", "Difference", INTERVAL, ""], rows))
        if any(variant.clear for variant in self.variants):
            yield from ["", CLEAR]


def compare(rulesets: Sequence[Compiled], called: Sequence[str], plan: Plan, means: Means) -> Comparison:
    """The first ruleset is the baseline. A variant whose name is not its own goes by what it was `called`."""
    totals, timing = play_together(rulesets, plan, means)
    # The rulesets are played in step, so each is given an equal part of the time.
    timing = Timing(*(seconds / len(rulesets) for seconds in timing))
    baseline, *others = (
        Result(compiled, plan, tally, engine_of(totals.engines), timing)
        for compiled, tally in zip(rulesets, totals.tallies, strict=True)
    )
    names = [compiled.program.name for compiled in rulesets]
    variants = [
        Variant(result.name if result.name and names.count(result.name) == 1 else word, result, baseline, pairing)
        for result, word, pairing in zip(others, called[1:], totals.pairings, strict=True)
    ]
    return Comparison(baseline, variants)
