"""Haggling: counter-offers, a bot's terms, and what an offer completes."""

import pytest

from rulesdsl import IllegalMove, Move
from tests.table.seated import KIM, LOU, RULES, after_kims_turn, asked, cash, make, question, square, table_for

CAPPED = RULES + "actions: {offer: {require: {modest: {holds: give_cash <= 450, about: Too much.}}}}\n"
POOR = RULES + "      - transfer 1500 cash from kim to bank\n"


def counter(table, seat, **changes):
    make(table, seat, "counter", **question(table)["counter"]["args"] | changes)


def test_people_haggle_past_the_limit_on_offers():
    table = after_kims_turn()
    make(table, KIM, "offer", partner="Lou", give=["boardwalk"], take_cash=900)
    assert question(table)["offer"]["notes"] == ["Lou completes Dark Blue."]
    for step in range(5):
        counter(table, LOU, give_cash=400 + 10 * step)
        assert asked(table) == ("Kim", "proposal")
        counter(table, KIM, take_cash=800 - 10 * step)
    make(table, LOU, "accept")
    assert (square(table, "boardwalk")["owner"], cash(table, "Kim"), cash(table, "Lou")) == ("Lou", 2260, 740)


def test_a_counter_offer_meets_a_layers_requirement_and_is_undone_as_one():
    table = after_kims_turn(rules=CAPPED)
    make(table, KIM, "offer", partner="Lou", give=["boardwalk"], take_cash=900)
    before = table.view(LOU)
    with pytest.raises(IllegalMove, match="Too much"):
        counter(table, LOU, give_cash=451)
    draft = Move("counter", {"take": ["boardwalk"], "give_cash": 200})
    assert table.preview(LOU, draft)["refusal"]["reason"] == "deed_price_floor" and table.view(LOU) == before
    counter(table, LOU, give_cash=450)
    assert table.undo() and table.play_on() and question(table) == before["question"]


def test_a_counter_offer_carries_a_layers_own_arguments():
    table = after_kims_turn(rules=RULES.replace("official", "rent_immunity"))
    make(table, KIM, "offer", partner="Lou", give=["boardwalk"], take_landings=5)
    assert question(table)["counter"]["args"]["give_landings"] == 5
    counter(table, LOU, give_landings=2)
    assert question(table)["args"]["give_landings"] == 2 and asked(table) == ("Kim", "proposal")


def test_a_counter_offer_to_a_debtor_must_still_clear_the_debt():
    table = table_for(rules=POOR + "board: {income_tax: {tax: 900}}\n")
    make(table, KIM, "throw", dice=[1, 3])
    make(table, KIM, "offer", partner="Lou", give=["boardwalk"], take_cash=900)
    # The browns and the oranges raise $340, so Boardwalk must fetch $560.
    with pytest.raises(IllegalMove, match="clears_debt"):
        counter(table, LOU, give_cash=559)
    counter(table, LOU, give_cash=560)
    terms = question(table)["terms"]
    assert asked(table) == ("Kim", "raise_money") and terms["by"] == "Lou"
    table.submit(KIM, Move(**terms["move"]))
    assert (square(table, "boardwalk")["owner"], cash(table, "Kim")) == ("Lou", 560)


def test_a_bot_in_debt_takes_a_counter_offer_only_on_its_own_terms():
    plea = "offer(partner = first(others(player)), give = set(park_place), take_cash = 900) if player.offers_made == 0"
    rules = RULES + (
        "      - transfer 1500 cash from first(others(kim)) to bank\n"
        "  levy: {on: turn_ended, do: 'fined(last, 100) for last in others(first(players))'}\n"
        f"tactics: {{manage: {{buy_out: done}}, raise_money: {{plead: '{plea}'}}}}\n"
    )
    table = after_kims_turn(["Kim"], 2, rules)
    while asked(table) != ("Kim", "proposal"):
        make(table, KIM, "done")
    with pytest.raises(IllegalMove, match="Ann would refuse"):
        counter(table, KIM, give_cash=699)
    counter(table, KIM, give_cash=700)
    assert (square(table, "park_place")["owner"], cash(table, "Kim")) == ("Kim", 800)


def test_a_bot_that_refuses_names_its_least_price():
    table = after_kims_turn(["Kim"], 2)
    make(table, KIM, "offer", partner="Ann", take=["park_place"], give_cash=400)
    terms = question(table)["terms"]
    # `trader` asks twice the $350 for a deed that completes the buyer's group.
    assert terms["move"]["args"]["give_cash"] == 700 and "$700" in terms["text"]
    table.submit(KIM, Move(**terms["move"]))
    assert square(table, "park_place")["owner"] == "Kim"


def test_a_bot_names_a_deed_where_cash_cannot_do_and_nothing_where_nothing_can():
    table = after_kims_turn(["Kim"], 2, RULES + "      - transfer 1300 cash from kim to bank\n")
    make(table, KIM, "offer", partner="Ann", take=["reading"], give_cash=150)
    terms = question(table)["terms"]["move"]["args"]
    assert len(terms["give"]) == 1 and terms["take"] == ["reading"]
    table = after_kims_turn(["Kim"], 2, RULES + "tactics: {proposal: {fair_deal: reject}}\n")
    make(table, KIM, "offer", partner="Ann", take=["reading"], give_cash=150)
    assert question(table)["terms"] is None and not table.terms.agreed


def test_a_bots_offer_can_be_countered():
    table = after_kims_turn(["Kim"], 2)
    make(table, KIM, "done")
    while asked(table) != ("Kim", "proposal"):
        make(table, KIM, question(table)["default"]["action"])
    # It offers 250% of $400, and values the deed at just that.
    assert question(table)["counter"]["args"]["take_cash"] == 1000
    counter(table, KIM, take_cash=1100)
    assert question(table)["terms"]["move"]["args"]["take_cash"] == 1000


def test_a_picker_has_each_deeds_group_price_and_mortgage():
    table = after_kims_turn()
    make(table, LOU, "mortgage", deed="park_place")
    rows = table.choices(KIM, "offer", {"partner": "Lou", "give": []})["rows"]
    assert all(part in rows[-1]["summary"] for part in ("Dark Blue", "$350", "mortgaged"))
    sites = {row["id"]: row for row in table.choices(KIM, "build")["rows"]}
    assert sites["baltic"]["legal"] and "Park Place" in sites["boardwalk"]["text"]
