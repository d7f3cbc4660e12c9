"""Bots that search, and bots from files, at a table and in a `Game`."""

import json
import pickle
import threading

import pytest

from rulesdsl import Game, Move, load
from rulesdsl.native import child_compiler, compiler
from rulesdsl.native.llvm import NativeUnavailable
from rulesdsl.search.searcher import Searcher
from rulesdsl.table.game import compiled_of
from rulesdsl.table.saves import Setup
from rulesdsl.table.seating import seats
from rulesdsl.table.table import Table
from tests.support import invoke
from tests.terminal.drivers import typing

# The ruleset's own bot always rests, and from turn 5 on whoever steps wins. So only a search ever wins.
RACE = """
players: 2
decisions: {moving: {ask: Rest or step., default: rest}}
actions:
  rest: {during: moving, log: "{player} rests."}
  step: {during: moving, do: win player if turn_number >= 5, log: "{player} steps."}
rules:
  go: {on: turn, do: ask player moving}
"""
STEPPER = "extends: race.yaml\nbots:\n  stepper:\n    tactics: {moving: {always: step}}\n"


@pytest.fixture
def race(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "race.yaml").write_text(RACE)
    return "play", "race.yaml", "--seed", 1, "--max-turns", 12


def refuse(*args, **options):
    raise NativeUnavailable("not here")


def test_a_searched_game_is_repeatable_and_is_replayed_with_no_search(race, tmp_path, monkeypatch):
    played = invoke(*race, "--bot", "search", "--effort", 16, "--save", "game.json").stdout
    assert "Ann wins after 5 turns." in played and played == invoke(*race, "--bot", "search", "--effort", 16).stdout
    saved = json.loads((tmp_path / "game.json").read_text())
    assert saved["effort"] == 16 and saved["players"][0]["bot"].startswith("search:")
    monkeypatch.setattr(Searcher, "choose", None)
    assert invoke("replay", "game.json").stdout == played


def test_a_resumed_bot_searches_on_with_the_saved_effort_or_a_new_one(race, tmp_path):
    invoke(*race, "--bot", "search", "--effort", 16, "--max-turns", 1, "--save", "game.json")
    for more, effort in [(("--max-turns", 2), 16), (("--effort", 24), 24)]:
        output = invoke("resume", "game.json", *more).stdout
        assert json.loads((tmp_path / "game.json").read_text())["effort"] == effort
    assert "Ann wins after 5 turns." in output


@pytest.mark.parametrize("people", [(), ("--human", "Kim")])
def test_without_native_code_it_says_so_once_and_plays_as_the_bot_beneath(race, monkeypatch, people):
    monkeypatch.setattr(compiler, "compile_all", refuse)
    result = invoke(*race, *people, "--bot", "search", input="\n" * 9)
    assert result.exit_code == 0 and result.output.count("no native code: not here") == 1
    assert result.stdout.count("Ann rests.") == 6


def test_so_does_a_game_with_a_warning(monkeypatch):
    monkeypatch.setattr(compiler, "compile_all", refuse)
    game = Game(load(text=RACE), bots=["search"])
    with pytest.warns(RuntimeWarning, match="not here") as caught:
        assert [game.suggest(), game.clone().suggest()] == [Move("rest")] * 2
    assert [each.filename for each in caught] == [__file__]


def test_people_play_on_while_the_search_is_compiled(tmp_path, monkeypatch):
    may_compile = threading.Event()

    def held_back(text):
        assert may_compile.wait(60)
        return compiler.compile_here(text)

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(child_compiler, "ChildCompiler", lambda: held_back)
    compiled, before = compiled_of(load(text=RACE)), set(threading.enumerate())
    table = Table(compiled, Setup(compiled.stack, seats(compiled, ["Kim"], ["search"], 2), 1))
    table.start()
    [compiling] = set(threading.enumerate()) - before

    def bots_answer():
        table.play_on()
        table.submit(0, Move("rest"))
        table.play_on()
        return [line["text"] for line in table.journal.as_data(0) if line.get("player") == "Ann"][-1]

    assert bots_answer() == "Ann rests."
    may_compile.set()
    compiling.join()
    bots_answer()
    assert bots_answer() == "Ann steps." and table.view(0)["winners"] == ["Ann"]


