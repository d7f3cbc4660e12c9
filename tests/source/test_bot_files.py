"""Bots that are loaded only when `--bot` names them."""

import json
import pickle
from pathlib import Path

import pytest

import rulesdsl
from rulesdsl import loading
from rulesdsl.diagnostics import RulesetError
from rulesdsl.loading import Recipe
from rulesdsl.source.find import shipped, shipped_bots
from tests.support import ROOT, invoke

# Each player says one number, and the rules add `price` to it.
GAME = """\
players: 2 .. 4
params: {unit: 10}
columns: {bot: {nerve: int}}
bots: {plain: {nerve: 1}, wild: {nerve: 2}}
state: {player: {said: int, charged: int}}
formulas:
  price: max(0, 2 * unit)
  offer_of(player): price + player.bot.nerve
rules:
  ask_each: {on: turn, do: [ask player choose, player.charged = price]}
decisions:
  choose: {default: say(0)}
actions:
  say: {during: choose, args: {n: 0 .. 9999}, do: player.said = n}
  shout: {during: choose, do: player.said = 9999}
tactics:
  choose: {usual: say(offer_of(player))}
"""


@pytest.fixture(autouse=True)
def game(put):
    put("game.yaml", GAME)


def first_round(*bots, layers=(), ruleset="game", field="said", **params):
    rules = rulesdsl.load(ruleset, layers=layers, params=params)
    game = rulesdsl.Game(rules, players=len(bots) + 1, bots=bots, seed=1, max_turns=len(bots) + 1)
    while game.request:
        game.apply(game.suggest())
    return [game.value(f"{player}.{field}") for player in game.players]


def refused(*bots, layers=()):
    with pytest.raises(RulesetError) as caught:
        loading.load(Recipe("game", layers), bots=bots)
    return [(each.code, each.span.place) for each in caught.value.diagnostics if each.severity == "error"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("bots: {mine: {nerve: 5}}", 25),
        ("bots: [other]", 21),
        ("tactics: {choose: {new: say(7)}}", 7),
        ("tactics: {choose: {usual: say(8)}}", 8),
        ("remove: tactics.choose.usual", 0),
        ("params: {unit: 100}", 201),
        ("formulas: {price: base + 30}", 51),
        ("formulas: {offer_of: 3 * base}", 63),
        ("formulas: {'max(int a, int b)': 5}\ntactics: {choose: {new: 'say(max(1, 2))'}}", 5),
        ("columns: {bot: {luck: int}}\nbots: {mine: {luck: 4}}\ntactics: {choose: {new: say(player.bot.luck)}}", 4),
        (
            "state: {game: {seen: int}}\nrules: {note: {on: setup, do: game.seen = 6}}\n"
            "tactics: {choose: {n: say(game.seen)}}",
            6,
        ),
    ],
)
def test_a_bot_file_changes_its_own_bot_and_nothing_else(put, text, said):
    put("mine.yaml", f"extends: game\n{text}")
    assert first_round("mine", "wild") == [said, 22, 21]
    assert first_round("mine.yaml", field="charged") == [20, 20]


@pytest.mark.parametrize(
    ("house_rule", "said"),
    [
        ("tactics: {choose: {urgent: say(price + 1000)}}", [1030, 1020]),
        ("remove: tactics.choose.usual", [0, 0]),
        ("tactics: {choose: {usual: say(price)}}", [30, 20]),
        ("formulas: {price: 10 * base}", [307, 200 + 1]),
        ("params: {unit: 1}", [19, 3]),
        # The house rule has names of its own that the bot file has too.
        ("params: {extra: 500, mine: 1}\nformulas: {price: base + extra + mine}", [538, 522]),
    ],
)
def test_the_bot_sits_beneath_the_house_rules(put, house_rule, said):
    put(
        "mine.yaml",
        "extends: game\nparams: {extra: 7}\nformulas: {price: base + 10}\n"
        "tactics: {choose: {usual: say(price + extra)}}",
    )
    put("house.yaml", f"extends: game\n{house_rule}")
    assert first_round("mine", layers=["house"]) == first_round("mine", ruleset="house") == said


