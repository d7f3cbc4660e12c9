"""What a variant does to the game, in one plain sentence."""

from collections import Counter
from collections.abc import Mapping

from rulesdsl.study import figures, intervals
from rulesdsl.study.result import Result
from rulesdsl.study.tally import FINISHED, FIRST_OUT, LEAD, METRIC, TURNS

# A change in a number of turns by less than this part of it may be certain, but nobody would notice it.
_SLIGHT = 0.005
# From this share of unfinished games on, the cap shapes the mean length, and the sentence says so.
_OFTEN_CUT = 0.02
_MOST_NAMED = 3


def verdict(before: Result, after: Result, clear: Mapping[str, int], ending: int) -> str:
    """`clear` has the sign of each clear difference, and `ending` that of a likely one in the games that end."""
    clauses = [
        TURNS in clear and _length(before, after, doubtful=ending == clear[TURNS]),
        FINISHED in clear and _ending(before, after),
        FIRST_OUT in clear and _first_out(before, after),
        LEAD in clear
        and f"the first seat does {_way(clear[LEAD], 'better', 'worse')} ({_against(before, after, LEAD)})",
    ]
    if said := [clause for clause in clauses if clause]:
        return "; ".join(said)
    metrics = {name.removeprefix(METRIC): sign for name, sign in clear.items() if name.startswith(METRIC)}
    if moved := [f"{name} {_way(sign, 'rises', 'falls')}" for name, sign in metrics.items()]:
        return f"games go much as before, but {', '.join(moved[:_MOST_NAMED])}"
    if clear:
        return "games go much as before; the differences are real but slight"
    if not before.tally.finished + after.tally.finished:
        return "no clear difference, but no game ended (raise --max-turns)"
    return f"no clear difference in {figures.counted(after.tally.games, 'game')}"


def _way(change: float, up: str, down: str) -> str:
    return up if change > 0 else down


def _ratio(before: Result, after: Result, measure: str) -> float:
    return after.tally.sums[measure] / max(1, before.tally.sums[measure])


def _against(before: Result, after: Result, measure: str) -> str:
    """Both figures, to as many decimals as the rougher one has, or as it takes to tell them apart."""
    scale, pair = figures.scale(measure), (after.measures[measure], before.measures[measure])
    for places in range(min(map(scale.places, pair)), figures.MOST_PLACES + 1):
        new, old = (scale.number(figure.estimate, places) + scale.unit for figure in pair)
        if new != old and not any(_hides_games(figure.estimate, places) for figure in pair if measure == FINISHED):
            break
    return f"{new} against {old}"


def _hides_games(share: float | None, places: int) -> bool:
    """Whether rounding would turn nearly all, or nearly none, into all or none."""
    return share is not None and 0 < share < 1 and round(100 * share, places) in (0, 100)


def _length(before: Result, after: Result, doubtful: bool) -> str:
    """A game that was cut off is longer than it counts, so the mean is `doubtful` if the shorter side ends less often.

    The median of all games is not touched by a few that were cut off.
    """
    ratio = _ratio(before, after, TURNS)
    often_cut = max(before.unfinished, after.unfinished) > _OFTEN_CUT * after.tally.games
    if doubtful and often_cut:
        return "too many games were cut off to compare their lengths (raise --max-turns)"
    if doubtful:
        old, new = _median(before), _median(after)
        agrees = old and (new - old) * (ratio - 1) > 0
        return f"the typical game is {_size(new / old)} (a median of {new:,} against {old:,} turns)" if agrees else ""
    caveat = f", counting unfinished games at {after.plan.max_turns:,}" * often_cut
    said = f"games are {_size(ratio)} ({_against(before, after, TURNS)} turns on average{caveat})"
    return said if abs(ratio - 1) >= _SLIGHT else ""


def _median(result: Result) -> float:
    return intervals.median(result.tally.lengths + Counter({result.plan.max_turns: result.unfinished})).estimate or 0


def _size(ratio: float) -> str:
    if ratio >= 2:
        return f"{ratio:,.1f} times as long"
    return f"{abs(ratio - 1):.{int(abs(ratio - 1) < 0.02)}%} {_way(ratio - 1, 'longer', 'shorter')}"


def _ending(before: Result, after: Result) -> str:
    more, within = after.tally.finished - before.tally.finished, figures.counted(after.plan.max_turns, "turn")
    return f"{_way(more, 'more', 'fewer')} games end within {within} ({_against(before, after, FINISHED)})"


def _first_out(before: Result, after: Result) -> str:
    """In a game where nobody goes out the measure is only its length, so most games must have a bankruptcy."""
    old, new = (each.tally.games_with_out / each.tally.games for each in (before, after))
    if min(old, new) < 0.5:
        plain = abs(new - old) > 2 / after.tally.games**0.5
        return f"somebody goes bankrupt in {new:.0%} of games against {old:.0%}" if plain else ""
    change = _ratio(before, after, FIRST_OUT) - 1
    said = f"the first bankruptcy comes {_way(change, 'later', 'sooner')} (turn {_against(before, after, FIRST_OUT)})"
    return said if abs(change) >= _SLIGHT else ""
