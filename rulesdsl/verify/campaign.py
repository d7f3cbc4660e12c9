"""Which games to play, from where and for how long. Effort is counted in work, so one seed gives one result."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from rulesdsl import limits
from rulesdsl.engine.chance import Chance, derive
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.engine.machine import Machine
from rulesdsl.engine.store import slots
from rulesdsl.evaluate.runtime import Fault
from rulesdsl.loading import Loaded
from rulesdsl.program import layout
from rulesdsl.program.model import Rule
from rulesdsl.program.types import members
from rulesdsl.verify.authorship import own_parts, own_sources
from rulesdsl.verify.playouts import Failure, PlayoutRunner, PlayStyle, players_in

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
DEFAULT_GAMES = 6 * len(_KINDS)


@dataclass(frozen=True)
class Effort:
    """Without `players`, the least, a middle and the greatest number play. Seats without `bots` get each in turn."""

    games: int = DEFAULT_GAMES
    seed: int = 1
    players: int | None = None
    bots: tuple[str, ...] = ()
    max_turns: int = DEFAULT_MAX_TURNS


class Found(NamedTuple):
    """`seed` and `bots` let `play` repeat the game, if only bots played it and from the opening."""

    failure: Failure
    seed: int | None = None
    bots: tuple[int, ...] = ()


class Campaign:
    def __init__(self, loaded: Loaded, effort: Effort) -> None:
        compiled, sources = loaded.compiled, own_sources(loaded)
        self.effort, self.program = effort, compiled.interpreter.program
        self._own = {part[:2] for part in own_parts(loaded, sources)}
        self.player = PlayoutRunner(loaded, sources, self._own)
        allowed = self.program.players
        middle = compiled.player_count(None)
        middle = middle if allowed[0] < middle < allowed[-1] else allowed[len(allowed) // 2]
        counts = [middle, allowed[0], allowed[-1]] if effort.players is None else [effort.players]
        self.counts = [compiled.player_count(count) for count in dict.fromkeys(counts)]
        self._named = compiled.bots(effort.bots, max(self.counts))[: len(effort.bots)]
        self.games = self.ended = self.late = 0
        self._failed = False
        self._random = Random(effort.seed)
        self._positions: dict[int, list[Sequence[int]]] = {count: [] for count in self.counts}
        unlimited = [name for name, resource in self.program.resources.items() if resource.supply is None]
        held = {(each.owner, each.name): each for each in self.program.fields if each.role == "resource"}
        self._funds = [(held["player", name], held["bank", name]) for name in unlimited if ("player", name) in held]
        self._seen: dict[int, tuple[int, int]] = {}

    @property
    def exercised(self) -> set[tuple[str, str]]:
        return {("rule" if isinstance(each, Rule) else each.kind, each.name) for each in self.player.ran}

    def run(self, progress: Callable[[int], object]) -> Iterator[Found]:
        for number in range(self.effort.games):
            # A game is at least one turn, and a turn may cost as much as many games should.
            if self.player.work > _OVERRUN * _WORK * self.effort.games:
                return
            progress(number)
            self.games += 1
            count = self.counts[number % len(self.counts)]
            yield from self._game(count, _KINDS[number // len(self.counts) % len(_KINDS)], number)
            yield from self._steer(_WORK // 6)
        yield from self._pursue(self.player.work + self.effort.games * _WORK // 3)

    def _pursue(self, until: int) -> Iterator[Found]:
        """Before it is said that no game ends or that a rule never runs, there are some more, most of them small."""
        for number in itertools.count(self.games):
            if self._failed or self.player.work >= until or (self.ended and self._own <= self.exercised):
                return
            counts, kind = self.counts[: self.games], _PURSUIT[bool(self.ended) * number % len(_PURSUIT)]
            count = self._random.choice(counts) if self.ended and kind.start == "poor" else min(counts)
            yield from self._game(count, kind, number)
            yield from self._steer(_WORK // 3 * (not self._own <= self.exercised))

    def _game(self, count: int, kind: _Kind, number: int) -> Iterator[Found]:
        known = len(self.program.rows["bot"].ids)
        bots = (*self._named, *((seat + number) % known for seat in range(len(self._named), count)))[:count]
        late = None if kind.start == "opening" else self._late(count, kind.start)
        seed = derive(self.effort.seed, number) % 1_000_000
        machine = self.player.start(late or self.player.interpreter.store.opening(bots), seed, kind.style)
        work = int(kind.work * _WORK * (0.6 if count > 4 else 1))
        if failure := self._play(machine, work, self.effort.max_turns - machine.turns, kind.start):
            yield Found(failure, seed if kind == _KINDS[0] else None, bots)
        self.late += late is not None and number < self.games
        self.ended += self.player.machine.over and not failure and (number < self.games or not self.ended)

    def _steer(self, work: int) -> Iterator[Found]:
        """Extra work is allowed while one of the author's conditions has not yet held."""
        player, random, until = self.player, self._random, self.player.work + work
        while player.work < until + 2 * work:
            missed = player.steering.near_miss()
            position = missed or (player.work < until and player.steering.promising(random))
            if not position:
                return
            style = _STEERED[0] if missed else random.choice(_STEERED)
            machine = player.start(position, random.getrandbits(32), style)
            turns = random.choice((0, 0, 1, 2, 6)) * players_in(position) + 1
            if failure := self._play(machine, work, 8 * players_in(position) if missed else turns):
                yield Found(failure)
                return

    def _play(self, machine: Machine, work: int, turns: int, start: str = "") -> Failure | None:
        player = self.player
        until, last = player.work + work, player.turns + turns
        while not machine.over and (not machine.started or (player.work < until and player.turns < last)):
            if failure := player.advance():
                self._failed = True
                return failure
            if not machine.over and machine.turns % 8 == 0:
                self._keep(player.position(), untouched=start == "opening")
            if not machine.over and start in _REFUNDED and machine.turns % _REFUNDED[start] == 0:
                machine = player.resume(self._funded(player.position(), start == "rich"))
        return None

    def _keep(self, position: list[int], untouched: bool) -> None:
        kept, remaining = self._positions[players_in(position)], members(position[layout.REMAINING.start])
        kept.append(position)
        if len(kept) > min(_KEPT_POSITIONS, limits.STATE_SLOTS // len(position)):
            del kept[self._random.randrange(len(kept) // 2)]
        for field, _ in self._funds if untouched else ():
            amounts = [*self._seen.get(field.id, ()), *(position[field.start + player] for player in remaining)]
            self._seen[field.id] = min(amounts), max(amounts)

    def _late(self, count: int, start: str) -> Sequence[int] | None:
        kept = self._positions[count]
        if not kept:
            return None
        some = self._random.choices(kept, k=4 if start == "rich" else 8)
        if start == "late":
            return kept[-1]
        # Early in a game everyone is still in, and has little to live on.
        position = min(some, key=lambda each: (-each[layout.REMAINING.start].bit_count(), each[layout.TURN.start]))
        return self._funded(position, start == "rich")

    def _funded(self, position: Sequence[int], rich: bool) -> Sequence[int]:
        """Of what the bank has without limit, all get a few times the most seen in play, or all but one the least."""
        # A rule for the very start may count on what everyone was dealt.
        if position[layout.ROUND.start] <= _FIRST_ROUNDS:
            return position
        state, remaining = list(position), members(position[layout.REMAINING.start])
        spared = None if rich else remaining[0]
        for field, bank in self._funds:
            for player in remaining:
                if player != spared and field.id in self._seen:
                    state[field.start + player] = self._seen[field.id][rich] * (_RICHER if rich else 1)
            state[bank.start] += sum(position[slots(field)]) - sum(state[slots(field)])
        return state if self._is_sound(state) else position

    def _is_sound(self, state: Sequence[int]) -> bool:
        interpreter = self.player.interpreter
        machine = Machine(interpreter, interpreter.store.working(state), Chance(0))
        try:
            interpreter.check_invariants(machine.s)
        except Fault:
            return False
        return not machine.warnings
