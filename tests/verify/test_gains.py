from pathlib import Path

import pytest

from tests.support import invoke

QUICK = "--games", 3, "--max-turns", 60
SHOP = """
params: {{price: 10, refund: {refund}}}
state: {{player: {{has: bool, sold: int, today: {{type: int, per: turn}}}}}}
rules: {{deal: {{on: setup, do: transfer 50 coins from bank to p for p in players}}}}
actions:
  take:
    during: pause
    again: true
    require: {{can: not player.has and player.coins >= price and {limit}}}
    do: [player.has = true, transfer price coins from player to bank, player.today += 1]
  give_back:
    during: pause
    again: {again}
    require: {{can: player.has}}
    do: [player.has = false, transfer refund coins from bank to player, player.sold += 1]
"""


def shop(refund=11, limit="true", again="true"):
    return SHOP.format(refund=refund, limit=limit, again=again)


def gains(diagnostics):
    return [each for each in diagnostics if each["code"] == "endless-gain"]


def test_a_cycle_that_pays_is_shown_as_a_scenario_that_passes_once_it_is_fixed(write, report):
    (found,) = gains(report(write(shop()), *QUICK)[0])
    assert (found["severity"], found["line"]) == ("warning", 11) and found["message"].endswith("with 1 more coins")
    assert "expectation is false" in invoke("test", write(shop() + found["scenario"])).stdout
    assert invoke("test", write(shop(refund=10) + found["scenario"])).exit_code == 0


@pytest.mark.parametrize(
    "changes",
    [{"refund": 10}, {"limit": "player.today < 200"}, {"limit": "player.coins < 5000"}, {"again": "false"}],
    ids=["even", "counted", "capped", "ends the turn"],
)
def test_a_cycle_that_does_not_pay_without_end_is_no_warning(write, report, changes):
    assert gains(report(write(shop(**changes)), *QUICK)[0]) == []


@pytest.mark.parametrize(
    ("do", "endless"),
    [
        ("transfer 1 coins from bank to player", True),
        ("transfer 1 coins from bank to player if sum(roll(1, 2)) == 2", True),
        ("transfer 1 coins from p to player for p in players if p != player and p.coins > 0", False),
        ("[transfer 1 coins from bank to player, player.steps -= 1]", False),
    ],
    ids=["free", "by chance", "from rivals", "for a price"],
)
def test_one_move_alone(write, report, do, endless):
    text = f"actions:\n  beg:\n    during: pause\n    again: true\n    do: {do}\n"
    assert len(gains(report(write(text), *QUICK)[0])) == endless


def test_the_number_to_blame_is_the_one_without_which_nothing_is_gained(write, report):
    text = "params:\n  mortgage_percent: 40\n  interest_percent: -50\n"
    (found,) = gains(report(write(text, extends="official"), "--games", 1)[0])
    assert found["line"] == 4 and "unmortgage(" in found["scenario"]


def test_an_action_of_the_authors_and_an_inherited_one(report):
    (found,) = gains(report(Path(__file__).parent / "cases" / "pawnshop.yaml", "--games", 1)[0])
    assert (found["code"], found["line"]) == ("endless-gain", 6)
    assert found["scenario"].count(" pawn(") == found["scenario"].count(" unmortgage(") == 2


def test_it_can_be_accepted_at_any_of_its_actions(write):
    text = shop().replace("  take:\n", "  take:\n    accept_warnings: {endless-gain: A sandbox.}\n")
    result = invoke("validate", write(text), *QUICK, "--strict")
    assert result.exit_code == 0 and "1 warning from play accepted" in result.stdout
