import re

import pytest

from tests.support import invoke

LAYER = """\
extends: game
remove: rules.browse
formulas:
  pay: base + 1
events:
  lands: "{player} stops."
rules:
  toll:
    on: lands
    before: move
  no_wages:
    instead_of: wages
    when: turn_number > 9
  wages:
    when: square == park
  thanks:
    on: ticket
"""


@pytest.fixture
def show(folder):
    (folder / "layer.yaml").write_text(LAYER)

    def lines(*arguments):
        result = invoke("show", "layer", *arguments)
        assert result.exit_code == 0, result.output
        return [re.sub(" +", " ", line.strip()) for line in result.stdout.splitlines() if line]

    return lines


def test_an_event_has_its_parameters_who_fires_it_and_its_rules_in_order(show):
    assert show("lands") == [
        "events:",
        'lands(player, square): "{player} stops." # layer.yaml:6',
        "It replaces:",
        'lands(player, square): "{player} lands on {square}." # game.yaml:25',
        "Parameters: player (a player), square (a square)",
        "Fired by:",
        "rules.walk game.yaml:30",
        "Rules that run on it, in order:",
        "1. toll layer.yaml:8",
        "2. move game.yaml:31",
        "3. wages layer.yaml:14",
        "when square == park",
        "instead of wages: no_wages layer.yaml:11",
        "when turn_number > 9",
    ]


def test_each_part_has_its_own_place(show):
    assert show("rules.wages")[1:5] == [
        "wages: # game.yaml:34",
        "on: lands # game.yaml:35",
        "when: square == park # layer.yaml:15",
        "do: paid(player, pay(player)) # game.yaml:37",
    ]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("turn", "1. walk game.yaml:28"),
        ("drew", "Parameters: player (a player), card (a card)"),
        ("paid", "decks.luck.cards.gift game.yaml:18"),
        ("ticket", "1. thanks layer.yaml:16"),
        ("ticket", "Parameters: player (a player), square (a square)"),
        ("leave", "decisions.shopping game.yaml:46"),
        ("shopping", "ticket game.yaml:49"),
        ("pay", "Its `base` is:"),
        ("pay(player)", "pay(player): wage # game.yaml:23"),
        ("bonus", "Value: 20"),
        ("bonus", "board.shop game.yaml:13"),
        ("shop.price", "price: bonus # game.yaml:13"),
        ("affordable", "affordable: player.cash >= square.price # game.yaml:52"),
        ("player.at", "rules.move game.yaml:33"),
        ("player.at", "Assigned by:"),
        ("HOME", "name: Home # game.yaml:12"),
        ("events", "setup: once, before the first turn"),
        ("browse", "rules.browse is removed at layer.yaml:2."),
        ("events", 'paid(player, int amount): "{player} is paid {amount as cash}." # game.yaml:26'),
    ],
)
def test_names_and_paths(show, name, line):
    assert line in show(name)


def test_users_are_found_by_meaning_and_not_by_spelling(show, folder):
    (folder / "more.yaml").write_text(
        "state: {game: {at: int}}\nrules:\n  tick: {on: turn, do: game.at += sum(wage for wage in 1 .. 2)}"
    )
    assert show("player.at", "--with", "more")[5:] == [
        "Assigned by:",
        "rules.move game.yaml:33",
        "Read by:",
        "rules.walk game.yaml:30",
    ]
    # `pay` reads it through its `base`, and `tick` only has a loop variable of that name.
    assert show("params.wage", "--with", "more")[3:] == [
        "Used by:",
        "params.bonus game.yaml:6",
        "formulas.pay game.yaml:23",
    ]


def test_a_built_in_is_described(folder):
    assert "How many steps forward" in invoke("show", "game", "distance").stderr


def test_every_entry_of_a_name_is_shown(show, folder):
    (folder / "more.yaml").write_text("rules:\n  wage: {on: setup}")
    assert {"params:", "rules:"} <= set(show("wage", "--with", "more"))


def test_a_setting_is_a_place_too(show):
    assert show("wage", "--set", "wage=7")[1] == "wage: 7 # --set"


@pytest.mark.parametrize(
    ("typo", "meant"), [("lnads", "lands"), ("rules.wagse", "rules.wages"), ("rules.paid", "events.paid")]
)
def test_a_typo_gets_its_near_match(folder, typo, meant):
    result = invoke("show", "game", typo)
    assert result.exit_code == 2
    assert f"did you mean `{meant}`?" in result.stderr


def test_nothing_steers_the_terminal(folder):
    (folder / "a\x1b[2J.yaml").write_text("extends: game\nparams: {wage: 1}")
    assert "\x1b" not in invoke("show", "a\x1b[2J.yaml", "wage", color=True).output
    assert "\x1b" not in invoke("show", "game", "\x1b[2J", color=True).output
