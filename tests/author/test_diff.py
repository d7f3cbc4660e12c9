import pytest

from rulesdsl import loading
from rulesdsl.author.diff import describe_changes
from tests.support import invoke

CHANGES = {
    "params: {wage: 11}": [
        "The parameter wage changes from 10 to 11.",
        "The parameter bonus changes from 20 to 22.",
        'The price of the square shop ("Shop") changes from 20 to 22.',
    ],
    "params: {wage: 5 + 5}\nformulas: {pay: '  wage '}": [],
    "players: 3": ["The game is for 3 players, not 2 to 4."],
    "about: No more wages.\nname: Unpaid\nremove: rules.wages": [
        "With Unpaid: No more wages.",
        "The rule wages is gone.",
    ],
    "board: {inn: {name: Inn, price: 3, before: park}}": ['New square inn ("Inn"), after Shop: price 3.'],
    "board: {park: {name: Zoo}}": ['The square park ("Park") is now called "Zoo".'],
    "board: {home: {after: park}}": ['The square home ("Home") now comes after Park.'],
    "decks: {luck: {cards: {gift: {do: 'paid(player, wage)'}}}}": [
        'The card gift ("A gift") has a new effect: the player is paid $10. It was: the player is paid $5.'
    ],
    "rules: {tip: {on: lands, when: square == park, do: 'paid(player, 2)'}}": [
        "New rule tip: when a player lands on a square, if `square == park`: the player is paid $2."
    ],
    "rules: {tip: {on: setup, about: Nothing yet.}}": ["New rule tip: on setup: nothing happens. Nothing yet."],
    "rules: {wages: {when: square == park}}": [
        "The condition of the rule wages changes from `square == home` to `square == park`."
    ],
    "rules: {move: {after: browse}}": ["The rules on lands are in a new order: wages, browse, move."],
    "formulas: {pay: base * 2}": ["The formula pay is now `base * 2`, where base is what it was."],
    "formulas: {pay: bonus}": ["The formula pay changes from `wage` to `bonus`."],
    "remove: actions.ticket.require.affordable": ["The requirement affordable of the action ticket is gone."],
    "actions: {beg: {during: shopping, require: {poor: player.cash == 0}, do: 'paid(player, 1)'}}": [
        'New action beg ("Beg"), on offer at shopping: the player is paid $1.'
    ],
    "actions: {ticket: {again: true, secret: false}}": ["The action ticket is now repeatable."],
    "report: {elimination: bust}": ["Results are reported differently, in elimination.name."],
    "bots: {default: {own_tactics_for: [leave, ticket], tactics: {shopping: {always: ticket}}}}": [
        "New tactic always of the bot default at shopping: `ticket`.",
        "The bot default uses no shared tactic for leave and ticket.",
    ],
    "view: {rank: player.cash, stock: {wage: '{wage}'}}": ["The table is drawn differently, in rank and stock.wage."],
    "tactics: {shopping: {keen: ticket}}": ["New tactic keen for the bots at shopping: `ticket`."],
    "resources: {cash: {show: '£{}'}}": ['The format of the resource cash changes from "${}" to "£{}".'],
}


@pytest.mark.parametrize("layer", CHANGES)
def test_each_change_is_one_sentence(folder, layer):
    (folder / "layer.yaml").write_text(f"extends: game\n{layer}", encoding="utf-8")
    result = invoke("diff", "game", "layer")
    assert (result.exit_code, result.stdout.splitlines()) == (0, CHANGES[layer] or ["There is no difference."])


@pytest.mark.parametrize(
    ("hole", "words"),
    [
        ('if true then "a" else "b"', "a or b"),
        ('if true then "a" else if false then "b" else "c"', "..."),
        ('if true then home.name else "b"', "..."),
        ('if true then "a" else ""', ""),
    ],
)
def test_a_hole_that_chooses_is_not_told_as_one_of_its_choices(folder, hole, words):
    (folder / "layer.yaml").write_text(f"extends: game\nevents:\n  told: It is {{{hole}}}!")
    assert invoke("diff", "game", "layer").stdout == f'New event told: "It is {words}!"\n'


def test_long_code_is_cut_to_where_it_differs(folder):
    for name, middle in (("a", "7"), ("b", "8")):
        (folder / f"{name}.yaml").write_text(f"formulas:\n  long: {'1 + ' * 20}{middle}{' + 2' * 20}")
    assert (
        invoke("diff", "a", "b").stdout == "The formula long changes from `... 1 + 7 + 2 ...` to `... 1 + 8 + 2 ...`.\n"
    )


def test_layers_and_settings_go_on_the_second(folder):
    assert (
        invoke("diff", "game", "--set", "bonus=1").stdout == invoke("diff", "game", "game", "--set", "bonus=1").stdout
    )
    assert "bonus changes from 20 to 1" in invoke("diff", "game", "--set", "bonus=1").stdout
    assert invoke("diff", "game").exit_code == 2


def test_a_shipped_ruleset_differs_from_the_official_one_both_ways():
    official = loading.load(loading.Recipe("official"))
    for name in ("official", "uk", "stock_street", "rent_immunity", "speed_die", "no_trading"):
        other = loading.load(loading.Recipe(name))
        assert (
            bool(describe_changes(official, other)) == bool(describe_changes(other, official)) == (name != "official")
        )
