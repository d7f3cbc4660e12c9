"""`show RULESET` prints one file that plays as the stack does."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesdsl import Game, load
from rulesdsl.author.emit import quoted
from rulesdsl.author.show import merged_text
from rulesdsl.diagnostics import UNPRINTABLE
from tests.support import invoke, load_text

LAYERS = {
    "base": """
formulas:
  rent: base + 1
  bail_for: max(base, base * 2)
  deeds(player): set(s for s in base for player in players)
""",
    "added parameters": """
formulas:
  percent_of(int amount, int percent, int extra, bool twice): base + extra
events:
  awarded(player, int amount, squares why, player giver): "{player} gets {amount + percent_of(1, 1, 0, true)}."
decisions:
  manage(int tries): {}
""",
    "anchors": """
board:
  shed: {name: "Shed: the, #1 {{old}} one", kind: corner, before: baltic}
  barn: {kind: corner, after: shed}
  jail: {after: virginia}
rules:
  toll: {on: lands, before: offer_deed, do: "fined(player, 3)"}
  rebate: {on: lands, before: toll, when: player.cash % 2 == 0, do: "awarded(player, 1)"}
  no_tax: {instead_of: charge_tax}
  half_tax: {instead_of: charge_tax, do: "fined(player, 7)"}
""",
    "tactics": """
tactics:
  purchase:
    never_cheap: decline if square.price < 150
    always_railroads: buy if square.kind == railroad
decisions:
  purchase:
    default: {last: buy}
bots:
  miser: {reserve: 900}
tables:
  tokens:
    rows: {owl: {name: "null"}}
""",
    "removals": """
remove: [board.luxury_tax, decks.chance.cards.speeding, rules.auction_deed]
formulas:
  missing: set()
rules:
  pay_salary: {when: }
""",
}


def game_of(*arguments):
    result = invoke("play", *arguments, "--seed", 5, "--max-turns", 60, "--format", "json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def assert_plays_the_same(tmp_path, *arguments):
    shown = invoke("show", *arguments)
    assert shown.exit_code == 0, shown.output
    flat = tmp_path / "flat.yaml"
    flat.write_text(shown.stdout, encoding="utf-8")
    assert not {"extends", "remove"} & set(yaml.safe_load(shown.stdout))
    assert game_of(flat) == game_of(*arguments)
    return flat


@pytest.mark.parametrize(
    "stack",
    [
        "stock_street",
        "snakes_and_ladders",
        "uk free_parking_jackpot rent_immunity speed_die rising_bail bank_loans first_lap_no_buying sealed_bids",
        "short_game no_trading no_auctions uneven_building income_tax_choice no_rent_in_jail",
    ],
)
def test_shipped_rulesets(stack, tmp_path):
    assert_plays_the_same(tmp_path, *stack.replace(" ", " --with ").split())


@pytest.mark.parametrize("name", LAYERS)
def test_what_leans_on_layers_is_written_out(name, tmp_path):
    layer = tmp_path / "layer.yaml"
    layer.write_text("extends: official" + LAYERS[name], encoding="utf-8")
    assert_plays_the_same(tmp_path, layer, "--set", "salary=123")


@pytest.mark.parametrize("stack", ["official --with no_trading", "official --with rent_immunity"])
def test_bot_files_are_written_out(stack, tmp_path):
    bots = "--bot", "expert", "--bot", "family"
    flat = tmp_path / "flat.yaml"
    flat.write_text(invoke("show", *stack.split(), *bots).stdout, encoding="utf-8")
    assert {"expert", "family"} <= set(yaml.safe_load(flat.read_text(encoding="utf-8"))["bots"])
    assert game_of(flat, *bots) == game_of(*stack.split(), *bots)


def test_bases_compose_in_load_order(tmp_path):
    for name, formula in {"a": "base + 1", "b": "base * 10"}.items():
        (tmp_path / f"{name}.yaml").write_text(f"formulas: {{bail_for: {formula}, bail_for_base: 7}}")
    flat = assert_plays_the_same(tmp_path, "official", "--with", tmp_path / "a.yaml", "--with", tmp_path / "b.yaml")
    game = Game(load(flat), seed=1)
    assert (game.value("bail_for(current)"), game.value("bail_for_base")) == (510, 7)


def test_a_hidden_parameter_still_reaches_base(tmp_path):
    (tmp_path / "a.yaml").write_text("formulas: {'twice(int n)': 2 * n}")
    (tmp_path / "b.yaml").write_text("extends: a\nformulas: {twice: sum(base + n for n in 1 .. 3)}")
    text = invoke("show", tmp_path / "b.yaml").stdout
    assert Game(load(text=text), max_turns=0).value("twice(10)") == 3 * 20 + 6


def test_arguments_are_added_inside_a_calls_own_brackets(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "formulas:\n  one: 1\n  half(int n): n / 2\n  all: (half((one))) + ( one ) + one()"
    )
    (tmp_path / "b.yaml").write_text("extends: a\nformulas:\n  half(int n, int up): (base) + up + 10")
    text = invoke("show", tmp_path / "b.yaml").stdout
    assert Game(load(text=text), max_turns=0).value("all") == 10 + 1 + 1


def test_a_test_on_rules_keeps_its_answer(tmp_path):
    rules = "rules: {a: {on: setup}, b: {on: setup, when: true}}\n"
    (tmp_path / "a.yaml").write_text(rules + "formulas:\n  one: rules_as_written(a)\n  both: rules_as_written(a, b)")
    (tmp_path / "b.yaml").write_text("extends: a\nrules: {b: {when: false}}")
    for ruleset in (load(tmp_path / "b.yaml"), load(text=invoke("show", tmp_path / "b.yaml").stdout)):
        game = Game(ruleset, max_turns=0)
        assert (game.value("one"), game.value("both")) == (True, False)


def test_showing_the_shown_changes_nothing():
    text = merged_text(load_text("extends: official" + LAYERS["anchors"] + "name: Anchors"))
    assert merged_text(load_text(text)) == text


@settings(max_examples=300)
@given(st.text(" :#,[]{}'\"\\-?!&*|>%@`~a1(é\u3000\t", max_size=6).filter(lambda text: not UNPRINTABLE.search(text)))
def test_any_text_is_read_back_as_it_was(text):
    written = f"a: {quoted(text)}\nb: [{quoted(text, True)}]\nc:\n  - {quoted(text)}\nd:\n  {quoted(text)}: 1"
    assert yaml.load(written, yaml.BaseLoader) == {"a": text, "b": [text], "c": [text], "d": {text: "1"}}


def test_the_cells_of_a_removed_column_go_too(tmp_path):
    (tmp_path / "a.yaml").write_text("columns: {square: {fee: int}}\nboard: {home: {fee: 1}}")
    (tmp_path / "b.yaml").write_text("extends: a\nremove: columns.square.fee")
    assert "fee" not in assert_plays_the_same(tmp_path, tmp_path / "b.yaml").read_text()
