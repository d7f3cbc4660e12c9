"""A bot that looks ahead, in the studies."""

import json

import pytest

import rulesdsl
from rulesdsl.native.llvm import NativeUnavailable
from rulesdsl.search import runners
from tests.study.toys import DARE, as_json, figures_of
from tests.support import invoke

CALL = ["simulate", "dare.yaml", "--bot", "search", "--games", 30, "--seed", 1, "--effort", 32]


@pytest.fixture(autouse=True)
def dare(folder):
    (folder / "dare.yaml").write_text(DARE)


def test_one_seed_gives_one_result():
    first, *others = (
        figures_of(as_json(*CALL, *way.split())) for way in ["--jobs 1", "--jobs 2", "--engine python --jobs 1"]
    )
    assert others == [first, first] and (first["bots"], first["effort"]) == (["search:default", "default"], 32)
    assert first["turns"] == 30 and 10 < first["wins_by_bot"]["search:default"] < 30
    found = rulesdsl.simulate(rulesdsl.load("dare.yaml"), 30, bots="search", seed=1, effort=32, jobs=1)
    assert found.wins_by_seat == first["wins_by_seat"]


def test_a_search_tries_what_no_tactic_does(folder):
    (folder / "tame.yaml").write_text("extends: dare\nremove: actions.dare")
    words = ["compare", "tame.yaml", "dare.yaml", "--games", 6, "--jobs", 1, "--engine", "python"]
    assert [as_json(*words, *more)["variants"][0]["untried"] for more in ([], ["--bot", "search"])] == [["dare"], []]


def test_without_native_code_it_plays_the_bot_beneath_and_keeps_no_point(folder, monkeypatch):
    def unavailable(*args):
        raise NativeUnavailable("no such processor")

    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
    monkeypatch.setattr(runners, "runners", unavailable)
    result = invoke(*CALL, "--engine", "python", "--jobs", 1, "--format", "json")
    assert result.stderr.count("the bot beneath") == 1 and json.loads(result.stdout)["wins_by_seat"] == [0, 30]
    assert invoke("sweep", "race.yaml", "--vary", "sides=2", *CALL[2:], "--jobs", 1).exit_code == 0
    assert not list(folder.glob("cache/*/point-*"))


def test_a_bot_file_takes_over_a_game_in_progress():
    game = rulesdsl.Game(rulesdsl.load("official"), ["Ann", "Bob"], seed=1)
    while game.turns < 5:
        game.apply(game.suggest())
    found = rulesdsl.simulate(game, 2, bots=["expert"], seed=1, max_turns=6, engine="python", jobs=1)
    assert found.bots == ["expert", "trader"] and found.turns == 2 * (game.turns + 6)
