"""What is to be played."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS, NAMES, Compiled
from rulesdsl.study.position import Position

DEFAULT_GAMES = 10_000
MOST_GAMES = MOST_TURNS = 2**62
MOST_JOBS = 1024
ENGINES = ("native", "python")


@dataclass(frozen=True)
class Plan:
    """The games of one run, whatever the ruleset. `bots` has a name for each player, or fewer and then the default.

    `max_turns` counts from a game's first turn, also when the games go on from a `position`.
    """

    games: int
    seed: int
    players: int
    bots: tuple[str, ...] = ()
    max_turns: int = DEFAULT_MAX_TURNS
    position: Position | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.position.names if self.position else NAMES[: self.players]

    def seated(self, compiled: Compiled) -> tuple[int, ...]:
        """Each player's bot in this ruleset. What does not fit it is a `ValueError`."""
        named = compiled.bots(self.bots, compiled.player_count(self.players))
        return named[: len(self.bots)] + self.position.bots[len(self.bots) :] if self.position else named


def make_plan(
    rulesets: Sequence[Compiled],
    games: int,
    seed: int,
    players: int | None = None,
    bots: Sequence[str] = (),
    max_turns: int | None = None,
    position: Position | None = None,
) -> Plan:
    """A plan that fits all the rulesets, or a `ValueError`. From a position, `max_turns` are further turns."""
    max_turns = DEFAULT_MAX_TURNS if max_turns is None else max_turns
    require_number("games", games, 1, MOST_GAMES)
    require_number("max_turns", max_turns, 0, MOST_TURNS)
    if not isinstance(seed, int):
        raise ValueError(f"the seed must be a whole number, not {seed!r}")
    if position:
        if players not in (None, len(position.names)):
            raise ValueError(f"the game has {len(position.names)} players, not {players}")
        players, max_turns = len(position.names), position.turns + max_turns
    plan = Plan(games, seed, _shared_count(rulesets) if players is None else players, tuple(bots), max_turns, position)
    for compiled in rulesets:
        try:
            plan.seated(compiled)
        except ValueError as error:
            raise ValueError(f"{compiled.program.name}: {error}" if len(rulesets) > 1 else str(error)) from None
    return plan


def require_number(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise ValueError(f"`{name}` must be a whole number from {least} to {most:,}, not {value!r}")


def _shared_count(rulesets: Sequence[Compiled]) -> int:
    allowed = set.intersection(*(set(compiled.program.players) for compiled in rulesets))
    if not allowed:
        raise ValueError("no number of players suits all of these rulesets")
    return min(allowed, key=lambda count: abs(count - rulesets[0].player_count(None)))
