"""The interpreter's share of `validate`: which games to play, from where and for how long.

Effort is counted in work and not in time, so one seed gives one result.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from rulesdsl import limits
from rulesdsl.engine.chance import Chance, derive
from rulesdsl.engine.machine import Machine
from rulesdsl.engine.store import slots
from rulesdsl.evaluate.runtime import Fault
from rulesdsl.program import layout
from rulesdsl.program.model import Rule
from rulesdsl.program.types import members
from rulesdsl.verify.effort import Effort, Tables
from rulesdsl.verify.playouts import Failure, PlayoutRunner, PlayStyle, players_in
from rulesdsl.verify.probes import unlimited_funds
from rulesdsl.verify.steering import AlteredPosition

_WORK = 160_000
_OVERRUN = 3
_FIRST_ROUNDS = 2
_RICHER = 4
_KEPT_POSITIONS = 64
# How many turns pass before the funds of such a game are changed again.
_REFUNDED = {"rich": 16, "poor": 3}


class _Kind(NamedTuple):
    """A `rich` or `poor` game starts from a position of an earlier game, with the players' funds changed."""

    start: Literal["opening", "late", "rich", "poor"]
    style: PlayStyle
    work: float


_KINDS = (
    _Kind("opening", PlayStyle(), 1.5),
    _Kind("opening", PlayStyle(0.5, 0.2), 0.7),
    _Kind("rich", PlayStyle(0.03, 0.1), 1.5),
    _Kind("late", PlayStyle(0.4, 0.2), 0.7),
    _Kind("poor", PlayStyle(0.05, 0.1), 1.2),
)
_PURSUIT = (
    _Kind("poor", PlayStyle(), 1),
    _Kind("rich", PlayStyle(0.02, 0.1), 1),
    _Kind("poor", PlayStyle(0.1, 0.1), 1),
    _Kind("opening", PlayStyle(0.2, 0.1), 0.6),
)
_STEERED = (PlayStyle(0.0, 0.3), PlayStyle(0.1, 0.1), PlayStyle(0.5, 0.5))


class Found(NamedTuple):
    """A failed game. `seed` and `bots` let `play` repeat it, if only bots played it and from the opening.

    An `altered` one had funds that no play gave it, so it is only a reason to look further.
    """

    failure: Failure
    seed: int | None = None
    bots: tuple[int, ...] = ()
    altered: bool = False