def test_a_game_suggests_the_searched_move_only_for_the_seat_that_searches():
    game = Game(load(text=RACE), bots=["default", "search"], effort=16)
    while game.turns < 6:
        game.apply(game.suggest())
    assert game.suggest() == pickle.loads(pickle.dumps(game)).suggest() == Move("step")
    with pytest.raises(ValueError, match="`effort` is a number from 1"):
        Game(load(text=RACE), effort=0)


def test_a_bots_file_travels_with_the_save_and_the_pickle(race, tmp_path):
    (bot := tmp_path / "mine.yaml").write_text(STEPPER)
    typing(*race, "--human", "Kim", "--bot", "mine.yaml", "--save", "game.json", lines=[""])
    pickled = pickle.dumps(Game(load("race.yaml"), bots=["mine.yaml"]))
    bot.unlink()
    assert "Ann wins after 6 turns." in typing("resume", "game.json", lines=["", ""])
    assert pickle.loads(pickled).suggest() == Move("step")


def test_a_searched_game_that_is_stopped_and_resumed_is_the_uninterrupted_one(tmp_path):
    game, path = ("play", "official", "--seed", 5, "--max-turns", 50), tmp_path / "game.json"
    invoke(*game, "--bot", "search", "--effort", 32, "--max-turns", 25, "--save", path)
    invoke("resume", path, "--max-turns", 50)
    assert (
        invoke("replay", path).stdout == invoke(*game, "--bot", "search", "--effort", 32).stdout != invoke(*game).stdout
    )


def race_table(text, seed):
    compiled = compiled_of(load(text=text))
    table = Table(compiled, Setup(compiled.stack, seats(compiled, ["Kim", "Lou"], (), 2), seed))
    table.start()
    table.play_on()
    return table


def test_the_best_hint_sees_a_win_that_the_bot_does_not():
    table = race_table(RACE, 1)
    for turn in range(4):
        table.submit(turn % 2, Move("rest"))
        table.play_on()
    assert (table.hint(0), table.best_hint(0)) == (Move("rest"), Move("step"))


# Kim wins if her secret die shows 5 or 6, or failing that if the top card of four is the ace.
LOTTERY = """
players: 2
state: {player: {die: {type: int, secret: true}}}
decks: {pile: {cards: {ace: {do: win player}, two: {}, three: {}, four: {}}}}
decisions: {waiting: {ask: Ready?, default: ready}}
actions: {ready: {during: waiting}, steady: {during: waiting}}
rules:
  deal: {on: setup, do: [shuffle pile, "p.die = sum(roll(1, 6)) for p in players"]}
  go:
    on: turn
    do:
      - ask player waiting
      - win player if player.die >= 5
      - draw player from pile
      - win first(p for p in players if p != player)
view: {standings: {die: "{player.die}"}}
"""


def test_odds_know_a_seats_own_secret_but_no_other_and_no_card():
    compiled, lucky, others = compiled_of(load(text=LOTTERY)), set(), set()
    for seed in range(8):
        table = Table(compiled, Setup(compiled.stack, seats(compiled, ["Kim", "Lou"], (), 2), seed))
        table.start()
        while table.play_on() and not table.waiting.menu:
            table.supply()
        die = int(next(each for each in table.view(0)["players"] if each["name"] == "Kim")["standing"][0]["text"])
        lucky.add(die >= 5)
        assert table.odds(0)["Kim"] == pytest.approx(1 if die >= 5 else 0.25, abs=0.05)
        others |= {table.odds(1)["Kim"], table.odds(None)["Kim"]}
    assert lucky == {True, False} and len(others) == 1
