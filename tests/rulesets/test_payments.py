"""The log says that money moved only if it did, whatever a layer does to the rule that moves it."""

from pathlib import Path

import pytest

import rulesdsl
from tests.support import invoke

OWED = "Ann owes Bob $4 in rent."
RENT = "charged_rent(player, baltic, 4)"
START = {"player": {"Ann": {"cash": 100}, "Bob": {"cash": 100}}, "square": {"baltic": {"owner": "Bob"}}}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outcome(layer, statement, lang=None):
    """The sentences of a statement that opens Ann's turn, and the cash that she and Bob then have."""
    text = f"rules: {{trial: {{on: turn, before: take_turn, do: ['{statement}', win player]}}}}\nextends: official"
    Path("layer.yaml").write_text(f"extends: official\n{layer}")
    rules = rulesdsl.load(text=text, layers=["layer.yaml"], lang=lang)
    told = []
    game = rulesdsl.Game(rules, ["Ann", "Bob"], start={"state": START}, log=told.append)
    while game.request:
        game.apply(game.suggest())
    return [entry.text for entry in told if entry.text], game.value("Ann.cash"), game.value("Bob.cash")


@pytest.mark.parametrize(
    ("layer", "log", "paid"),
    [
        ("", ["Ann pays Bob $4 in rent."], 4),
        ("rules: {collect_rent: {about: In other words.}}", ["Ann pays Bob $4 in rent."], 4),
        ("rules: {waive: {instead_of: collect_rent}}", [OWED], 0),
        ("rules: {waive: {instead_of: settle_debt}}", [OWED], 0),
        ("remove: rules.collect_rent", [OWED], 0),
        ("rules: {collect_rent: {when: amount > 4}}", [OWED], 0),
        ("rules: {waive: {instead_of: collect_rent, when: amount > 4}}", [OWED, "Ann pays Bob $4."], 4),
        ("rules: {collect_rent: {do: 'owes(player, square.owner, amount / 2)'}}", [OWED, "Ann pays Bob $2."], 2),
    ],
)
def test_rent(layer, log, paid):
    assert outcome(layer, RENT) == (log, 100 - paid, 100 + paid)


@pytest.mark.parametrize(
    ("rule", "statement", "sentence"),
    [
        ("collect_fine", "fined(player, 5)", "Ann owes $5."),
        ("collect_present", "brings_present(player, baltic.owner, 5)", "Ann owes Bob $5."),
        ("pay_everyone", "pays_each(player, 5)", "Ann owes each player $5."),
        ("pay_award", "awarded(player, 5)", "Ann is due $5."),
        ("hand_out_deed", "buys(player, reading, 5)", "Ann is to buy Reading Railroad for $5."),
        ("put_up_building", "builds(player, baltic, 5)", "Ann is to build a house on Baltic Avenue for $5."),
    ],
)
def test_any_other_payment_that_is_waived(rule, statement, sentence):
    assert outcome(f"rules: {{waive: {{instead_of: {rule}}}}}", statement) == ([sentence], 100, 100)


def test_in_japanese():
    log, _, _ = outcome("rules: {waive: {instead_of: collect_rent}}", RENT, "ja")
    assert log == ["AnnはBobにレンタル料$4を請求されました。"]


def test_the_merged_text_of_a_ruleset_without_the_rule_loads(tmp_path):
    (tmp_path / "free.yaml").write_text("extends: official\nremove: rules.collect_rent")
    assert rulesdsl.load(text=invoke("show", "free.yaml").stdout).name


def test_a_users_own_event_does_not_collide_with_the_one_that_logs_a_payment():
    layer = (
        "events: {debt_paid(square): '{square} is even.'}\n"
        "rules: {waive: {instead_of: collect_rent, when: amount > 4}, note: {on: charged_rent, do: debt_paid(square)}}"
    )
    assert outcome(layer, RENT) == ([OWED, "Ann pays Bob $4.", "Baltic Avenue is even."], 96, 104)
    assert outcome(layer, RENT, "ja")[0][1] == "AnnはBobに$4を支払いました。"
