"""The scenarios of several rulesets, run together and reported."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rulesdsl.diagnostics import RulesetError
from rulesdsl.loading import Loaded
from rulesdsl.verify.coverage import Part, uncovered
from rulesdsl.verify.scenarios import ScenarioResult, run_scenario

_LOG_LINES = 30


@dataclass(frozen=True)
class Suite:
    outcomes: list[ScenarioResult]
    uncovered: list[Part]

    @property
    def failed(self) -> list[ScenarioResult]:
        return [outcome for outcome in self.outcomes if not outcome.ok]

    def as_json(self, coverage: bool) -> dict[str, Any]:
        scenarios = [
            {"name": each.name, "file": each.file, "ok": each.ok, "message": "\n".join(account(each))}
            for each in self.outcomes
        ]
        parts = [
            {"kind": kind, "name": name, "file": span.source.name, "line": span.line}
            for kind, name, span in self.uncovered
        ]
        totals = {"passed": len(self.outcomes) - len(self.failed), "failed": len(self.failed), "scenarios": scenarios}
        return totals | ({"uncovered": parts} if coverage else {})

    def lines(self, coverage: bool) -> Iterator[str]:
        for outcome in self.failed:
            yield from (f"FAILED {outcome.file}: {outcome.name}", *account(outcome), "")
        if coverage and self.uncovered:
            yield "No scenario exercises:"
            yield from (f"  {kind} {name}  {span.place}" for kind, name, span in self.uncovered)
        elif coverage:
            yield "Every rule, action, requirement and card is exercised."
        if not self.outcomes:
            yield "There are no scenarios here. A ruleset does not inherit those of what it extends."
        yield f"{len(self.outcomes) - len(self.failed)} passed, {len(self.failed)} failed"


def account(outcome: ScenarioResult) -> Iterator[str]:
    """What went wrong, and the log up to there."""
    yield from map(str, outcome.failures)
    yield from log_lines(outcome.log if outcome.failures else ())


def log_lines(log: Sequence[str]) -> Iterator[str]:
    if log:
        yield "The log up to there:" if len(log) <= _LOG_LINES else f"The last {_LOG_LINES} lines of the log:"
        yield from (f"  {line}" for line in log[-_LOG_LINES:])


def run_suite(rulesets: Sequence[Loaded | tuple[str, RulesetError]]) -> Suite:
    """A ruleset that did not load, given as its name and the error, counts as one failure."""
    outcomes = []
    for each in rulesets:
        if isinstance(each, Loaded):
            outcomes += [run_scenario(each, name) for name in each.scenario_names]
        else:
            outcomes.append(ScenarioResult("the ruleset loads", each[0], each[1].diagnostics))
    loaded = [each for each in rulesets if isinstance(each, Loaded)]
    exercised = {part for outcome in outcomes for part in outcome.exercised}
    left = uncovered((each.compiled.program for each in loaded), exercised)
    # What the files inherit comes first, so that their own parts are still on the screen at the end.
    named = {source for each in loaded for source in each.merged.main.sources}
    return Suite(outcomes, sorted(left, key=lambda part: part.span.source in named))
