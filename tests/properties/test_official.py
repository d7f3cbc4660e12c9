"""The properties hold for the official rules, and each can fail."""

from collections import Counter

import pytest

import rulesdsl
from tests.properties.machine import explore

UNGUARDED = "extends: official\nremove: invariants\n"
CASH, UNEVEN = "cash differs from the ledger", "building is uneven"
SABOTAGE = {
    "the bank pays the rent": ("rules: {collect_rent: {do: transfer amount cash from bank to square.owner}}", CASH),
    "a 33rd house": ("params: {house_supply: 33}", "the houses do not add up"),
    "a 13th hotel": ("params: {hotel_supply: 13}", "the hotels do not add up"),
    "a hotel keeps its houses": (
        """
rules:
  put_up_building:
    do:
      - transfer amount cash from player to bank
      - if: next_is_hotel(square)
        do: transfer 1 hotels from bank to square
        else: transfer 1 houses from bank to square
""",
        "a street is overbuilt",
    ),
    "buildings are sold unevenly": ("formulas: {sells_evenly: true}", UNEVEN),
    "a mortgage pays the whole price": ("params: {mortgage_percent: 100}", CASH),
    "a building is sold at its full cost": ("params: {refund_percent: 100}", CASH),
    "a trade forgets the cash": (
        "rules: {deliver_trade: {do: [s.owner = receiver for s in lots, c.holder = receiver for c in passes]}}",
        CASH,
    ),
    "a used pardon is kept": ("actions: {use_pardon: {do: released(player)}}", "kept cards differ from the ledger"),
    "the heir gets no cash": ("rules: {estate_to_player: {do: transfer debtor.cash cash from debtor to bank}}", CASH),
    "a bought deed stays with the bank": (
        "rules: {hand_out_deed: {do: transfer amount cash from player to bank}}",
        "deeds differ from the ledger",
    ),
}


def test_the_properties_hold_and_play_reaches_the_corners():
    ruleset = rulesdsl.load(text=UNGUARDED)
    reached = sum((explore(games=7, ruleset=ruleset, seats=[seats]) for seats in range(2, 9)), Counter())
    corners = ["no houses left", "no hotels left", "bankrupt to a player", "bankrupt to the bank", "accept", "opening"]
    assert [each for each in corners if not reached[each]] == []


@pytest.mark.parametrize("name", SABOTAGE)
def test_sabotage_is_caught_without_the_rulesets_invariants(name):
    layer, complaint = SABOTAGE[name]
    with pytest.raises(AssertionError, match=complaint):
        explore(games=300, shrink=False, ruleset=rulesdsl.load(text=UNGUARDED + layer))
