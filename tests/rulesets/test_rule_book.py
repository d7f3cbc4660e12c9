from functools import cache

import pytest

from rulesdsl import RulesetError
from rulesdsl.loading import Recipe, load
from rulesdsl.table.rulebook import rule_book, rules_about
from tests.support import ROOT


def text_of(chapters):
    return "\n".join(line for title, paragraphs in chapters for line in (title, *paragraphs))


@cache
def book(*layers, **settings):
    return text_of(rule_book(load(Recipe("official", layers, tuple(settings.items())))))


def book_of(text, **options):
    return text_of(rule_book(load(Recipe("mine.yaml", text=text), **options)))


def test_every_paragraph_of_the_official_book_is_shown_and_covers_every_description():
    loaded = load(Recipe("official"), bots=["expert"])
    written = [
        len(each.body.section("paragraphs").entries) for _, each in loaded.merged.tree.section("rule_book").each()
    ]
    chapters = rule_book(loaded)
    assert [len(each.paragraphs) for each in chapters] == [1, *written]
    assert not [word for word in ("bot ", "Expert", "But see", "{") if word in text_of(chapters)]


@pytest.mark.parametrize(
    ("layer", "untrue", "true"),
    [
        ("no_auctions", ["goes to auction", "auctions the deeds", "highest bidder"], "stays with the bank"),
        ("auction_everything", ["buy it at its price", "If you decline"], "straight to auction"),
        ("sealed_bids", ["each bidder raises"], "one secret bid"),
        ("no_trading", ["you may trade", "Gifts", "A debtor may trade"], "never trade"),
        ("free_trade", ["are forbidden", "must sell for", "limits on trades"], "A debtor may trade only"),
        ("rent_immunity", ["cannot be waived", "cannot carry a promise"], "if only a free landing"),
        ("uneven_building", ["evenly"], "in any order"),
        ("unlimited_buildings", ["32 houses", "one is auctioned"], "never runs out"),
        ("shuffle_each_draw", ["shuffled once"], "before every draw"),
        ("free_parking_jackpot", ["bail are paid to the bank"], "into a pot"),
        ("short_game", ["4 houses", "3 tries"], "up to 3 houses"),
        ("tournament", ["a fee of", "Only the players who asked"], 'back into houses. (But see "Tournament rulings".)'),
        ("no_rent_in_jail", ["unless it is mortgaged.\n"], 'is mortgaged. (But see "No rent in jail".)'),
        ("uk", ["$", "US board"], "salary of £200"),
    ],
)
def test_a_house_rule_takes_out_what_it_makes_untrue(layer, untrue, true):
    assert [words for words in untrue if words not in book()] == []
    assert [words for words in untrue if words in book(layer)] == []
    assert true in book(layer)


def test_settings_show_in_the_text():
    text = book("time_limit", salary="400", round_limit="12")
    assert "salary of $400" in text and "After 12 rounds" in text and text.endswith("salary = 400\nround_limit = 12")
    assert "$200" not in text and "30 rounds" not in text


@pytest.mark.parametrize(
    "change",
    [
        "remove: rules.pay_salary",
        "rules: {pay_salary: {do: 'awarded(player, 1)'}}",
        "rules: {no_pay: {instead_of: pay_salary}}",
        "rules: {move_token: {do: 'lands(player, player.at)'}}",
        "rules: {pay_salary: {about: Wages are due.}}",
    ],
)
def test_a_users_layer_outdates_a_paragraph(change):
    text = book_of(f"extends: official\n{change}")
    assert "you a salary" not in text and "bail of $50" in text
    assert ("Wages are due." in text) == ("Wages" in change)


def test_a_layer_without_words_is_still_named():
    text = book_of("extends: official\nparams: {bail: 70}\nformulas: {rent: base * 2}")
    assert 'unless it is mortgaged. (But see "mine.yaml".)' in text
    assert text.endswith("mine.yaml\nbail: 70\nIts file does not describe it.")


def test_a_description_that_quotes_a_changed_number_is_left_out():
    tip = "extends: official\nname: Tips\nabout: Landing pays $1,000.\nparams: {tip: 1000}\n"
    tip += "rules: {pay_tip: {about: The bank tips you., on: lands, do: 'awarded(player, tip)'}}"
    assert book_of(tip).endswith("Tips\nLanding pays $1,000.\nThe bank tips you.")
    changed = text_of(rule_book(load(Recipe("mine.yaml", (), (("tip", "5"),), tip))))
    assert changed.endswith('Tips\nThe bank tips you. (But see "Settings".)\nSettings\ntip = 5')


def test_rules_without_a_book_lose_their_bots_notes():
    loaded = load(Recipe(str(ROOT / "tests" / "release" / "games" / "official.yaml")))
    assert any("bot" in rule.about for rule in loaded.compiled.program.rules)
    text = text_of(rule_book(loaded))
    assert "bot " not in text and "The decks are shuffled once." in text


def test_in_japanese():
    text = book_of("extends: [no_rent_in_jail]", lang="ja")
    assert "給料$200" in text and "（ただし、「" in text and "bank" not in text


def test_a_word_finds_paragraphs_and_parameters():
    loaded = load(Recipe("official"))
    assert [each.title for each in rules_about(loaded, "SALARY")] == ["A turn", "Numbers"]
    assert rules_about(loaded, "salary")[-1].paragraphs == ["salary: 200"]
    assert "repaying its loan" in text_of(rules_about(loaded, "unmortgage"))
    assert rules_about(loaded, "zebra") == []


@pytest.mark.parametrize(
    ("paragraph", "words"),
    [
        ("{of: rules.pay_salry, show: x}", "did you mean `pay_salary`"),
        ("{of: formulas.rent}", "needs `show`"),
        ("'{current.cash}'", "changes during a game"),
    ],
)
def test_mistakes(paragraph, words):
    with pytest.raises(RulesetError, match=words):
        book_of(f"extends: official\nrule_book: {{extra: {{paragraphs: {{one: {paragraph}}}}}}}")