@pytest.mark.parametrize("removed", ["actions.shout", "formulas.spare"])
def test_what_leans_on_something_removed_is_left_out(put, removed):
    put("game.yaml", GAME.replace("formulas:", "formulas:\n  spare: true"))
    put(
        "mine.yaml", "extends: game\nformulas: {loud: spare}\ntactics: {choose: {first: shout if loud, second: say(3)}}"
    )
    put("house.yaml", f"extends: game\nremove: {removed}")
    assert (first_round("mine"), first_round("mine", layers=["house"])) == ([9999, 21], [3, 21])
    assert loading.load(Recipe("house"), bots=["mine"]).compiled.warnings == ()


def test_two_bot_files_keep_apart_and_one_may_start_from_another(put):
    for name, value in (("one", 1), ("two", 2)):
        put(f"{name}.yaml", f"extends: game\nparams: {{more: {value}00}}\nformulas: {{price: base + more}}")
    put("three.yaml", "extends: one\nparams: {more: 300}")
    assert first_round("three", "two", "one") == [321, 221, 121, 21]
    assert first_round("two", "three") == [221, 321, 21]


def test_a_rulesets_own_bot_of_that_name_wins(put):
    put("wild.yaml", "extends: game\ntactics: {choose: {new: say(7)}}")
    assert first_round("wild", "wild.yaml") == [22, 7, 21]
    put("house.yaml", "extends: game\nbots: {expert: {nerve: 3}, search: {nerve: 4}}")
    assert first_round("expert", "search", ruleset="house") == [23, 24, 21]


def test_a_game_with_no_bots_keeps_its_default_one(put):
    put("game.yaml", GAME.replace("bots: {plain: {nerve: 1}, wild: {nerve: 2}}\n", ""))
    put("mine.yaml", "bots: {mine: {nerve: 5}}")
    assert first_round("mine", "default") == [25, 20, 20]


@pytest.mark.parametrize(("bots", "default"), [("", 20), ("bots: {ours: {nerve: 3}}", 23)])
def test_a_house_rule_that_removes_every_bot_leaves_the_files(put, bots, default):
    put("mine.yaml", "extends: game\nbots: {mine: {nerve: 5}}")
    put("house.yaml", f"extends: game\nremove: bots\n{bots}")
    assert first_round("mine", ruleset="house") == [25, default]


def test_a_bot_named_as_a_layer_is_pointed_to_its_option():
    assert "`--bot expert`" in invoke("play", "game", "--with", "expert").stderr


def test_names_for_looking_ahead(put):
    put("mine.yaml", "extends: game")
    names = ["search", "search:wild", "search:./mine.yaml", "mine"]
    compiled = loading.load(Recipe("game")).compiled.with_bots(names)
    assert compiled.seating(names, 4) == (
        (0, True, "search:plain"),
        (1, True, "search:wild"),
        (2, True, "search:mine"),
        (2, False, "mine"),
    )
    assert compiled.with_bots(names) is compiled


def test_a_bot_is_named_in_a_new_command_as_it_was_found(put):
    put("ours/mine.yaml", "bots: [keen]")
    compiled = loading.load(Recipe("game"), bots=["ours/mine"]).compiled
    names = ["keen", "search:keen", "wild", "search:wild"]
    assert list(map(compiled.bot_option, names)) == ["ours/mine", "search:ours/mine", "wild", "search:wild"]


@pytest.mark.parametrize(
    "text",
    [
        "bots: {plain: {nerve: 9}}",
        "rules: {ask_each: {when: false}}",
        "rules: {gift: {on: setup, do: current.said = 1}}",
        "rules: {gift: {on: setup, do: [{if: true, do: win current}]}}",
        "rules: {dice: {on: setup, do: 'let x = sum(roll(1, 6))'}}",
        "rules: {swap: {on: turn, instead_of: ask_each}}",
        "actions: {cheat: {during: choose}}",
        "board: [one]",
        "players: 2 .. 3",
        "remove: actions.shout",
    ],
)
def test_a_bot_file_cannot_change_the_game(put, text):
    put("mine.yaml", f"extends: game\n{text}")
    assert refused("mine") == [("bot-file", "mine.yaml:2")]


def test_mistakes_are_shown_in_the_bot_file(put):
    put("mine.yaml", "extends: game\ntactics: {choose: {new: say(nope)}}")
    assert refused("mine") == [("unknown-name", "mine.yaml:2")]
    put("mine.yaml", "extends: again")
    put("again.yaml", "extends: mine")
    assert refused("mine") == [("cycle", "again.yaml:1")]


