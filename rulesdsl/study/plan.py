"""What a run is to play: how many games, between which bots, and from where."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesdsl.engine.batch import DEFAULT_EFFORT, MOST_EFFORT
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS, NAMES, Compiled, SeatedBot
from rulesdsl.engine.snapshot import Snapshot
from rulesdsl.engine.store import slots
from rulesdsl.program.model import Program

DEFAULT_GAMES = 10_000
# A game with a searching bot costs thousands of plain ones.
DEFAULT_SEARCH_GAMES = 200
MOST_GAMES = MOST_TURNS = 2**62
MOST_JOBS = 1024
ENGINES = ("native", "python")


@dataclass(frozen=True)
class Plan:
    """The games of one run, whatever the ruleset. `bots` has a name for each player, or fewer and then the default.

    `max_turns` counts from a game's first turn, also when the games go on from a `position`. `effort` is 0 where no
    bot searches. With `balance`, the ruleset's milestones and returns are counted, which takes a little longer.
    """

    games: int
    seed: int
    players: int
    bots: tuple[str, ...] = ()
    max_turns: int = DEFAULT_MAX_TURNS
    position: Snapshot | None = None
    effort: int = 0
    balance: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return self.position.names if self.position else NAMES[: self.players]

    def seated(self, compiled: Compiled) -> tuple[SeatedBot, ...]:
        """Each player's bot in this ruleset. What does not fit it is a `ValueError`."""
        return compiled.seating(self.bots, compiled.player_count(self.players))


def make_plan(
    rulesets: Sequence[Compiled],
    games: int | None,
    seed: int,
    players: int | None = None,
    bots: Sequence[str] = (),
    max_turns: int | None = None,
    position: Snapshot | None = None,
    effort: int = DEFAULT_EFFORT,
    balance: bool = False,
) -> Plan:
    """A plan that fits all the rulesets, or a `ValueError`. From a position, `max_turns` are further turns."""
    max_turns = DEFAULT_MAX_TURNS if max_turns is None else max_turns
    require_number("games", DEFAULT_GAMES if games is None else games, 1, MOST_GAMES)
    require_number("max_turns", max_turns, 0, MOST_TURNS)
    require_number("effort", effort, 1, MOST_EFFORT)
    if not isinstance(seed, int):
        raise ValueError(f"the seed must be a whole number, not {seed!r}")
    if position:
        if players not in (None, len(position.names)):
            raise ValueError(f"the game has {len(position.names)} players, not {players}")
        players, max_turns = len(position.names), position.turns + max_turns
    plan, searches = Plan(0, seed, shared_count(rulesets, players), tuple(bots), max_turns, position), False
    for compiled in rulesets:
        try:
            searches |= any(bot.searches for bot in plan.seated(compiled))
        except ValueError as error:
            raise ValueError(f"{compiled.program.name}: {error}" if len(rulesets) > 1 else str(error)) from None
    games = games or (DEFAULT_SEARCH_GAMES if searches else DEFAULT_GAMES)
    # What was reached or spent before a position is not known.
    return replace(plan, games=games, effort=effort * searches, balance=balance and not position)


def require_number(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise ValueError(f"`{name}` must be a whole number from {least} to {most:,}, not {value!r}")


def shared_count(rulesets: Sequence[Compiled], wanted: int | None) -> int:
    """The number of players that is wanted, or else the usual one that suits all the rulesets."""
    if wanted is not None:
        return wanted
    allowed = set.intersection(*(set(compiled.program.players) for compiled in rulesets))
    if not allowed:
        raise ValueError("no number of players suits all of these rulesets")
    return min(allowed, key=lambda count: abs(count - rulesets[0].player_count(None)))


def carried_over(position: Snapshot, old: Program, new: Program) -> Snapshot:
    """The position under the same rules with more bots or counters, whose own fields start afresh."""
    kept = {(field.owner, field.name, field.role): position.state[slots(field)] for field in old.fields}
    state: list[int] = []
    for field in new.fields:
        values = kept.get((field.owner, field.name, field.role), ())[: field.size]
        state += [*values, *[field.initial] * (field.size - len(values))]
    return replace(position, state=tuple(state))
