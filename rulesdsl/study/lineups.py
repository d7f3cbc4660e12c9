"""Chooses the line-ups that a comparison plays, and loads their bots."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from rulesdsl.diagnostics import RulesetError, shorten, suggest
from rulesdsl.engine.compiled import Compiled
from rulesdsl.program.report import Lineup


class LeftOut(NamedTuple):
    """A line-up that cannot play the ruleset at this place, and why not."""

    lineup: Lineup
    ruleset: int
    reason: str


class Seating(NamedTuple):
    """The rulesets with every bot that the line-ups need."""

    rulesets: list[Compiled]
    lineups: list[Lineup]
    left_out: list[LeftOut]


def named_lineup(compiled: Compiled, name: str, players: int) -> Lineup:
    """One of a ruleset's line-ups, with a bot for each player, or a `ValueError`."""
    known = {each.id: each for each in compiled.program.reporting.lineups}
    if name not in known:
        hint = suggest(name, known, "line-ups") if known else "these rules name none, so choose the bots with --bot"
        raise ValueError(f"there is no line-up `{shorten(name)}`; {hint}")
    return known[name]._replace(bots=tuple(islice(cycle(known[name].bots), compiled.player_count(players))))


def seat(rulesets: Sequence[Compiled], players: int, bots: Sequence[str], names: Sequence[str]) -> Seating:
    """These `bots`, or the line-ups of these `names`, or else those of the baseline's that suit every ruleset.

    With no line-up at all, each ruleset's own default plays.
    """
    own = [] if bots else [each.id for each in rulesets[0].program.reporting.lineups]
    wanted = [named_lineup(rulesets[0], name, players) for name in dict.fromkeys(names or own)]
    left_out: dict[str, LeftOut] = {}
    for place, compiled in enumerate(rulesets if not names else ()):
        # One load with all their bots is enough, unless one of them does not suit.
        for lineup in wanted if _mismatch(compiled, wanted, players) else ():
            if lineup.id not in left_out and (reason := _mismatch(compiled, [lineup], players)):
                left_out[lineup.id] = LeftOut(lineup, place, reason)
    lineups = [each for each in wanted if each.id not in left_out] or [Lineup("", "", "", tuple(bots))]
    return Seating([_with_bots(each, lineups) for each in rulesets], lineups, list(left_out.values()))


def _with_bots(compiled: Compiled, lineups: Sequence[Lineup]) -> Compiled:
    return compiled.with_bots(list(dict.fromkeys(bot for lineup in lineups for bot in lineup.bots)))


def _mismatch(compiled: Compiled, lineups: Sequence[Lineup], players: int) -> str:
    """Why the bots of these line-ups cannot play a ruleset, if they cannot."""
    try:
        loaded = _with_bots(compiled, lineups)
        for lineup in lineups:
            loaded.seating(lineup.bots, players)
    except RulesetError as error:
        return error.diagnostics[0].message
    except ValueError as error:
        return str(error)
    return ""
