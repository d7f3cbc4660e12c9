"""What a run keeps of its games: integer sums, which come out the same however the games were split up.

Python's work here is per column and not per game, so that it keeps up with native code on every core.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import compress
from operator import mul
from typing import Any

from rulesdsl.engine import batch as records
from rulesdsl.engine.batch import Batch
from rulesdsl.program.model import Program
from rulesdsl.study.intervals import Overlap, Sums

FINISHED, TURNS, LEAD, FIRST_OUT = "finished_share", "mean_turns", "first_seat_advantage", "first_bankruptcy_turn"
METRIC = "metrics."
Columns = dict[str, Sequence[int]]


def columns_of(batch: Batch, program: Program, players: int) -> Columns:
    """Each measure's value in each game. `LEAD` is the first seat's win less the average seat's, times `players`."""

    def column(place: int) -> Sequence[int]:
        return batch.records[place :: batch.width].tolist()

    turns, seats = column(records.TURNS), column(records.WINNING_SEATS)
    leads = {won: players * (won & 1) - won.bit_count() for won in set(seats)}
    return {
        FINISHED: column(records.FINISHED),
        TURNS: turns,
        LEAD: list(map(leads.__getitem__, seats)),
        FIRST_OUT: [out or last for out, last in zip(column(records.FIRST_OUT), turns, strict=True)],
        **{METRIC + each.name: column(place) for place, each in enumerate(program.metrics, records.FIRST_METRIC)},
    }


def _dot(first: Sequence[int], second: Sequence[int]) -> int:
    return sum(map(mul, first, second))


@dataclass
class Tally:
    """The games of one ruleset.

    `lengths` counts finished games by their turns; `seats` and `winners` count all games by their set of winners.
    `sums` and `squares` go by measure, and `cells` and `cell_squares` by the slots of the metrics.
    """

    games: int = 0
    games_with_out: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    seats: Counter[int] = field(default_factory=Counter)
    winners: Counter[int] = field(default_factory=Counter)
    sums: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    cells: Counter[int] = field(default_factory=Counter)
    cell_squares: Counter[int] = field(default_factory=Counter)

    @property
    def finished(self) -> int:
        return self.sums[FINISHED]

    def sample(self, measure: str) -> Sums:
        """The first seat's lead is over finished games, and every other measure over all."""
        return Sums(self.finished if measure == LEAD else self.games, self.sums[measure], self.squares[measure])

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.games_with_out += other.games_with_out
        for name in _COUNTERS:
            getattr(self, name).update(getattr(other, name))

    def as_data(self) -> list[Any]:
        return [self.games, self.games_with_out, *(list(getattr(self, name).items()) for name in _COUNTERS)]

    @staticmethod
    def from_data(data: Sequence[Any]) -> "Tally":
        return Tally(data[0], data[1], *(Counter(dict(pairs)) for pairs in data[2:]))


_COUNTERS = [each.name for each in fields(Tally)][2:]


def tally_of(batch: Batch, columns: Columns) -> Tally:
    games = len(columns[TURNS])
    return Tally(
        games,
        games - batch.records[records.FIRST_OUT :: batch.width].count(0),
        Counter(compress(columns[TURNS], columns[FINISHED])),
        Counter(batch.records[records.WINNING_SEATS :: batch.width]),
        Counter(batch.records[records.WINNERS :: batch.width]),
        Counter({name: sum(column) for name, column in columns.items()}),
        Counter({name: _dot(column, column) for name, column in columns.items()}),
        Counter(dict(enumerate(batch.sums))),
        Counter(dict(enumerate(batch.squares))),
    )


@dataclass
class Pairing:
    """Two rulesets' games of the same seeds: sums of products by measure, and each one's lead where both finished."""

    products: Counter[str] = field(default_factory=Counter)
    first_lead: int = 0
    second_lead: int = 0

    def add(self, other: "Pairing") -> None:
        self.products.update(other.products)
        self.first_lead += other.first_lead
        self.second_lead += other.second_lead

    def overlap(self, measure: str, first: Tally, second: Tally) -> Overlap:
        if measure == LEAD:
            return Overlap(self.products[FINISHED], self.first_lead, self.second_lead, self.products[LEAD])
        return Overlap(first.games, first.sums[measure], second.sums[measure], self.products[measure])


def pairing_of(first: Columns, second: Columns) -> Pairing:
    products = Counter({name: _dot(column, second[name]) for name, column in first.items() if name in second})
    return Pairing(products, _dot(first[LEAD], second[FINISHED]), _dot(second[LEAD], first[FINISHED]))


@dataclass
class Totals:
    """Some rulesets' games of the same seeds, with each after the first paired with the first."""

    tallies: list[Tally]
    pairings: list[Pairing]
    engines: set[str]

    def add(self, other: "Totals") -> None:
        for tally, more in zip(self.tallies, other.tallies, strict=True):
            tally.add(more)
        for pairing, further in zip(self.pairings, other.pairings, strict=True):
            pairing.add(further)
        self.engines |= other.engines