def test_a_change_that_no_tactic_reads_is_warned_of(put):
    put("game.yaml", GAME.replace("{unit: 10}", "{unit: 10, fee: 0}").replace("charged = price", "charged = fee"))
    put("mine.yaml", "extends: game\nparams: {fee: 1, unit: 1}\ntactics: {choose: {usual: say(1)}}")
    [warning] = loading.load(Recipe("game"), bots=["mine"]).compiled.warnings
    assert (warning.code, warning.span.place, warning.span.text) == ("unread", "mine.yaml:2", "fee")


@pytest.mark.parametrize(
    ("ruleset", "bot", "words"),
    [
        ("stock_street", "expert", "is written for `official`, and does not fit"),
        ("snakes_and_ladders", "search:family", "is written for `official`, and does not fit"),
        ("official", "exprt", "did you mean `expert`?"),
        ("game", "nobody", "the bots are `plain`, `wild` and `search`"),
        ("game", "gone.yaml", "there is no bot file `gone.yaml`"),
    ],
)
def test_a_bot_that_cannot_play_is_a_wrong_call(ruleset, bot, words):
    result = invoke("play", ruleset, "--bot", bot)
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_a_save_and_a_pickle_carry_the_bot_file(put):
    put("mine.yaml", "extends: game\ntactics: {choose: {new: say(77)}}\nbots: [keen]")
    assert invoke("play", "game", "--bot", "mine", "--max-turns", 1, "--save", "kept.json").exit_code == 0
    stack = pickle.dumps(loading.load(Recipe("game"), bots=["mine"]).compiled.stack)
    Path("mine.yaml").unlink()
    assert invoke("resume", "kept.json", "--max-turns", 5).exit_code == 0
    save = json.loads(Path("kept.json").read_text())
    assert (save["players"][0]["bot"], save["inputs"][-1]["args"]) == ("keen", {"n": 77})
    assert loading.load(pickle.loads(stack)).compiled.bots(["mine"], 2) == (2, 0)


def test_only_a_file_that_declares_a_shipped_bot_hides_it(put):
    def file_of():
        compiled = loading.load(Recipe("official"), bots=["family"]).compiled
        return compiled.stack.files[-1].name, [each.code for each in compiled.warnings]

    put("family.json", "")
    put("family.yaml", "extends: official\nparams: {salary: 400}")
    assert file_of() == ("bots/family.yaml", [])
    put("family.yaml", "extends: official\nbots: {family: {reserve: 1}}")
    assert file_of() == ("family.yaml", ["hides-shipped"])


def test_the_shipped_bots_leave_the_others_play_alone():
    plain = rulesdsl.load("official")
    more = rulesdsl.Ruleset(loading.load(Recipe("official"), bots=list(shipped_bots())).compiled)
    assert more.warnings == ()
    logs = [], []
    for rules, log in zip((plain, more), logs, strict=True):
        game = rulesdsl.Game(rules, bots=["trader", "bold", "cautious"], seed=2, max_turns=150, log=log.append)
        while game.request:
            game.apply(game.suggest())
    assert [entry.text for entry in logs[0] if entry.text] == [entry.text for entry in logs[1] if entry.text]


@pytest.mark.parametrize("layers", [(), ("--with", "no_trading")])
def test_a_shipped_bot_fits_a_copy_of_its_game(put, layers):
    put("ours.yaml", invoke("show", "official", *layers).stdout if layers else shipped()["official"].read_text("utf-8"))
    common = ("--bot", "expert", "--seed", 3, "--max-turns", 40)
    ours, theirs = invoke("play", "ours", *common), invoke("play", "official", *layers, *common)
    assert (ours.exit_code, ours.stderr, ours.stdout.splitlines()[-5:]) == (0, "", theirs.stdout.splitlines()[-5:])


def test_a_bot_file_that_would_change_a_price_is_sent_to_the_house_rules():
    result = invoke("play", "official", "--bot", ROOT / "tests/errors/bases/bot_that_changes_the_rules.yaml")
    assert result.exit_code == 1
    assert "a bot file cannot change `board.boardwalk.price`" in result.stderr
    assert "`--with`" in result.stderr


def test_list_tells_of_the_bots_apart_from_the_rulesets():
    result = invoke("list")
    told, listed = ({line.split()[0] for line in text.splitlines() if line} for text in (result.stderr, result.stdout))
    assert (told >= {"expert", "family", "search"}, told & listed) == (True, set())
