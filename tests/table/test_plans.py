"""Several moves at once, a debtor's plan, and when a person is asked whether they are sure."""

import pytest

from rulesdsl import IllegalMove, Move
from tests.table.seated import KIM, RULES, after_kims_turn, asked, cash, make, question, square, table_for

SWEETS = """
players: 2
state: {player: {coins: {type: int, initial: 1}}}
rules: {go: {on: turn, do: ask player shop}}
decisions: {shop: {ask: A sweet?, default: sweet}}
actions:
  sweet: {during: shop, do: [player.coins -= 1, eliminate player if player.coins < 0]}
  toy: {during: shop}
"""
ORANGES = ("st_james", "tennessee", "new_york")


def follow(table, plan):
    table.submit_all(KIM, [Move(**move) for move in plan["moves"]])
    table.play_on()


def test_a_group_is_built_evenly_by_one_command_and_taken_back_by_one_undo():
    table = after_kims_turn()
    plan = table.plan(KIM, "build", ["orange"], 4)
    assert plan["changes"] == [{"label": "Cash", "before": "$1,500", "after": "$1,100"}] and cash(table, "Kim") == 1500
    follow(table, plan)
    assert [square(table, id)["marks"] for id in ORANGES] == ["1h", "1h", "2h"]
    assert table.undo() and not any(square(table, id)["marks"] for id in ORANGES)


@pytest.mark.parametrize(
    ("action", "rows", "times", "why"),
    [
        ("build", ["orange", "brown"], 25, "only 18 of the 25.*affordable"),
        ("build", ["baltic"], 2, "only 1 of the 2.*evenly"),
        ("mortgage", ["baltic", "reading"], None, "only 1 of the 2"),
        ("build", ["orange"], 0, "from 1 to 200"),
    ],
)
def test_what_cannot_be_made_whole_is_refused(action, rows, times, why):
    table = after_kims_turn()
    with pytest.raises(IllegalMove, match=why):
        table.plan(KIM, action, rows, times)


def test_moves_that_are_sent_together_are_made_whole_or_not_at_all():
    table = after_kims_turn()
    version = table.version
    with pytest.raises(IllegalMove, match="already"):
        table.submit_all(KIM, [Move("mortgage", {"deed": "baltic"})] * 2)
    assert table.version == version and not square(table, "baltic")["dimmed"]


def test_a_group_with_no_number_leaves_out_what_was_never_open():
    table = after_kims_turn()
    make(table, KIM, "mortgage", deed="tennessee")
    moves = table.plan(KIM, "mortgage", ["orange"])["moves"]
    assert {move["args"]["deed"] for move in moves} == {"st_james", "new_york"}


def test_a_debtor_sees_the_means_and_a_plan_that_gives_up_no_more_than_it_must():
    table = table_for(rules=RULES + "      - transfer 1500 cash from kim to bank\nboard: {income_tax: {tax: 280}}\n")
    make(table, KIM, "throw", dice=[1, 3])
    # Half of $1,080. Boardwalk and the browns bring $260, so an orange must go, and then the browns need not.
    assert "$540" in question(table)["means"]
    plan = question(table)["plan"]
    assert [move["args"].get("deed", move["action"]) for move in plan["moves"]] == ["boardwalk", "st_james", "pay"]
    follow(table, plan)
    assert cash(table, "Kim") == 10 and asked(table)[1] == "manage"


def test_only_a_move_that_puts_its_player_out_is_confirmed():
    table = table_for(rules=SWEETS)
    assert not table.confirms(KIM, Move("sweet"))
    make(table, KIM, "sweet")
    make(table, 1, "toy")
    assert table.confirms(KIM, Move("sweet")) and not table.confirms(KIM, Move("toy"))


@pytest.mark.parametrize("seed", range(4))
def test_whether_to_confirm_tells_nothing_of_the_dice(seed):
    table = table_for(
        rules=SWEETS.replace("player.coins -= 1", "'player.coins -= 2 * (sum(roll(1, 2)) - 1)'"), seed=seed
    )
    assert table.confirms(KIM, Move("sweet"))
