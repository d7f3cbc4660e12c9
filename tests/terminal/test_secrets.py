import pytest

from rulesdsl.diagnostics import RulesetError
from tests.support import load_text
from tests.terminal.drivers import Terminal, after, typing

GAME = """
players: 2 .. 3
state:
  player:
    code: {type: int, secret: true}
decisions:
  hiding: {ask: Hide a number., default: hide}
  waiting: {ask: Wait or wave., default: wait}
actions:
  hide: {during: hiding, secret: true, args: {number: 1 .. 9999}, do: player.code = number, log: "{player} hides one."}
  wait: {during: waiting}
  wave: {during: waiting}
rules:
  start: {on: setup, do: ask p hiding for p in players}
  go: {on: turn, do: ask player waiting}
view:
  standings:
    code: {name: Code, show: "{player.code}"}
"""
PEOPLE = ("--human", "Ann", "--human", "Bob", "--players", 2, "--seed", 1)


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.yaml").write_text(GAME)
    return tmp_path / "game.yaml"


def test_nothing_at_the_table_tells_of_another_players_secret(game):
    lines = ["hide 7351x", "hide 7351", "hide", "8462", "board", "holdings bob", "log", "hint", "undo", "8462"]
    output = typing("play", game, *PEOPLE, lines=lines)
    assert output.count("hides one.") >= 3
    assert "7351" not in output and "8462" not in output


def test_a_person_sees_their_own_secret_once_the_others_have_looked_away(game):
    output = typing("play", game, *PEOPLE, lines=["7351", "8462", "holdings", ""])
    assert "for your eyes only" in after(output, "holdings") and "7351" not in after(output, "holdings")
    assert "Code: 7351" in after(output, "") and "8462" not in output


def test_a_person_alone_sees_their_own_secret_but_not_a_bots(game):
    output = typing("play", game, "--human", "Kim", "--players", 2, lines=["7351", "board"])
    assert after(output, "board").split()[:5] == ["Code", "Kim", "7351", "Ann", "?"]


def test_a_prompt_that_reads_a_secret_waits_for_privacy(game):
    game.write_text(GAME.replace("Wait or wave.", '"Yours is {player.code}."'))
    assert "7351" not in typing("play", game, *PEOPLE, lines=["7351", "8462"])
    assert "Yours is 7351." in typing("play", game, *PEOPLE, lines=["7351", "8462", ""])


@pytest.mark.parametrize("plain", [(), ("--plain",)])
def test_a_secret_is_neither_echoed_nor_kept_in_the_history(game, plain):
    with Terminal("play", game, *PEOPLE, *plain) as terminal:
        terminal.wait("Ann: Hide").type("hide 7351\r", "Bob: Hide").type("hide 8462\r", "Ann: Wait")
        terminal.type("wave\r", "Bob: Wait").type("\x1b[A\x1b[A\x1b[A", "> wave")
        assert b"735" not in terminal.raw and b"846" not in terminal.raw


@pytest.mark.parametrize(
    "line",
    [
        "  rank: player.code",
        '  stock: {all: "{sum(p.code for p in players)}"}',
        '  holdings: {theirs: "{current.code}"}',
        "  holdings: {theirs: {show: big, when: current.code > 5}}",
    ],
)
def test_a_view_that_would_give_a_secret_away_is_refused(line):
    with pytest.raises(RulesetError) as caught:
        load_text(f"{GAME}{line}\n")
    assert [each.code for each in caught.value.diagnostics] == ["secret"]


def test_a_refusal_does_not_repeat_a_secret_answer(game):
    odd = "require: {odd: {holds: number % 2 == 1, about: '{number} is even.'}}"
    game.write_text(GAME.replace("secret: true, args", f"secret: true, {odd}, args"))
    output = typing("play", game, *PEOPLE, lines=["hide 8462"])
    assert "... is even." in output and "8462" not in output
