"""Chooses the line-ups that a comparison plays, and loads their bots."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from rulesdsl.diagnostics import RulesetError, shorten, suggest
from rulesdsl.engine.compiled import Compiled
from rulesdsl.program.report import Lineup
from rulesdsl.study.words import StudyPhrases


class Seating(NamedTuple):
    """The rulesets with every bot that the line-ups need, and why any other line-up cannot play them."""

    rulesets: list[Compiled]
    lineups: list[Lineup]
    left_out: list[str]


def named_lineup(compiled: Compiled, name: str, players: int) -> Lineup:
    """One of a ruleset's line-ups, with a bot for each player, or a `ValueError`."""
    known = {each.id: each for each in compiled.program.reporting.lineups}
    if name not in known:
        hint = suggest(name, known, "line-ups") if known else "these rules name none, so choose the bots with --bot"
        raise ValueError(f"there is no line-up `{shorten(name)}`; {hint}")
    return known[name]._replace(bots=tuple(islice(cycle(known[name].bots), max(players, 0))))


def seat(rulesets: Sequence[Compiled], players: int, bots: Sequence[str], names: Sequence[str]) -> Seating:
    """These `bots`, or the line-ups of these `names`, or else those of the baseline's that suit every ruleset.

    With no line-up at all, each ruleset's own default plays.
    """
    seated, lineups, left_out = list(rulesets), [], []
    own = [] if bots else [each.id for each in rulesets[0].program.reporting.lineups]
    for name in dict.fromkeys(names or own):
        lineup = named_lineup(rulesets[0], name, players)
        try:
            loaded = [each.with_bots(lineup.bots) for each in seated]
            for each in loaded:
                each.seating(lineup.bots, players)
        except (ValueError, RulesetError) as error:
            if names:
                raise
            reason = error.diagnostics[0].message if isinstance(error, RulesetError) else str(error)
            left_out.append(StudyPhrases(rulesets[0].lang)("left_out", who=lineup.label, reason=reason))
        else:
            seated = loaded
            lineups.append(lineup)
    if not lineups:
        return Seating([each.with_bots(bots) for each in rulesets], [Lineup("", "", "", tuple(bots))], left_out)
    return Seating(seated, lineups, left_out)
