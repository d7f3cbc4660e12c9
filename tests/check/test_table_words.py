"""What a ruleset tells a table: aliases, amounts, labels, and what a layer's `remove` leaves out."""

import pytest

from rulesdsl import RulesetError
from rulesdsl.loading import Recipe, load


def program(text, **options):
    loaded = load(Recipe("mine.yaml", text=text), **options)
    assert not loaded.compiled.warnings
    return loaded.compiled.program


def card(found, id):
    return found.card_words[found.rows["card"].ids.index(id)]


def test_a_cards_amounts_follow_its_statements():
    found = program(
        "extends: uk\ndecks: {chest: {cards: {doctor: {do: 'fined(player, salary * 10)'},"
        " school: {do: 'transfer 7 cash from player to bank'},"
        " hospital: {do: 'fined(player, percent_of(player.cash, 5))'}}}}"
    )
    wanted = {"doctor": ("£2,000",), "school": ("£7",), "hospital": (), "birthday": ("£10",), "back_three": ()}
    assert {id: card(found, id).amounts for id in wanted} == wanted
    assert card(found, "street_repairs").amounts == ("£40", "£115")


def test_aliases_follow_the_board_and_gain_their_translations():
    assert "advance to Mayfair" in card(program("extends: uk"), "to_boardwalk").aliases
    found = program("extends: official", lang="ja")
    assert {"GOへ進む", "advance to GO"} <= set(card(found, "chance_go").aliases)
    assert all(not each.aliases[0].isascii() for each in found.card_words)
    assert "買う" in next(each for each in found.actions if each.name == "buy").aliases
    assert {each.label for each in found.fields if each.name in ("cash", "mortgaged")} == {"現金", "抵当中"}


def test_a_column_may_still_be_called_aliases():
    found = program("columns: {card: {aliases: int}}\ndecks: {pack: {cards: {ace: {aliases: 3}}}}\nboard: [start]")
    assert found.tables[found.rows["card"].columns["aliases"].table][0] == 3
    assert card(found, "ace").aliases == ()


def test_a_rule_during_a_decision_follows_the_repeatable_actions_of_any_layer():
    [rule] = [each for each in program("extends: [bank_loans, no_trading]").rules if each.name == "reopen_for_replies"]
    assert set(rule.on) == {"build", "sell", "sell_down", "mortgage", "unmortgage", "borrow", "repay"}


def test_what_a_layer_cannot_know_of_goes_with_what_it_removes():
    found = program(
        "extends: official\nremove: [rules.negotiate, rules.reopen_dealing, state.game.dealing, tables.tokens.rows.cat]"
    )
    assert "reopen_for_replies" not in [rule.name for rule in found.rules]
    assert found.view.token is None and found.view.icon is not None


def test_only_an_open_bid_is_one():
    assert program("extends: official").view.bids == {"bid"}
    assert program("extends: sealed_bids").view.bids == set()


def test_a_group_is_a_row():
    with pytest.raises(RulesetError, match="a group is a row"):
        program("extends: official\nview: {group: square.price}")


def test_a_layers_own_is_person_leaves_the_inherited_rules_alone():
    own = "formulas: {is_person(square): true}\n"
    own += "rules: {tip: {on: lands, when: is_person(square), do: 'awarded(player, 1)'}}"
    assert "tip" in [rule.name for rule in program(f"extends: official\n{own}").rules]
