"""A run of games between bots, as either back end plays and reports it."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, RulesetError
from rulesdsl.engine.chance import Chance, derive
from rulesdsl.engine.compiled import NAMES
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.engine.machine import EVERY_SEAT, Machine
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.session import Session
from rulesdsl.engine.snapshot import Snapshot
from rulesdsl.engine.store import seats, slots
from rulesdsl.evaluate.runtime import Fault
from rulesdsl.program import layout
from rulesdsl.program.model import Program

# The columns of a game's record. `WINNERS` has a bit for each player, and `WINNING_SEATS` one for each place in the
# first turn order. `FIRST_OUT` is the turn in which a player first went out, or 0. Each metric's total follows.
TURNS, FINISHED, WINNERS, WINNING_SEATS, FIRST_OUT, FIRST_METRIC = range(6)
# The rollouts that a look-ahead plays for one decision.
DEFAULT_EFFORT, MOST_EFFORT = 96, 1_000_000


class Start(NamedTuple):
    """A state between two turns, or one in which the game is `over`."""

    state: Sequence[int]
    over: bool = False


@dataclass(frozen=True)
class Job:
    """The games with these `numbers`, each seeded by `derive(seed, number)`, with one of `bots` for each player.

    They go on from `position`, or each from its own entry of `starts`, or else begin with the setup. `max_turns`
    counts from the game's very first turn. Only the runners of `rulesdsl.search` heed the players who are `searching`.
    """

    seed: int
    numbers: range
    bots: tuple[int, ...]
    max_turns: int
    starts: Sequence[Start] | None = None
    position: Snapshot | None = None
    searching: frozenset[int] = frozenset()
    effort: int = DEFAULT_EFFORT


@dataclass
class Batch:
    """`records` holds `width` numbers for each game in turn, so `records[TURNS::width]` is a column.

    `sums` and `squares` have, for each slot of each metric's field, its sum and sum of squares over the games.
    """

    width: int
    records: "array[int]"
    sums: list[int]
    squares: list[int]


class GameFailed(Exception):
    """The game of this number met a run-time error. `play --seed` with `seed` repeats it."""

    def __init__(self, number: int, seed: int, diagnostic: Diagnostic) -> None:
        super().__init__(number, seed, diagnostic)
        self.number = number
        self.seed = seed
        self.diagnostic = diagnostic


Runner = Callable[[Job], Batch]


def empty_batch(program: Program) -> Batch:
    cells = sum(metric.field.size for metric in program.metrics)
    return Batch(FIRST_METRIC + len(program.metrics), array("q"), [0] * cells, [0] * cells)


def beginning(interpreter: Interpreter, job: Job, number: int) -> Snapshot:
    """Where a game of the job begins, with the unseen cards of a position shuffled for it."""
    if job.position:
        return job.position.with_bots(job.bots).reshuffled(interpreter.program, derive(job.seed, number))
    return Snapshot(NAMES[: len(job.bots)], tuple(interpreter.store.opening(job.bots)), (), 0)


def play_game(interpreter: Interpreter, job: Job, number: int) -> Machine:
    seed, begun = derive(job.seed, number), beginning(interpreter, job, number)
    start = job.starts[number - job.numbers.start] if job.starts else Start(begun.state)
    if begun.inputs:
        try:
            session = Session.resumed(Naming(interpreter, begun.names), begun, seed)
            session.finish_turn()
        except RulesetError as error:
            raise GameFailed(number, seed, error.diagnostics[0]) from None
        start = Start(session.s[: len(begun.state)], session.machine.over)
    machine = Machine(interpreter.for_bots, interpreter.store.working(start.state), Chance(seed), EVERY_SEAT)
    machine.over = start.over
    try:
        with limits.deep_stack():
            machine.play(job.max_turns)
    except Fault as fault:
        raise GameFailed(number, seed, Naming(interpreter, begun.names).diagnostic(fault)) from None
    return machine


def record_game(batch: Batch, machine: Machine) -> None:
    s, winners = machine.s, machine.s[layout.WINNERS.start]
    by_seat = sum(1 << seat for seat, player in enumerate(seats(s, layout.FIRST_SEATS)) if winners >> player & 1)
    metrics = [s[slots(metric.field)] for metric in machine.interpreter.program.metrics]
    batch.records.extend([machine.turns, machine.over, winners, by_seat, s[layout.FIRST_OUT.start]])
    batch.records.extend(min(max(sum(cells), limits.LEAST), limits.MOST) for cells in metrics)
    for position, value in enumerate(value for cells in metrics for value in cells):
        batch.sums[position] += value
        batch.squares[position] += value * value


def run_interpreted(interpreter: Interpreter, job: Job) -> Batch:
    batch = empty_batch(interpreter.program)
    for number in job.numbers:
        record_game(batch, play_game(interpreter, job, number))
    return batch
