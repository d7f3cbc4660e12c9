"""A bot tries its own tactics first, and then those of the shared ones that it has not shut out."""

import pytest

from rulesdsl import Game, load
from tests.check.helpers import only_error
from tests.support import invoke

GAME = """
players: 1
state: {player: {last: int}}
rules:
  open: {on: turn, do: ask player pick_one}
decisions:
  pick_one: {default: rest}
actions:
  rest: {during: pick_one}
  wave: {during: pick_one}
  say: {during: pick_one, args: {n: 1 .. 9}, do: player.last = n}
tactics:
  pick_one:
    one: say(1)
    two: say(2)
bots:
  plain: {}
"""


def first_move(ruleset, bot):
    move = Game(ruleset, bots=[bot]).suggest()
    return move.action, *move.args.values()


@pytest.mark.parametrize(
    ("row", "move"),
    [
        ("{}", ("say", 1)),
        ("{tactics: {pick_one: {mine: say(7), more: say(8)}}}", ("say", 7)),
        ("{tactics: {pick_one: {mine: say(70)}}}", ("say", 1)),
        ("{tactics: {pick_one: {one: say(70)}}}", ("say", 2)),
        ("{tactics: {pick_one: {one: }}}", ("say", 2)),
        ("{own_tactics_for: say}", ("rest",)),
        ("{own_tactics_for: [wave]}", ("say", 1)),
        ("{own_tactics_for: say, tactics: {pick_one: {mine: say(5)}}}", ("say", 5)),
    ],
)
def test_own_lines_are_for_that_bot_alone(row, move):
    ruleset = load(text=f"{GAME}  odd: {row}")
    assert (first_move(ruleset, "odd"), first_move(ruleset, "plain")) == (move, ("say", 1))


@pytest.fixture
def stacked(tmp_path, monkeypatch):
    """Loads a bot's row under a house rule, and also as `show` writes that stack out."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.yaml").write_text(GAME)

    def both(row, house_rule):
        (tmp_path / "bot.yaml").write_text(f"extends: game\nformulas: {{seven: 7}}\nbots:\n  odd: {row}")
        (tmp_path / "house.yaml").write_text(f"extends: game\n{house_rule}")
        (tmp_path / "all.yaml").write_text("extends: [bot, house]")
        return load("all.yaml"), load(text=invoke("show", "all.yaml").stdout)

    return both


@pytest.mark.parametrize(
    ("row", "house_rule", "move"),
    [
        ("{tactics: {pick_one: {mine: say(seven) if false}}}", "tactics: {pick_one: {new: wave}}", ("wave",)),
        ("{own_tactics_for: say}", "tactics: {pick_one: {new: say(3)}}", ("rest",)),
        ("{own_tactics_for: wave, tactics: {pick_one: {mine: wave}}}", "remove: actions.wave", ("say", 1)),
        ("{tactics: {pick_one: {one: }}}", "remove: tactics.pick_one.one", ("say", 2)),
    ],
)
def test_under_a_house_rule(stacked, row, house_rule, move):
    assert [first_move(each, "odd") for each in stacked(row, house_rule)] == [move, move]


def test_what_only_a_dropped_line_reads_is_not_called_unread(stacked):
    ruleset, _ = stacked("{tactics: {pick_one: {mine: wave if seven > 0}}}", "remove: actions.wave")
    assert not ruleset.warnings


@pytest.mark.parametrize(
    ("row", "code", "words"),
    [
        ("{tactics: {pick_on: {a: rest}}}", "unknown-name", "did you mean `pick_one`?"),
        ("{tactics: {pick_one: {tow: }}}", "unknown-name", "did you mean `two`?"),
        ("{tactics: {pick_one: {a: sya(1)}}}", "unknown-name", "did you mean `say`?"),
        ("{own_tactics_for: [wave, sya]}", "unknown-name", "did you mean `say`?"),
        ("{tactics: rest}", "wrong-shape", "a decision"),
    ],
)
def test_mistakes(row, code, words):
    error = only_error(f"{GAME}  odd: {row}")
    assert error.code == code
    assert words in error.hint


@pytest.mark.parametrize("name", ["tactics", "own_tactics_for", "accept_warnings"])
def test_a_column_may_have_the_name_of_one_of_these_keys(name):
    game = Game(load(text=f"{GAME}  odd: {{{name}: 4}}\ncolumns: {{bot: {{{name}: int}}}}"))
    assert game.value(f"odd.{name}") == 4
