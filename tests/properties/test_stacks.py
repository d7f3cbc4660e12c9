"""The money and building properties hold for any stack of the shipped house rules that loads."""

from functools import cache

from hypothesis import assume
from hypothesis import strategies as st

import rulesdsl
from tests.properties.machine import ClassicMachine, explore
from tests.support import ROOT

HOUSE_RULES = sorted(path.stem for path in (ROOT / "rulesets" / "house_rules").glob("*.yaml"))


@cache
def stacked(names):
    try:
        return rulesdsl.load("official", layers=names)
    except rulesdsl.RulesetError as error:
        assert "conflict" in {each.code for each in error.diagnostics}, error
        return None


class StackMachine(ClassicMachine):
    stacks = st.lists(st.sampled_from(HOUSE_RULES), min_size=2, max_size=9, unique=True).map(tuple)

    def new_game(self, draw):
        names = draw(self.stacks)
        self.ruleset = stacked(names)
        assume(self.ruleset)
        self.reached.update(names)
        self.houses_per_hotel = 3 if "short_game" in names else 4
        self.builds_evenly = "uneven_building" not in names
        if "unlimited_buildings" in names:
            self.houses, self.hotels = 40 * self.houses_per_hotel, 40
        return super().new_game(draw)


def test_the_properties_hold_for_arbitrary_stacks():
    reached = explore(StackMachine, games=10)
    assert reached["builds"] and reached["charged_rent"] and sum(reached[name] > 0 for name in HOUSE_RULES) >= 8


def test_the_properties_hold_for_the_tallest_stacks():
    rivals = [{"no_auctions", "no_trading"}, {"auction_everything", "free_trade", "rent_immunity", "short_game"}]
    for left_out in rivals:
        names = tuple(name for name in HOUSE_RULES if name not in left_out)
        assert stacked(names), names
        assert explore(StackMachine, games=8, stacks=st.just(names))["turn"] > 50
