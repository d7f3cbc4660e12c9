"""The figures of one ruleset's games."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.store import slots
from rulesdsl.program import layout
from rulesdsl.program.model import Metric
from rulesdsl.study import intervals
from rulesdsl.study.intervals import Estimate, Sums
from rulesdsl.study.plan import Plan
from rulesdsl.study.run import Means, Timing, play_together
from rulesdsl.study.tally import FINISHED, FIRST_OUT, LEAD, METRIC, TURNS, Tally

ALL, NONE = "all", "none"


class Wins(NamedTuple):
    """`chance` is that of one player. Each winner of a shared win counts in full."""

    id: str
    label: str
    wins: int
    chance: Estimate


class Cell(NamedTuple):
    """A metric's count for one row."""

    id: str
    label: str
    sample: Sums


@dataclass(frozen=True)
class Result:
    compiled: Compiled
    plan: Plan
    tally: Tally
    engine: str
    timing: Timing

    @property
    def name(self) -> str:
        return self.compiled.program.name

    @property
    def unfinished(self) -> int:
        return self.tally.games - self.tally.finished

    @property
    def median(self) -> Estimate:
        return intervals.median(self.tally.lengths)

    @cached_property
    def bots(self) -> list[str]:
        return [self.compiled.program.rows["bot"].ids[bot] for bot in self.plan.seated(self.compiled)]

    @cached_property
    def measures(self) -> dict[str, Estimate]:
        tally, cap = self.tally, self.plan.max_turns
        metrics = [METRIC + metric.name for metric in self.compiled.program.metrics]
        return {
            FINISHED: intervals.share(tally.finished, tally.games),
            TURNS: intervals.mean(tally.sample(TURNS)).within(0, cap),
            LEAD: self._lead(),
            FIRST_OUT: intervals.mean(tally.sample(FIRST_OUT)).within(0, cap),
            **{name: intervals.mean(tally.sample(name)) for name in metrics},
        }

    def _lead(self) -> Estimate:
        tally, fair = self.tally, 1 / self.plan.players
        if sum(games for won, games in tally.seats.items() if won.bit_count() == 1) == tally.finished and fair < 1:
            return intervals.share(self.by_seat[0].wins, tally.finished).scaled(1, -fair)
        return intervals.mean(tally.sample(LEAD)).scaled(fair).within(fair - 1, 1 - fair)

    @property
    def by_seat(self) -> list[Wins]:
        seats = range(self.plan.players)
        return [self._wins(str(seat + 1), f"Seat {seat + 1}", self.tally.seats, 1 << seat) for seat in seats]

    @property
    def by_player(self) -> list[Wins]:
        names = enumerate(self.plan.names)
        return [self._wins(name, f"{name} ({self.bots[at]})", self.tally.winners, 1 << at) for at, name in names]

    @property
    def by_bot(self) -> list[Wins]:
        teams = {bot: sum(1 << at for at, each in enumerate(self.bots) if each == bot) for bot in self.bots}
        return [
            self._wins(bot, f"{bot} (each of {n})" if (n := team.bit_count()) > 1 else bot, self.tally.winners, team)
            for bot, team in teams.items()
        ]

    def _wins(self, id: str, label: str, games: Mapping[int, int], team: int) -> Wins:
        wins, squares = (sum((won & team).bit_count() ** power * n for won, n in games.items()) for power in (1, 2))
        size = self.tally.games
        chance = intervals.share(wins, size) if wins == squares else intervals.mean(Sums(size, wins, squares))
        return Wins(id, label, wins, chance.scaled(1 / team.bit_count()).within(0, 1))

    @cached_property
    def cells(self) -> dict[str, list[Cell]]:
        """Each metric's counts. One by row has every row in order, and then `none` if anything was counted for it."""
        found, start = {}, 0
        for metric in self.compiled.program.metrics:
            found[metric.name] = list(self._cells(metric, start))
            start += metric.field.size
        return found

    def _cells(self, metric: Metric, start: int) -> Iterator[Cell]:
        def sample(slot: int) -> Sums:
            return Sums(self.tally.games, self.tally.cells[start + slot], self.tally.cell_squares[start + slot])

        for row, (id, label) in enumerate(self._rows(metric.by)):
            yield Cell(id, label, sample(1 + row))
        if not metric.by or sample(0).squares:
            id = NONE if metric.by else ALL
            yield Cell(id, id, sample(0))

    def _rows(self, type: str) -> list[tuple[str, str]]:
        """Ids and labels. Rows that share a name are told apart by their ids."""
        if type in ("", "player"):
            return [(name, name) for name in self.plan.names if type]
        program = self.compiled.program
        rows = program.rows[type]
        texts = program.tables[rows.columns["name"].table][: len(rows.ids)]
        names = [program.texts[text] for text in texts if isinstance(text, int)]
        return [
            (id, f"{name} ({id})" if names.count(name) > 1 else name) for id, name in zip(rows.ids, names, strict=True)
        ]

    @property
    def still_in(self) -> list[bool]:
        """For each player, whether they were in the game when the run took it up."""
        position = self.plan.position
        remaining = position.state[slots(layout.REMAINING)][0] if position else -1
        return [bool(remaining >> player & 1) for player in range(self.plan.players)]

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "games": self.tally.games,
            "finished": self.tally.finished,
            "turns": self.tally.sums[TURNS],
            "median_turns": self.median.estimate,
            "max_turns": self.plan.max_turns,
            "bots": self.bots,
            "wins_by_seat": [each.wins for each in self.by_seat],
            "wins_by_bot": {each.id: each.wins for each in self.by_bot},
            "wins_by_player": {each.id: each.wins for each in self.by_player},
            "chances": {each.id: each.chance._asdict() for each in self.by_player},
            "metrics": {name: {cell.id: cell.sample.total for cell in cells} for name, cells in self.cells.items()},
            "measures": {name: each._asdict() for name, each in self.measures.items()},
            "engine": self.engine,
            "seed": self.plan.seed,
            "compile_seconds": round(self.timing.compile_seconds, 6),
            "play_seconds": round(self.timing.play_seconds, 6),
        }


def engine_of(engines: set[str]) -> str:
    """A run is `native` only if all of it was."""
    return "native" if engines == {"native"} else "python"


def simulate(compiled: Compiled, plan: Plan, means: Means) -> Result:
    totals, timing = play_together([compiled], plan, means)
    return Result(compiled, plan, totals.tallies[0], engine_of(totals.engines), timing)
