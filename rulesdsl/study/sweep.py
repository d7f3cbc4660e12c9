"""One ruleset at every point of a grid of parameters, all on the same seeds."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from rulesdsl import loading
from rulesdsl.diagnostics import Note, RulesetError
from rulesdsl.engine.compiled import Compiled
from rulesdsl.program.stack import Stack
from rulesdsl.study import figures, grid, kept
from rulesdsl.study.grid import Grid, Point
from rulesdsl.study.plan import Plan
from rulesdsl.study.result import Result, engine_of
from rulesdsl.study.run import Means, RunFailed, Timing, play
from rulesdsl.study.tables import Table, aligned, one_line
from rulesdsl.study.tally import FINISHED, FIRST_OUT, LEAD, TURNS, Tally

# So many points are loaded at a time, and share one compile.
_FAMILY = 100
_HEADS = {FINISHED: "Games that end", TURNS: "Mean turns", LEAD: "First seat's edge", FIRST_OUT: "First bankruptcy"}
# A spreadsheet takes a cell that starts with one of these for a formula.
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


@dataclass(frozen=True)
class Sweep:
    grid: Grid
    points: Sequence[Point]
    results: Sequence[Result]

    def as_json(self) -> dict[str, Any]:
        pairs = zip(self.points, self.results, strict=True)
        return {"points": [{"params": point, "result": result.as_json()} for point, result in pairs]}

    def table(self) -> Table:
        """The main measures, each with the wider side of its interval."""
        names = [name for name in figures.shown_measures(self.results) if name in _HEADS]
        rows = [
            [*map(grid.spelled, point.values()), *(_with_margin(result, name) for name in names)]
            for point, result in zip(self.points, self.results, strict=True)
        ]
        return Table([*self.grid, *(_HEADS[name] for name in names)], rows)

    @property
    def ending(self) -> str:
        unfinished, cap = sum(result.unfinished for result in self.results), self.results[0].plan.max_turns
        if not unfinished:
            return f"Every game ended within {figures.counted(cap, 'turn')}."
        return (
            f"{figures.counted(unfinished, 'unfinished game')}: stopped at {cap:,} turns, and counted at that length."
        )

    def lines(self) -> Iterator[str]:
        first = self.results[0]
        yield one_line(f"{first.name}, at each point: {figures.setting(first)}", 500)
        yield from [self.ending, "", *aligned(self.table()), ""]
        yield "Ranges and margins are 95% intervals. The first seat's edge is in points over an equal share of wins."

    def csv_lines(self) -> list[str]:
        out = io.StringIO()
        writer = csv.writer(out, lineterminator="\n")
        rows = [_record(point, result) for point, result in zip(self.points, self.results, strict=True)]
        writer.writerow(as_text(name) for name, _ in rows[0])
        writer.writerows([value for _, value in row] for row in rows)
        return out.getvalue().splitlines()


def as_text(text: str) -> str:
    """A CSV cell that no spreadsheet will run."""
    text = one_line(text, 1000)
    return f"'{text}" if text.startswith(_FORMULA) else text


def _record(point: Point, result: Result) -> list[tuple[str, object]]:
    tally = result.tally
    record: list[tuple[str, object]] = [*grid.settings(point)]
    record += [("games", tally.games), ("finished", tally.finished), ("median_turns", result.median.estimate)]
    for name, (estimate, low, high) in result.measures.items():
        record += [(name, estimate), (f"{name}_low", low), (f"{name}_high", high)]
    record += [(f"wins_seat_{each.id}", each.wins) for each in result.by_seat]
    record += [(f"wins_bot_{each.id}", each.wins) for each in result.by_bot]
    return [*record, ("seed", result.plan.seed)]


def _with_margin(result: Result, name: str) -> str:
    scale, (estimate, low, high) = figures.scale(name), result.measures[name]
    places = scale.places(result.measures[name])
    if name == FINISHED:  # Near 100% its interval is far from even.
        return f"{scale.value(result.measures[name])} ({scale.interval(result.measures[name])})"
    value = scale.number(estimate, places)
    if estimate is None or low is None or high is None:
        return value
    return f"{value} ±{scale._replace(signed=False).number(max(high - estimate, estimate - low), places)}"


def stack_at(stack: Stack, point: Point) -> Stack:
    return replace(stack, settings=(*stack.settings, *grid.settings(point)))


def _load(base: Compiled, point: Point) -> Compiled:
    try:
        compiled = loading.load(stack_at(base.stack, point)).compiled
    except RulesetError as error:
        where = Note(f"at the point {grid.described(point)}")
        raise RulesetError(*(replace(each, notes=(*each.notes, where)) for each in error.diagnostics)) from None
    if compiled.program.players != base.program.players:
        raise ValueError(f"{grid.described(point)} changes how many may play, which a sweep cannot vary")
    return compiled


def sweep(compiled: Compiled, values: Grid, plan: Plan, means: Means) -> Sweep:
    """Play the points that are not kept from before, and keep each as it finishes.

    A `RunFailed` names the point by its place. Points differ only in constants, so `compiled` words them all.
    """
    points = grid.points(values)
    stacks = [stack_at(compiled.stack, point) for point in points]
    results: dict[int, Result] = {}

    def record(place: int, tally: Tally, engine: str, timing: Timing) -> None:
        results[place] = Result(compiled, plan, tally, engine, timing)

    for place, stack in enumerate(stacks):
        if found := kept.kept_point(stack, plan):
            record(place, *found, Timing())
    if results:
        means.listener.skipped(len(results) * plan.games)
        means.listener.tell(
            f"Kept from an earlier run with seed {plan.seed}: {len(results):,} of {len(points):,} points."
        )
    missing = [place for place in range(len(points)) if place not in results]
    for start in range(0, len(missing), _FAMILY):
        family = missing[start : start + _FAMILY]
        means.listener.preparing()
        rulesets = [_load(compiled, points[place]) for place in family]
        try:
            with closing(play(rulesets, [(member,) for member in range(len(family))], plan, means)) as played:
                for place, (totals, timing) in zip(family, played, strict=True):
                    kept.keep_point(stacks[place], plan, totals.tallies[0], engine_of(totals.engines))
                    record(place, totals.tallies[0], engine_of(totals.engines), timing)
        except RunFailed as failed:
            failed.ruleset = family[failed.ruleset]
            raise
    return Sweep(values, points, [results[place] for place in range(len(points))])