class Campaign:
    """Plans and plays the interpreted games. `positions` has some that they reached, by number of players."""

    def __init__(self, runner: PlayoutRunner, own: set[tuple[str, str]], effort: Effort, tables: Tables) -> None:
        self.runner, self.effort, self.tables, self.program = runner, effort, tables, runner.written
        self._own = own
        self.counts = tables.few_counts
        self.games = self.ended = self.late = 0
        self._failed = False
        self._random = Random(effort.seed)
        self.positions: dict[int, list[Sequence[int]]] = {count: [] for count in self.counts}
        banks = {each.name: each for each in self.program.fields if each.owner == "bank"}
        self._funds = [(field, banks[field.name]) for field in unlimited_funds(self.program)]
        self._seen: dict[int, tuple[int, int]] = {}

    def exercised(self, altered_too: bool = True) -> set[tuple[str, str]]:
        ran = self.runner.ran | self.runner.ran_if_altered if altered_too else self.runner.ran
        return {("rule" if isinstance(each, Rule) else each.kind, each.name) for each in ran}

    def reached_positions(self) -> Iterator[Sequence[int]]:
        """Positions of real play, the latest first, and of each number of players in turn."""
        kept = itertools.chain(*itertools.zip_longest(*map(reversed, self.positions.values())))
        return (each for each in kept if each and not isinstance(each, AlteredPosition))

    def run(self, games: int, progress: Callable[[int], object]) -> Iterator[Found]:
        """Play so many more games."""
        until = self.runner.work + _OVERRUN * _WORK * games
        for number in range(self.games, self.games + games):
            # A game is at least one turn, and a turn may cost as much as many games should.
            if self.runner.work > until:
                return
            progress(number)
            self.games += 1
            count = self.counts[number % len(self.counts)]
            yield from self._game(count, _KINDS[number // len(self.counts) % len(_KINDS)], number)
            yield from self._steer(_WORK // 6)

    def pursue(self, games: int) -> Iterator[Found]:
        """Before it is said that no game ends or that a rule never runs, there are some more, most of them small."""
        until = self.runner.work + games * _WORK // 3
        for number in itertools.count(self.games):
            if self._failed or self.runner.work >= until or (self.ended and self._own <= self.exercised()):
                return
            counts, kind = self.counts[: self.games], _PURSUIT[bool(self.ended) * number % len(_PURSUIT)]
            count = self._random.choice(counts) if self.ended and kind.start == "poor" else min(counts)
            yield from self._game(count, kind, number)
            yield from self._steer(_WORK // 3 * (not self._own <= self.exercised()))

    def _game(self, count: int, kind: _Kind, number: int) -> Iterator[Found]:
        bots = self.tables.line_up(count, lambda seat, known: (seat + number) % known)
        late = None if kind.start == "opening" else self._late(count, kind.start)
        seed = derive(self.effort.seed, number) % 1_000_000
        machine = self.runner.start(late or self.tables.opening(bots), seed, kind.style)
        work = int(kind.work * _WORK * (0.6 if count > 4 else 1))
        if failure := self._play(machine, work, self.effort.turn_cap - machine.turns, kind.start):
            yield Found(failure, seed if kind == _KINDS[0] else None, bots, self.runner.altered)
        self.late += late is not None and number < self.games
        self.ended += self.runner.machine.over and not failure and (number < self.games or not self.ended)

    def _steer(self, work: int) -> Iterator[Found]:
        """Extra work is allowed while one of the author's conditions has not yet held."""
        runner, random, until = self.runner, self._random, self.runner.work + work
        while runner.work < until + 2 * work:
            missed = runner.steering.near_miss()
            position = missed or (runner.work < until and runner.steering.promising(random))
            if not position:
                return
            left = self.effort.turn_cap + 1 - position[layout.TURN.start]
            style = _STEERED[0] if missed else random.choice(_STEERED)
            machine = runner.start(position, random.getrandbits(32), style)
            turns = random.choice((0, 0, 1, 2, 6)) * players_in(position) + 1
            if failure := self._play(machine, work, min(left, 8 * players_in(position) if missed else turns)):
                yield Found(failure, altered=runner.altered)
                return

    def _play(self, machine: Machine, work: int, turns: int, start: str = "") -> Failure | None:
        runner = self.runner
        until, last = runner.work + work, runner.turns + turns
        while not machine.over and (not machine.started or (runner.work < until and runner.turns < last)):
            if failure := runner.advance():
                self._failed |= not runner.altered
                return failure
            if not machine.over and machine.turns % 8 == 0:
                self._keep(runner.position(), untouched=start == "opening")
            if not machine.over and start in _REFUNDED and machine.turns % _REFUNDED[start] == 0:
                machine = runner.resume(self._funded(runner.position(), start == "rich"))
        return None

    def _keep(self, position: list[int], untouched: bool) -> None:
        kept, remaining = self.positions[players_in(position)], members(position[layout.REMAINING.start])
        kept.append(position)
        if len(kept) > min(_KEPT_POSITIONS, limits.STATE_SLOTS // len(position)):
            del kept[self._random.randrange(len(kept) // 2)]
        for field, _ in self._funds if untouched else ():
            amounts = [*self._seen.get(field.id, ()), *(position[field.start + player] for player in remaining)]
            self._seen[field.id] = min(amounts), max(amounts)

    def _late(self, count: int, start: str) -> Sequence[int] | None:
        kept = self.positions[count]
        if not kept:
            return None
        some = self._random.choices(kept, k=4 if start == "rich" else 8)
        if start == "late":
            return next((each for each in reversed(kept) if not isinstance(each, AlteredPosition)), kept[-1])
        # Early in a game everyone is still in, and has little to live on.
        position = min(some, key=lambda each: (-each[layout.REMAINING.start].bit_count(), each[layout.TURN.start]))
        return self._funded(position, start == "rich")

    def _funded(self, position: Sequence[int], rich: bool) -> Sequence[int]:
        """Of what the bank has without limit, all get a few times the most seen in play, or all but one the least."""
        # A rule for the very start may count on what everyone was dealt.
        if position[layout.ROUND.start] <= _FIRST_ROUNDS:
            return position
        state, remaining = AlteredPosition(position), members(position[layout.REMAINING.start])
        spared = None if rich else remaining[0]
        for field, bank in self._funds:
            for player in remaining:
                if player != spared and field.id in self._seen:
                    state[field.start + player] = self._seen[field.id][rich] * (_RICHER if rich else 1)
            state[bank.start] += sum(position[slots(field)]) - sum(state[slots(field)])
        return state if self._is_sound(state) else position

    def _is_sound(self, state: Sequence[int]) -> bool:
        interpreter = self.runner.interpreter
        machine = Machine(interpreter, interpreter.store.working(state), Chance(0))
        try:
            interpreter.check_invariants(machine.s)
        except Fault:
            return False
        return not machine.warnings
