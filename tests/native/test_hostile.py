"""Every run-time check and limit, on both back ends."""

import json

import pytest

from rulesdsl.engine.batch import GameFailed, Job
from rulesdsl.native.runner import native_runners
from tests.generated.engines import assert_engines_agree
from tests.support import load_text

JOB = Job(1, range(2), (0, 0), 3)


def ruleset(*do, squares=3, **more):
    return load_text(
        json.dumps(
            {
                "resources": {"cash": {"supply": "unlimited"}, "coin": {"supply": 5}},
                "columns": {"square": {"rent": "ints"}},
                "board": {f"s{n}": {"rent": [1, 2]} for n in range(squares)},
                "state": {
                    "game": {"n": "int", "big": {"type": "int", "initial": 2**63 - 1}, "marked": "squares"},
                    "square": {"owner": "player", "n": "int"},
                },
                "events": {"again(int depth)": ""},
                "rules": {
                    "play": {"on": "turn", "do": list(do)},
                    "recur": {"on": "again", "when": "depth > 1", "do": "again(depth - 1)"},
                },
                **more,
            }
        )
    ).compiled


def asking(action):
    return {"decisions": {"go": {"default": "act"}}, "actions": {"act": {"during": "go", **action}}}


@pytest.mark.parametrize(
    ("code", "do", "more"),
    [
        ("overflow", "game.n = game.big + 1", {}),
        ("overflow", "game.n = (-game.big - 1) / (game.n - 1)", {}),
        ("overflow", "game.n = abs(-game.big - 1)", {}),
        ("overflow", "game.n = sum(game.big for s in squares)", {}),
        ("overflow", "transfer game.big cash from bank to p for p in players", {}),
        ("division-by-zero", "game.n = 1 % game.n", {}),
        ("index-out-of-range", "game.n = s0.rent[game.n - 1]", {}),
        ("index-out-of-range", "game.n = roll(2, 6)[game.big]", {}),
        ("none", "transfer 1 cash from bank to s0.owner", {}),
        ("not-enough", "transfer 6 coin from bank to player", {}),
        ("negative-transfer", "transfer game.n - 1 coin from bank to player", {}),
        ("seating", "seat(current for p in players)", {}),
        ("seating", "seat(current for n in 1 .. 1000)", {}),
        ("limit", "game.n = sum(roll(17, 6))", {}),
        ("limit", "game.n = sum(roll(1, game.n))", {}),
        ("limit", "game.n = 1 while true", {}),
        ("limit", "game.n = n for n in 1 .. game.big", {}),
        ("limit", "again(100)", {}),
        ("limit", "ask player go", asking({"again": True})),
        ("limit", "ask player go", asking({"do": "ask player go"})),
        ("no-default", "ask player go", asking({"require": {"never": "game.n > 0"}})),
        ("invariant", "game.n += 1", {"invariants": {"small": "game.n < 2"}}),
        ("invariant", ["game.n = 2", "win player"], {"invariants": {"small": "game.n < 2"}}),
    ],
)
def test_errors(code, do, more):
    (native,) = native_runners([ruleset(*([do] if isinstance(do, str) else do), **more)])
    with pytest.raises(GameFailed) as failure:
        native(JOB)
    assert (failure.value.number, failure.value.diagnostic.code) == (0, code)


def final_n(compiled, turns=1):
    (native,) = native_runners([compiled])
    field = next(field for field in compiled.program.fields if (field.owner, field.name) == ("game", "n"))
    assert assert_engines_agree(compiled, (0, 0), games=1, max_turns=turns) == 1
    return native.final_state(Job(7, range(1), (0, 0), turns))[field.start]


@pytest.mark.parametrize(
    ("do", "expected"),
    [
        (["again(99)", "game.n = 1"], 1),
        (["game.n = (-game.big - 1) % (game.n - 1)"], 0),
        (["game.n = -7 / (game.n + 2) * 10 + 7 % (game.n - 2)"], -41),
        (["game.n += 1 for n in game.big - 2 .. game.big"], 3),
        (["let a = roll(1, 1)", "let b = a", "a = s0.rent", "game.n = count(a) * 10 + count(b)"], 21),
    ],
)
def test_edges(do, expected):
    assert final_n(ruleset(*do)) == expected


def test_the_step_limit_falls_at_the_same_pass_on_both():
    # One step for the turn's event and one for each pass make the limit of 1,000,000; the end of the turn takes one.
    assert final_n(ruleset("game.n = n for n in 1 .. 999998")) == 999998
    assert assert_engines_agree(ruleset("game.n = n for n in 1 .. 999999"), (0, 0), games=1, max_turns=1) == 0


def test_sets_of_1024_rows():
    compiled = ruleset(
        "s.owner = player for s in squares if distance(s0, s) % 3 == 0",
        "game.marked = set(s + 1 for s in squares if s.owner == player) - set(s1)",
        "game.n = count(game.marked) * 10000 + distance(s0, first(s for s in game.marked by -distance(s0, s)))",
        squares=1024,
    )
    # 0, 3, ... 1023 are owned; a step on they are 1, 4, ... 1021 and 0, less square 1.
    assert final_n(compiled) == 341 * 10000 + 1021


def test_more_invariants_than_a_word_has_bits():
    invariants = {f"not_{n}": f"game.n != {n + 1000}" for n in range(130)}
    assert final_n(ruleset("game.n = 999", invariants=invariants)) == 999
    assert assert_engines_agree(ruleset("game.n = 1129", invariants=invariants), (0, 0), games=1, max_turns=1) == 0


def test_a_sort_too_long_for_native_code_is_left_to_the_interpreter():
    compiled = ruleset("game.n = n for n in 1 .. 3000 by -n", metrics={"last": {"on": "turn_ended", "add": "game.n"}})
    (native,) = native_runners([compiled])
    assert native(JOB).sums == [2 * 3 * 1]
    assert native.interpreted == 2
