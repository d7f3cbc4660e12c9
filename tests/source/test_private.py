"""Names that belong to one file."""

import json

import pytest

from rulesdsl import loading
from rulesdsl.loading import Recipe
from rulesdsl.verify.suite import run_suite
from tests.check.helpers import file_errors, param
from tests.support import invoke

BASE = """\
private: [step, twice, tally, weight, counted, count_up, small, counts]
params: {step: 2, shown: twice(step)}
columns: {square: {weight: int}}
board: {one: {weight: 3}}
state: {game: {tally: int, total: int}}
formulas:
  twice(int x): 2 * x
  next(int step): step + 1
events:
  counted(int by_how_much): "{game.tally} and {twice(step)}: step"
rules:
  count_up: {on: setup, do: [game.tally += step * one.weight, counted(by_how_much = next(10))]}
  add_up: {on: counted, after: count_up, do: game.total += game.tally + by_how_much}
  finish: {on: turn, do: win player}
invariants: {small: game.tally < 20}
metrics: {counts: {on: counted, add: step}}
translations: {fr: {events: {counted: "{game.tally} et {twice(step)}"}}}
"""
RIVAL = """\
extends: base
params: {step: 100, mine: twice(step)}
columns: {square: {weight: bool}}
board: {one: {weight: true}}
state: {game: {tally: int}}
formulas:
  twice(int y): y + 1
events: {counted: Counted.}
rules:
  count_up: {on: setup, when: one.weight, do: [game.tally += step, counted]}
invariants: {small: game.tally < 200}
metrics: {counts: {on: counted, add: 7}}
scenarios:
  apart: {expect: [game.tally == 100, game.total == 17, shown == 4, mine == 101]}
"""


@pytest.fixture(autouse=True)
def files(put):
    put("base.yaml", BASE)
    put("rival.yaml", RIVAL)


def passes(name):
    suite = run_suite([loading.load(Recipe(name))])
    return suite.outcomes and not suite.failed


def metrics(name):
    found = json.loads(invoke("simulate", name, "--games", 1, "--engine", "python", "--format", "json").stdout)
    return {key: each["all"] for key, each in found["metrics"].items()}


def test_a_layer_may_have_every_private_name_for_itself():
    assert passes("rival")
    assert loading.load(Recipe("rival")).compiled.warnings == ()


def test_a_private_name_does_not_override_an_inherited_one(put):
    put("open.yaml", BASE.partition("\n")[2])
    put("rival.yaml", BASE.partition("\n")[0] + "\n" + RIVAL.replace("extends: base", "extends: open"))
    assert passes("rival")


def test_two_layers_side_by_side_keep_the_same_name_private(put):
    for name, value in (("left", 5), ("right", 6)):
        put(f"{name}.yaml", f"extends: base\nprivate: step\nparams: {{step: {value}, {name}: step}}")
    loaded = loading.load(Recipe("left", ("right",)))
    assert [param(loaded, name) for name in ("left", "right", "shown")] == [5, 6, 4]


@pytest.mark.parametrize(
    "text",
    [
        "params: {shown: step}",
        "params: {shown: twice(1)}",
        "params: {shown: one.weight}",
        "board: {one: {weight: 1}}",
        "rules: {mine: {on: setup, do: game.tally = 1}}",
        "rules: {mine: {on: counted}}",
        "rules: {mine: {on: setup, before: count_up}}",
        "events: {turn: '{step}'}",
        "remove: invariants.small",
    ],
)
def test_no_other_layer_sees_it(put, text):
    put("top.yaml", f"extends: base\n{text}")
    [error] = file_errors("top")
    assert (error.span.place, error.notes[0].span.place) == ("top.yaml:2", "base.yaml:1")
    assert "is private to base.yaml" in error.notes[0].text


def test_results_keep_the_plain_name_for_the_public_metric():
    assert metrics("base") == {"counts": 2}
    assert metrics("rival") == {"counts_of_base": 2, "counts": 7}


def test_a_translation_follows_the_private_names():
    lines = invoke("play", "rival", "--seed", 1, "--lang", "fr").stdout
    assert "6 et 4" in lines
    assert "Counted." in lines


def test_a_saved_game_opens_again():
    played = invoke("play", "rival", "--seed", 1, "--save", "game.json")
    assert "6 and 4: step" in played.stdout
    assert "6 and 4: step" in invoke("replay", "game.json").stdout


def test_the_merged_text_plays_the_same(put):
    put("flat.yaml", invoke("show", "rival").stdout + RIVAL[RIVAL.index("scenarios:") :])
    assert passes("flat")


def test_an_error_in_renamed_code_is_shown_where_it_was_written(put):
    put("base.yaml", BASE.replace("shown: twice(step)", "shown: twice(step) + nope"))
    [error] = file_errors("rival")
    assert (error.span.place, error.span.text) == ("base.yaml:2", "nope")


def test_set_reaches_a_private_parameter_unless_a_public_one_has_its_name(put):
    put("plain.yaml", "extends: base\nformulas: {next: sum(step for step in 1 .. 2)}")
    settings = (("step", "3"),)
    assert [param(loading.load(Recipe(name, (), settings)), "shown") for name in ("base", "plain", "rival")] == [
        6,
        6,
        4,
    ]


def test_a_files_own_scenarios_see_it(put):
    scenario = """
  with the rival:
    with: beside
    params: {step: 3}
    expect: [game.tally == 9, shown == 6]
  from a position:
    with: beside
    start: {state: {game: {tally: 5}}}
    expect: game.tally == 5
"""
    put("base.yaml", f"{BASE}scenarios:{scenario}")
    put("beside.yaml", RIVAL)
    assert passes("base")


def test_a_field_of_another_row_type_is_no_rival(put):
    put(
        "top.yaml",
        "extends: base\nprivate: total\nstate: {player: {total: int}}\n"
        "scenarios:\n  both:\n    expect: ann.total + game.total == 17",
    )
    assert passes("top")


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [("stepp", "unknown-name", "`step`"), ("params.step", "unknown-name", "`step`"), ("one", "wrong-value", "")],
)
def test_what_is_listed_must_be_able_to_be_private(put, name, code, words):
    put("base.yaml", BASE.replace("[step,", f"[{name},"))
    [error] = file_errors("base")
    assert (error.code, error.line, words in error.hint) == (code, 1, True)
