"""Says when the bots did not play a rule: an action that none of them took, or play that all but stopped."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesdsl.study.differences import Variant
from rulesdsl.study.tally import METRIC, TURNS
from rulesdsl.study.words import in_sentence

# Something all but stops if it falls to this part of what it was, both for each game and for each turn.
_COLLAPSED = 0.15
# For that to be no accident, it must have happened so often in a game and in all, and over so many games.
_USUAL, _FEWEST, _FEWEST_GAMES = 0.25, 30, 20
_MOST_NAMED = 3


class Collapse(NamedTuple):
    """Something that all but stops: a metric or an action, and how often it happens in a game on each side."""

    kind: str
    id: str
    label: str
    before: float
    after: float


def untried(variants: Sequence[Variant]) -> str:
    """That the bots of these line-ups never took some of the actions that the variant adds, or nothing."""
    result, say = variants[0].result, variants[0].result.say
    never = [each for each in result.program.actions if all(each.name in variant.untried for variant in variants)]
    if not never:
        return ""
    text = say("untried", actions=say.series([say("quoted", text=action.label) for action in never]))
    return text if result.plan.effort else say("aside", text=text, more=say("try_search"))


def collapses(variant: Variant) -> list[Collapse]:
    before, after = variant.baseline.tally, variant.result.tally
    if before.games < _FEWEST_GAMES:
        return []
    shortening = min(1, after.sums[TURNS] / max(1, before.sums[TURNS]))
    found: dict[tuple[int, int], Collapse] = {}
    for kind, id, label, old, new in _counts(variant):
        if old >= max(_FEWEST, _USUAL * before.games) and 0 <= new <= _COLLAPSED * shortening * old:
            # A metric and the action that it counts are one thing.
            found.setdefault((old, new), Collapse(kind, id, label, old / before.games, new / after.games))
    return list(found.values())


def _counts(variant: Variant) -> Iterator[tuple[str, str, str, int, int]]:
    """What both sides count, but for amounts, and each action of both that the baseline has a tactic for."""
    before, after, say = variant.baseline, variant.result, variant.result.say
    for metric in after.program.metrics:
        if not metric.unit and (name := METRIC + metric.name) in before.measures:
            yield "metric", metric.name, in_sentence(metric.label), before.tally.sums[name], after.tally.sums[name]
    wanted = {choice.action for decision in before.program.decisions for choice in decision.tactics}
    old, new = before.actions, after.actions
    for id, action in enumerate(before.program.actions):
        if id in wanted and action.name in new:
            label = say("choosing", action=say("quoted", text=action.label))
            yield "action", action.name, label, old[action.name], new[action.name]


def collapse_text(variant: Variant) -> str:
    say = variant.result.say
    things = [
        say("aside", text=each.label, more=say("a_game_to", old=_rate(each.before), new=_rate(each.after)))
        for each in collapses(variant)[:_MOST_NAMED]
    ]
    return say("collapse", things=say.series(things)) if things else ""


def _rate(rate: float) -> str:
    return f"{rate:,.1f}" if rate >= 0.05 else f"{rate:.1g}" if rate >= 0.001 else "<0.001" if rate else "0"
