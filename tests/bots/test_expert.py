import pytest

from rulesdsl import Move
from tests.bots.scenes import GROUPS, accepts, actions, houses_on, play_out, scene

ORANGE, RED, GREEN = GROUPS["orange"], GROUPS["red"], GROUPS["green"]
EVEN = (1500, 1500, 1500, 1500)


def test_it_goes_to_three_houses_on_its_best_group_first():
    # Nine houses on the oranges cost $900 and raise $1,700 in rent; on the greens $1,800 raise $2,800.
    game = scene("expert", (900, 0, 0, 0), ann=ORANGE + GREEN)
    play_out(game)
    assert (houses_on(game, "orange"), houses_on(game, "green")) == ([3, 3, 3], [0, 0, 0])


def test_it_mortgages_to_build():
    # Boardwalk and Pacific Avenue lend $200 and $150: three houses at $100.
    game = scene("expert", (0, 0, 0, 0), ann=(*ORANGE, "boardwalk", "pacific"))
    play_out(game)
    assert (houses_on(game, "orange"), game.value("ann.cash")) == ([1, 1, 1], 50)


def test_it_keeps_four_railroads_earning_rather_than_build_on_the_browns():
    game = scene("expert", (0, 0, 0, 0), ann=(*GROUPS["brown"], "reading", "pennsylvania_rr", "b_and_o", "short_line"))
    assert actions(play_out(game), "ann") == []


def test_it_mortgages_to_buy():
    game = scene("expert", (100, 500, 500, 500), ann=("st_james", "tennessee", "boardwalk"), stop="new_york")
    assert actions(play_out(game), "ann")[:2] == ["mortgage", "buy"]
    assert game.value("new_york.owner == ann and boardwalk.mortgaged")


def test_it_outbids_the_list_price_to_stop_a_group():
    game = scene(["trader", "expert"], (1500, 1500, 0, 0), ann=("st_james", "tennessee"), stop="new_york")
    game.apply(Move("decline"))
    game.apply(Move("bid", {"amount": 400}))
    assert game.suggest().action == "bid"


def test_it_is_not_bid_up_on_a_deed_of_no_use():
    game = scene(["trader", "expert"], EVEN, stop="electric")
    game.apply(Move("decline"))
    game.apply(Move("bid", {"amount": 225}))
    assert game.suggest().action == "drop_out"


@pytest.mark.parametrize(("built", "expected"), [({"red": 4}, [4, 4, 4]), ({}, [5, 5, 5])])
def test_it_holds_at_four_houses_only_in_a_shortage(built, expected):
    # With the reds built, the bank has 32 - 24 = 8 houses, and Cy's greens have room for 12.
    game = scene(
        "expert", (2000, 0, 0, 0), ann=ORANGE, bob=RED, cy=GREEN if built else (), houses={"orange": 4, **built}
    )
    play_out(game)
    assert houses_on(game, "orange") == expected


def test_it_bids_for_a_scarce_house():
    # 12 + 12 + 6 houses stand, so two are left for Ann's pinks and Bob's oranges.
    held = {"ann": GROUPS["pink"], "bob": ORANGE, "cy": RED + GREEN + GROUPS["brown"]}
    game = scene(["trader", "expert"], (400, 2000, 0, 0), houses={"red": 4, "green": 4, "brown": 3}, **held)
    game.apply(Move("build", {"site": "states"}))
    assert game.suggest().action == "claim"
    game.apply(game.suggest())
    assert (game.request.player, game.suggest().action) == ("bob", "bid")
    play_out(game)
    assert sum(houses_on(game, "orange")) > 0


@pytest.mark.parametrize("partner", ["expert", "trader"])
def test_it_sells_a_deed_rather_than_go_bankrupt(partner):
    # Ann can raise $100 on New York Avenue, and owes $300. Bob holds the other oranges.
    game = scene(["expert", partner], (0, 1500, 0, 0), ann=["new_york"], bob=ORANGE[:2], bill=300)
    play_out(game)
    assert game.value("ann in players and new_york.owner == bob")


def test_it_pays_a_debt_by_mortgages_before_houses():
    game = scene("expert", (0, 0, 0, 0), ann=(*ORANGE, "boardwalk"), houses={"orange": 3}, bill=200)
    assert actions(play_out(game), "ann") == ["mortgage", "pay"]


