"""How the bots trade, in a game where nobody throws and so only deals change anything."""

from functools import cache

import pytest

import rulesdsl
from rulesdsl import Game, Move


@cache
def standstill(*layers):
    return rulesdsl.load(text="extends: official\nremove: rules.take_turn\n", layers=layers)


def table(ann="", bob="", cy="", mortgaged="", layers=(), cash=1500):
    owned = {"ann": ann, "bob": bob, "cy": cy}
    squares = {
        deed: {"owner": name, "mortgaged": deed in mortgaged} for name, deeds in owned.items() for deed in deeds.split()
    }
    state = {"square": squares, "player": {name: {"cash": cash} for name in owned}}
    state["card"] = {"chance_pardon": {"holder": "ann"}}
    return Game(standstill(*layers), list(owned), seed=1, start={"state": state}, max_turns=None)


def answer(game, **terms):
    game.apply(Move("offer", {"partner": "bob", **terms}))
    return game.suggest().action


def refused_offers(game, turns):
    """What ann offers while the others refuse everything, and offer nothing."""
    offers, end = [], game.turns + turns
    while game.turns < end:
        move = game.suggest()
        if game.request.decision == "proposal":
            move = Move("reject")
        elif game.request.player != "ann":
            move = Move("done")
        elif move.action == "offer":
            offers.append(move.args)
        game.apply(move)
    return offers


def test_a_refused_offer_is_not_repeated():
    offers = refused_offers(table(ann="park_place baltic", bob="boardwalk mediterranean"), 12)
    assert {(each["give"], each["take"]) for each in offers} == {
        (("baltic",), ("boardwalk",)),
        (("park_place",), ("mediterranean",)),
        ((), ("boardwalk",)),
        ((), ("mediterranean",)),
    }
    assert len(offers) == 4


def test_an_offer_with_free_landings_is_not_repeated():
    game = table(ann="park_place", bob="boardwalk", layers=["rent_immunity"], cash=900)
    assert [(each["give_cash"], each["give_landings"]) for each in refused_offers(game, 9)] == [(650, 3)]


def test_a_refused_offer_is_tried_again_once_deeds_have_moved():
    game = table(ann="park_place", bob="boardwalk", cy="reading")
    assert len(refused_offers(game, 7)) == 1
    assert game.request.player == "bob"
    game.apply(Move("offer", {"partner": "cy", "take": ["reading"], "give_cash": 300}))
    game.apply(Move("accept"))
    assert len(refused_offers(game, 7)) == 1


@pytest.mark.parametrize(
    ("holdings", "terms", "price"),
    [
        ({"bob": "boardwalk"}, {"take": ["boardwalk"]}, 440),
        ({"ann": "park_place", "bob": "boardwalk"}, {"take": ["boardwalk"]}, 800),
        ({"ann": "park_place", "bob": "boardwalk", "mortgaged": "boardwalk"}, {"take": ["boardwalk"]}, 800),
        ({"ann": "st_james", "bob": "tennessee new_york"}, {"take": ["tennessee", "new_york"]}, 760),
        ({"ann": "reading b_and_o short_line", "bob": "pennsylvania_rr"}, {"take": ["pennsylvania_rr"]}, 400),
        ({"ann": "park_place", "bob": "boardwalk"}, {"take": ["boardwalk"], "give_cards": ["chance_pardon"]}, 780),
        (
            {"ann": "park_place reading", "bob": "boardwalk", "mortgaged": "reading"},
            {"take": ["boardwalk"], "give": ["reading"]},
            800 - (200 - 110),
        ),
        # Park Place would complete the group only if Boardwalk stayed.
        ({"ann": "park_place", "bob": "boardwalk"}, {"take": ["boardwalk"], "give": ["park_place"]}, 440 - 350),
        (
            {"ann": "mediterranean", "bob": "baltic", "layers": ["rent_immunity"]},
            {"take": ["baltic"], "give_landings": 10},
            120 - 3 * 7,
        ),
    ],
)
def test_the_least_cash_that_a_bot_takes(holdings, terms, price):
    assert answer(table(**holdings), give_cash=price - 1, **terms) == "reject"
    assert answer(table(**holdings), give_cash=price, **terms) == "accept"


def test_a_bot_asks_the_same_price_in_a_swap_of_its_own():
    offers = refused_offers(table(ann="boardwalk baltic", bob="park_place mediterranean"), 1)
    (swap,) = [each for each in offers if each["give"] == ("boardwalk",)]
    assert swap["take_cash"] == 2 * 400 - 60 * 250 // 100


def test_a_bot_does_not_sell_free_landings_cheaply():
    assert answer(table(bob="boardwalk", layers=["rent_immunity"]), take_landings=1, give_cash=199) == "reject"


def test_a_bot_gives_nothing_away_under_free_trade():
    assert answer(table(bob="baltic", layers=["free_trade"]), take=["baltic"]) == "reject"
    assert answer(table(layers=["free_trade"]), give_cash=1) == "accept"
