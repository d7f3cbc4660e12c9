from tests.bots.scenes import GROUPS, accepts, actions, play_out, scene

ORANGE, RED = GROUPS["orange"], GROUPS["red"]
EVEN = (1500, 1500, 1500, 1500)


def test_it_swaps_where_both_sides_complete_a_group():
    game = scene("family", EVEN, ann=(*ORANGE[:2], "illinois"), bob=(*RED[:2], "new_york"))
    play_out(game)
    assert game.value("new_york.owner == ann and illinois.owner == bob")


def test_it_takes_no_swap_that_completes_a_group_for_one_side_only():
    game = scene(
        ["trader", "family"], EVEN, ann=(*ORANGE[:2], "boardwalk", "illinois"), bob=(*RED[:2], "new_york", "baltic")
    )
    assert not accepts(game, give=["boardwalk"], give_cash=1000, take=["new_york"])
    assert not accepts(game, give=["illinois"], take=["baltic"])
    assert accepts(game, give=["illinois"], take=["new_york"])


def test_it_never_sells_a_completing_deed_for_cash():
    game = scene(["trader", "family"], (5000, 0, 0, 0), ann=ORANGE[:2], bob=("new_york", "baltic", *RED))
    assert not accepts(game, take=["new_york"], give_cash=5000)
    assert not accepts(game, take=["illinois"], give_cash=5000)
    assert accepts(game, take=["baltic"], give_cash=120)


def test_it_offers_no_cash_for_a_deed():
    game = scene("family", (5000, 0, 0, 0), ann=ORANGE[:2], bob=["new_york"])
    assert actions(play_out(game), "ann") == []


def test_it_keeps_its_reserve_from_a_lone_deed():
    assert not accepts(scene(["trader", "family"], (0, 60, 0, 0), ann=["baltic"]), give=["baltic"], take_cash=60)
