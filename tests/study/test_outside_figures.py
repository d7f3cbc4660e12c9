"""The native engine against figures that were worked out without it. Tolerances come from the games' own scatter."""

import csv

import pytest

from rulesdsl.study import intervals
from rulesdsl.study.plan import make_plan
from rulesdsl.study.result import simulate
from rulesdsl.study.run import RunOptions
from tests.study.toys import as_json
from tests.support import ROOT, load_text

# In half-widths of a 95% interval. This is 4.3 standard errors, which 41 squares all meet 999 times in 1,000.
SLACK = 2.2
WALKERS = """
extends: official
params: {starting_cash: 1000000000}
remove: [rules.offer_deed, rules.negotiate, tactics.leave_jail.hide_from_rents, tactics.leave_jail.buy_time]
bots: {trader: {hurried: true}}
columns: {bot: {hurried: bool}}
decks:
  chance: {cards: {chance_pardon: {do: card.holder = none}}}
  chest: {cards: {chest_pardon: {do: card.holder = none}}}
rules:
  full_decks: {on: drew, do: shuffle card.deck}
tactics:
  leave_jail: {hurry: pay_bail if player.bot.hurried}
"""


@pytest.fixture(scope="module")
def landings():
    """For each stay, each row's percentage of throws and its tolerance. Games are long, so the start hardly counts."""
    compiled, found = load_text(WALKERS).compiled, {}
    for stay, bot in [("short", "trader"), ("long", "cautious")]:
        result = simulate(compiled, make_plan([compiled], 150, 1, 2, [bot, bot], max_turns=40_000), RunOptions())
        assert result.engine == "native"
        cells = result.cells["throws_ended_on"]
        cells = [*cells[:11], *result.cells["throws_ended_in_jail"], *cells[11:]]
        means = [intervals.mean(cell.sample) for cell in cells]
        throws = sum(each.estimate for each in means)
        found[stay] = [
            (100 * each.estimate / throws, 100 * SLACK * (each.high - each.estimate) / throws) for each in means
        ]
    return found


def misses(measured, file, stay):
    with (ROOT / "data" / file).open() as rows:
        pairs = list(zip(csv.DictReader(rows), measured, strict=True))
    return [row["square"] for row, (value, slack) in pairs if abs(value - float(row[f"{stay}_stay_percent"])) > slack]


@pytest.mark.parametrize(
    ("file", "stay"), [("exact_landings.csv", "short"), ("exact_landings.csv", "long"), ("collins.csv", "short")]
)
def test_landing_odds(landings, file, stay):
    assert misses(landings[stay], file, stay) == []


def test_the_tolerance_tells_one_stay_from_the_other(landings):
    assert len(misses(landings["short"], "exact_landings.csv", "long")) > 30


def test_snakes_and_ladders_takes_39_225_turns():
    data = as_json("simulate", "snakes_and_ladders", "--players", 1, "--games", 400_000, "--seed", 1)
    estimate, _, high = data["measures"]["mean_turns"].values()
    assert (data["engine"], data["finished"]) == ("native", 400_000)
    assert abs(estimate - 39.225) < SLACK * (high - estimate) < 0.2
