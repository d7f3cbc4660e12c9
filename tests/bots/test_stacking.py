"""The shipped bot files under house rules, other boards and users' layers."""

import json
import re

import pytest

from rulesdsl import Game, Move, load, loading, places
from rulesdsl.engine.batch import Job, run_interpreted
from tests.bots.scenes import GROUPS, accepts, actions, houses_on, play_out, scene
from tests.support import ROOT

BOTS = ["expert", "family"]
ORANGE, RED = GROUPS["orange"], GROUPS["red"]
EVEN = (1500, 1500, 1500, 1500)
HOUSE_RULES = sorted((places.RULESETS / "house_rules").glob("*.yaml"))
# A layer that changes tactics or removes something is tried alone. The rest are tried together.
ALONE = [
    path for path in HOUSE_RULES if re.search("^(tactics|remove):", path.read_text(encoding="utf-8"), re.MULTILINE)
]
DRAFTS = [ROOT / "tests" / "release" / "drafts" / f"{name}.yaml" for name in ("mega", "prosperity", "family")]
STACKS = {path.stem: [path] for path in ALONE + DRAFTS} | {"the_rest": ["uk", *sorted(set(HOUSE_RULES) - set(ALONE))]}
SPLIT = {"ann": (*ORANGE[:2], "illinois", "reading"), "bob": (*RED[:2], "new_york"), "cy": GROUPS["brown"]}


def moves_of(ruleset, bots, turns, start=None):
    game = Game(ruleset, ["ann", "bob", "cy", "di"], bots=bots, seed=5, max_turns=turns, start=start)
    return play_out(game)


@pytest.mark.parametrize("stack", STACKS)
def test_both_play_under_each_layer(stack):
    state = {
        "player": {name: {"cash": 900} for name in ("ann", "bob", "cy", "di")},
        "square": {deed: {"owner": name} for name, deeds in SPLIT.items() for deed in deeds},
    }
    moves = moves_of(
        load("official", layers=list(map(str, STACKS[stack]))),
        ["expert", "family", "expert", "family"],
        12,
        {"state": state},
    )
    assert "build" in actions(moves, "cy")


def test_a_bot_file_leaves_the_other_bots_alone():
    rules, bots = load("official"), ["trader", "cautious", "bold", "trader"]
    with_files = loading.load(loading.Recipe("official"), bots=BOTS).compiled
    alone = loading.load(loading.Recipe("official")).compiled
    job = Job(3, range(3), alone.bots(bots, 4), 200)
    assert set(BOTS) <= set(with_files.program.rows["bot"].ids) and not set(BOTS) & set(rules.bots)
    assert run_interpreted(with_files.interpreter, job) == run_interpreted(alone.interpreter, job)


@pytest.mark.parametrize("bot", BOTS)
def test_it_repays_a_bank_loan(bot):
    game = scene(bot, EVEN, layers=["bank_loans"], players={"ann": {"borrowed": 300}})
    play_out(game)
    assert (game.value("ann.borrowed"), game.value("ann.cash")) == (0, 1200)


@pytest.mark.parametrize("bot", BOTS)
def test_it_makes_one_sealed_bid_near_the_deeds_worth(bot):
    game = scene(["trader", bot], EVEN, layers=["sealed_bids"], stop="kentucky")
    game.apply(Move("decline"))
    game.apply(Move("drop_out"))
    assert 110 < game.suggest().args["amount"] < 440


@pytest.mark.parametrize("bot", BOTS)
def test_it_charges_for_free_landings(bot):
    game = scene(
        ["trader", bot], EVEN, layers=["rent_immunity"], ann=(*RED[:2], "new_york"), bob=(*ORANGE[:2], "illinois")
    )
    assert accepts(game, give=["new_york"], take=["illinois"], give_cash=150)
    assert not accepts(game, give=["new_york"], take=["illinois"], give_cash=150, take_landings=10)


def test_the_expert_keeps_its_own_prices_under_rent_immunity():
    game = scene(["trader", "expert"], EVEN, layers=["rent_immunity"], ann=ORANGE[:2], bob=["new_york"])
    assert not accepts(game, take=["new_york"], give_cash=400)


def test_a_users_names_do_not_meet_the_experts(tmp_path):
    mine = tmp_path / "mine.yaml"
    mine.write_text(
        "extends: official\nparams: {fairness_percent: 7}\nstate: {player: {next_look: bool}}\n"
        "formulas: {gain(player): fairness_percent, next_site: go}\n"
        "rules:\n  note_buyer:\n    on: turn_ended\n    when: not current.next_look and next_site == go\n"
        "    do: awarded(current, gain(current))\n"
    )
    game = scene("expert", (900, 0, 0, 0), layers=[mine], ann=ORANGE)
    play_out(game)
    assert (houses_on(game, "orange"), game.value("ann.cash")) == ([3, 3, 3], 7)


def test_the_expert_builds_where_a_changed_board_pays_best(tmp_path):
    dear = tmp_path / "dear.yaml"
    dear.write_text(
        "extends: official\ntables: {groups: {rows: {orange: {house_cost: 300}, green: {house_cost: 100}}}}"
    )
    game = scene("expert", (900, 0, 0, 0), layers=[dear], ann=ORANGE + GROUPS["green"])
    play_out(game)
    assert (houses_on(game, "orange"), houses_on(game, "green")) == ([0, 0, 0], [3, 3, 3])


@pytest.mark.parametrize(("cash", "taken"), [(600, True), (240, False)])
def test_the_experts_prices_follow_the_currency(tmp_path, cash, taken):
    """In a currency 10,000 times as small, it answers alike."""
    scale, rules = 10_000, Game(load("official"), 2, seed=1)
    deeds = {deed: rules.value(f"{deed}.price") for deed in rules.value("set(s for s in squares if s.kind == street)")}
    yen = tmp_path / "yen.json"
    board = {
        d: {"price": price * scale, "rent": [r * scale for r in rules.value(f"{d}.rent")]} for d, price in deeds.items()
    }
    groups = {group: {"house_cost": rules.value(f"{group}.house_cost") * scale} for group in GROUPS}
    params = {name: rules.value(name) * scale for name in ("starting_cash", "salary", "bail")}
    yen.write_text(
        json.dumps({"extends": "official", "params": params, "board": board, "tables": {"groups": {"rows": groups}}})
    )
    for layers, unit in ([], 1), ([yen], scale):
        game = scene(
            ["trader", "expert"], [n * unit for n in (650, 500, 500, 500)], layers=layers, ann=RED[:2], bob=["illinois"]
        )
        assert accepts(game, take=["illinois"], give_cash=cash * unit) == taken


def test_the_expert_stays_within_the_step_limit_on_a_large_board(tmp_path):
    """Ann and Bob each have 25 whole groups, and lack one street of 20 more, which the other holds."""
    street = {"kind": "street", "price": 100, "rent": [6, 30, 90, 270, 400, 550]}
    board = {f"street_{g}_{n}": {**street, "group": f"group_{g}"} for g in range(90) for n in range(3)}
    groups = {f"group_{g}": {"house_cost": 50} for g in range(90)}
    large = tmp_path / "large.json"
    large.write_text(json.dumps({"extends": "official", "board": board, "tables": {"groups": {"rows": groups}}}))
    anns = [f"street_{g}_{n}" for g in range(90) for n in range(3) if (g % 2 == 0) != (g >= 50 and n == 0)]
    game = scene("expert", EVEN, layers=[large], ann=anns, bob=sorted(set(board) - set(anns)))
    assert game.refusal(game.suggest()) is None