def test_it_does_not_rescue_its_own_debtor():
    # Bankrupt, Ann would hand Bob the deed for nothing.
    game = scene(
        ["trader", "expert"],
        (0, 1500, 0, 0),
        ann=["new_york"],
        bob=ORANGE[:2] + RED,
        houses={"red": 2},
        stop="illinois",
    )
    assert not accepts(game, give=["new_york"], take_cash=300)


def test_two_experts_swap_to_complete_a_group_each():
    game = scene("expert", EVEN, ann=(*ORANGE[:2], "illinois"), bob=(*RED[:2], "new_york"))
    play_out(game)
    assert game.value("monopolized(new_york) and monopolized(illinois) and new_york.owner != illinois.owner")


def test_it_takes_a_fair_swap_and_refuses_a_lopsided_one():
    fair = scene(["trader", "expert"], EVEN, ann=(*RED[:2], "new_york"), bob=(*ORANGE[:2], "illinois"))
    assert accepts(fair, give=["new_york"], take=["illinois"])
    lopsided = scene(["trader", "expert"], EVEN, ann=(*ORANGE[:2], "baltic"), bob=("mediterranean", "new_york"))
    assert not accepts(lopsided, give=["baltic"], take=["new_york"])


def test_it_asks_more_of_a_buyer_who_can_afford_to_build():
    def takes_600(cash):
        game = scene(["trader", "expert"], (cash, 500, 500, 500), ann=RED[:2], bob=["illinois"])
        return accepts(game, take=["illinois"], give_cash=600)

    assert takes_600(650) and not takes_600(2500)


def test_it_does_not_repeat_a_refused_offer():
    game = scene("expert", EVEN, ann=(*ORANGE[:2], "illinois"), bob=(*RED[:2], "new_york"))
    offers = []
    while game.request:
        move = Move("reject") if game.request.decision == "proposal" else game.suggest()
        offers += [move] * (move.action == "offer")
        game.apply(move)
    assert offers and len(offers) == len(set(map(repr, offers)))


@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize("cash", [0, 1500])
def test_it_sells_no_group_for_twice_the_list_price(group, cash):
    game = scene(["trader", "expert"], (2000, cash, 0, 0), bob=GROUPS[group])
    assert not accepts(game, take=GROUPS[group], give_cash=2 * game.value(f"sum(s.price for s in members({group}))"))


@pytest.mark.parametrize(("deed", "price"), [("baltic", 60), ("electric", 150), ("pacific", 300)])
def test_it_does_not_spend_its_last_dollar_on_a_lone_deed(deed, price):
    assert not accepts(scene(["trader", "expert"], (0, price, 0, 0), ann=[deed]), give=[deed], take_cash=price)
    assert accepts(scene(["trader", "expert"], EVEN, ann=[deed]), give=[deed], take_cash=price * 3 // 4)


@pytest.mark.parametrize("mortgaged", [False, True])
@pytest.mark.parametrize("lots", [GREEN, GROUPS["brown"], ("boardwalk",), ("reading", "short_line")])
def test_it_sells_nothing_back_for_less_than_it_paid(lots, mortgaged):
    pledged = lots if mortgaged else ()
    selling = scene(["trader", "expert"], (2500, 2500, 0, 0), ann=lots, mortgaged=pledged)
    offers = [Move("offer", {"partner": "bob", "give": lots, "take_cash": price}) for price in range(2500, 0, -20)]
    paid = next(m.args["take_cash"] for m in offers if not selling.refusal(m) and accepts(selling, **m.args))
    buying = scene(["trader", "expert"], (2500 + paid, 2500 - paid, 0, 0), bob=lots, mortgaged=pledged)
    assert not accepts(buying, take=lots, give_cash=paid)


@pytest.mark.parametrize(("houses", "move"), [({}, "pay_bail"), ({"orange": 5, "red": 3}, "try_for_doubles")])
def test_it_leaves_jail_early_and_hides_there_late(houses, move):
    prisoner = {"ann": {"jailed": True, "at": "jail"}}
    assert scene("expert", EVEN, bob=ORANGE + RED, houses=houses, players=prisoner).suggest().action == move
