"""Which games to play, from where and for how long. Effort is counted in work, so one seed gives one result."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from rulesdsl.engine.chance import derive
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.engine.machine import Machine
from rulesdsl.engine.store import slots
from rulesdsl.evaluate.runtime import Fault
from rulesdsl.loading import Loaded
from rulesdsl.program import layout
from rulesdsl.program.model import Rule
from rulesdsl.program.types import members
from rulesdsl.verify.authorship import own_parts, own_sources
from rulesdsl.verify.playouts import Failure, Player, Style, players_in

_WORK = 130_000
_KEPT_POSITIONS = 64


class _Kind(NamedTuple):
    """A `rich` or `poor` game starts from a position of an earlier game, with the players' funds changed."""

    start: Literal["opening", "late", "rich", "poor"]
    style: Style
    work: float


_KINDS = (
    _Kind("opening", Style(), 1.5),
    _Kind("opening", Style(0.5, 0.2), 0.7),
    _Kind("rich", Style(0.03, 0.1), 1.5),
    _Kind("late", Style(0.4, 0.2), 0.7),
    _Kind("poor", Style(0.1, 0.1), 0.7),
)
_STEERED = (Style(0.0, 0.3), Style(0.1, 0.1), Style(0.5, 0.5))
DEFAULT_GAMES = 3 * len(_KINDS)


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
        self.player = Player(compiled.interpreter, sources, self._own)
        allowed = self.program.players
        middle = compiled.player_count(None)
        middle = middle if allowed[0] < middle < allowed[-1] else allowed[len(allowed) // 2]
        counts = [middle, allowed[0], allowed[-1]] if effort.players is None else [effort.players]
        self.counts = [compiled.player_count(count) for count in dict.fromkeys(counts)]
        self._named = compiled.bots(effort.bots, max(self.counts))[: len(effort.bots)]
        self.games = self.ended = self.late = 0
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
            progress(number)
            self.games += 1
            yield from self._game(number)
            yield from self._steer(_WORK // 4 if self._own <= self.exercised else _WORK // 2)
        yield from self._finish(self.effort.games * _WORK // 4)

    def _finish(self, work: int) -> Iterator[Found]:
        """Before it is said that no game ends, the smallest games go on, with their players made poor."""
        until, count = self.player.work + work, min(self.counts[: self.games], default=0)
        while not self.ended and self.player.work < until and (late := self._late(count, "poor")):
            machine = self.player.start(late, self._random.getrandbits(32), Style())
            self.player.work += len(late)
            turns = self.effort.max_turns - late[layout.TURN.start]
            if failure := self._play(machine, _WORK // 2, turns):
                yield Found(failure)
                return
            self.ended += machine.over

    def _game(self, number: int) -> Iterator[Found]:
        count = self.counts[number % len(self.counts)]
        kind = _KINDS[number // len(self.counts) % len(_KINDS)]
        known = len(self.program.rows["bot"].ids)
        bots = (*self._named, *((seat + number) % known for seat in range(len(self._named), count)))[:count]
        late = None if kind.start == "opening" else self._late(count, kind.start)
        self.late += late is not None
        seed = derive(self.effort.seed, number) % 1_000_000
        machine = self.player.start(late or self.player.interpreter.store.opening(bots), seed, kind.style)
        if failure := self._play(machine, int(kind.work * _WORK), self.effort.max_turns - machine.turns):
            yield Found(failure, seed if kind.style == Style() else None, bots)
        self.ended += machine.over and not failure

    def _steer(self, work: int) -> Iterator[Found]:
        player, random, until = self.player, self._random, self.player.work + work
        while player.work < until and (position := player.steering.promising(random)):
            machine = player.start(position, random.getrandbits(32), random.choice(_STEERED))
            turns = random.choice((1, 1, 2, 2 * players_in(position), 6 * players_in(position)))
            player.work += len(position) // 8
            if failure := self._play(machine, until - player.work, turns):
                yield Found(failure)
                return

    def _play(self, machine: Machine, work: int, turns: int) -> Failure | None:
        player = self.player
        until, last = player.work + work, player.turns + turns
        while not machine.over and (not machine.started or (player.work < until and player.turns < last)):
            if failure := player.advance():
                return failure
            if not machine.over and machine.turns % 8 == 0:
                self._keep(player.position())
        return None

    def _keep(self, position: list[int]) -> None:
        kept, remaining = self._positions[players_in(position)], members(position[layout.REMAINING.start])
        kept.append(position)
        if len(kept) > _KEPT_POSITIONS:
            del kept[self._random.randrange(_KEPT_POSITIONS // 2)]
        for field, _ in self._funds:
            amounts = [*self._seen.get(field.id, ()), *(position[field.start + player] for player in remaining)]
            self._seen[field.id] = min(amounts), max(amounts)

    def _late(self, count: int, start: str) -> Sequence[int] | None:
        kept = self._positions[count]
        if not kept:
            return None
        some = self._random.choices(kept, k=4)
        if start == "rich":
            position = max(some, key=lambda each: each[layout.REMAINING.start].bit_count())
        else:
            position = kept[-1] if start == "late" else max(some, key=lambda each: each[layout.TURN.start])
        changed = position if start == "late" else self._funded(position, start == "rich")
        return changed if self._is_sound(changed) else position

    def _funded(self, position: Sequence[int], rich: bool) -> list[int]:
        """Of what the bank has without limit, everyone holds the most, or all but one the least, that play has seen."""
        state, remaining = list(position), members(position[layout.REMAINING.start])
        spared = None if rich else self._random.choice(remaining)
        for field, bank in self._funds:
            for player in remaining:
                if player != spared:
                    state[field.start + player] = self._seen[field.id][rich]
            state[bank.start] += sum(position[slots(field)]) - sum(state[slots(field)])
        return state

    def _is_sound(self, state: Sequence[int]) -> bool:
        machine = self.player.start(state, 0, Style())
        machine.warnings = {}
        try:
            machine.interpreter.check_invariants(machine.s)
        except Fault:
            return False
        return not machine.warnings
