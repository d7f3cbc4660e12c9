"""How layers load, merge and conflict."""

from pathlib import Path

import pytest

from rulesdsl import loading
from tests.check.helpers import errors, file_errors, only_error, param
from tests.support import load_text

BASE = """
params: {a: 1, b: 2, shown: f(3)}
columns: {square: {price: int, rent: ints}}
board:
  one: {price: 10, rent: [1, 2, 3]}
  two: {}
  three: {}
tables: {pets: {type: pet, rows: [cat, dog]}}
state: {game: {n: int}}
formulas:
  f(int x): x + 1
events:
  paid(player):
rules:
  first: {on: setup, do: [game.n = 1, game.n = 2]}
  second: {on: setup, do: paid(current)}
decisions:
  choose: {default: {usual: stay}}
actions:
  stay: {during: choose, require: {calm: a > 0}}
tactics: {choose: {old: stay}}
scenarios: {inherited: {expect: true}}
"""


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(**files):
        for name, text in files.items():
            Path(f"{name}.yaml").write_text(text if "extends" in text else f"extends: base\n{text}")

    Path("base.yaml").write_text(BASE)
    return write


def load(text, *layers):
    Path("top.yaml").write_text(text if "extends" in text else f"extends: base\n{text}")
    return loading.load(loading.Recipe("top.yaml", layers))


def refused(text):
    Path("top.yaml").write_text(text if "extends" in text else f"extends: base\n{text}")
    return [each for each in file_errors("top.yaml") if each.severity == "error"]


def ids(loaded, type="square"):
    return " ".join(loaded.compiled.program.rows[type].ids)


def test_layers_load_depth_first_left_to_right_and_once(write):
    write(left="", right="extends: [deep, base.yaml]", deep="", extra="")
    names = [layer.source.name for layer in load("extends: [left, right, left]", "extra").merged.layers]
    assert names == ["base.yaml", "left.yaml", "deep.yaml", "right.yaml", "top.yaml", "extra.yaml"]


def test_a_file_beside_comes_before_one_that_ships(write):
    assert param(load("extends: official"), "salary") == 200
    write(official="params: {salary: 7}")
    assert param(load("extends: official"), "salary") == 7


def test_mappings_merge_at_any_depth_and_keep_their_place_but_lists_replace():
    loaded = load("board: {four: {}, one: {rent: [9]}}\nparams: {a: one.price, b: sum(one.rent)}")
    assert (ids(loaded), param(loaded, "a"), param(loaded, "b")) == ("one two three four", 10, 9)


def test_a_list_of_ids_merges_as_a_mapping():
    assert ids(load("tables: {pets: {rows: [eel, cat]}}"), "pet") == "cat dog eel"


def test_a_do_replaces_whole():
    rule = load("rules: {first: {do: game.n = 5}}").merged.tree.section("rules").section("first")
    assert (len(rule.nodes("do")), [each.text for each in rule.scalars("on")]) == (1, ["setup"])


def test_own_keys_are_not_inherited():
    assert load("").scenario_names == []


@pytest.mark.parametrize(
    ("formula", "shown"),
    [("f: x * 10", 30), ("f(int x): base * 10", 40), ("f(int x, int more): base + more + 100", 104)],
)
def test_a_formula_merges_by_its_name(formula, shown):
    assert param(load(f"formulas:\n  {formula}"), "shown") == shown


@pytest.mark.parametrize("signature", ["f()", "f(int y)", "f(bool x)", "f(int more, int x)"])
def test_a_signature_only_grows_at_its_end(signature):
    assert [each.code for each in refused(f"formulas:\n  {signature}: 1")] == ["signature"]


def test_remove_comes_before_the_layers_own_entries():
    loaded = load("remove: board.one\nboard: {one: {}}\nparams: {a: one.price + 1}")
    assert (ids(loaded), param(loaded, "a")) == ("two three one", 1)


def test_remove_reaches_any_depth_and_two_layers_may_remove_the_same(write):
    write(left="remove: actions.stay.require.calm", right="remove: actions.stay.require.calm")
    assert load("extends: [left, right]").compiled.program.actions[0].requires == ()


def test_a_removal_leaves_the_layer_below_as_it_was():
    loaded = load("remove: [board.two, board.three]")
    assert (ids(loaded), list(loaded.merged.layers[0].tree.section("board").entries)) == (
        "one",
        ["one", "two", "three"],
    )


def test_squares_that_share_an_anchor_keep_load_order(write):
    write(left="board: {p: {after: one}, q: {before: one}}", right="board: {r: {after: one}, s: {before: one}}")
    assert ids(load("extends: [left, right]\nboard: {t: {after: p}}")) == "q s one p t r two three"


def test_rules_take_anchors_too():
    loaded = load("rules:\n  x: {on: setup, before: first}\n  y: {on: setup, after: first}\n  z: {on: setup}")
    program = loaded.compiled.program
    assert [program.rules[run.rule].name for run in program.routines[0].body] == ["x", "first", "y", "second", "z"]


def test_new_tactics_go_first_and_new_defaults_last():
    loaded = load("tactics: {choose: {p: stay, old: stay, q: stay}}\ndecisions: {choose: {default: {last: stay}}}")
    [decision] = loaded.compiled.program.decisions
    assert [line.name for line in decision.tactics] == ["p", "q", "old"]
    assert [line.name for line in decision.defaults] == ["usual", "last"]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("params: {a: 5}", "params: {a: 6}"),
        ("formulas: {f: 5}", "formulas: {f: 6}"),
        ("remove: board.two", "board: {two: {price: 5}}"),
        ("board: {two: {price: 5}}", "remove: board.two"),
        ("remove: rules.first", "rules: {first: {when: a > 1}}"),
        ("rules: {first: {do: game.n = 3}}", "rules: {first: {do: game.n = 4}}"),
        ("formulas: {f: base + 1}", "formulas: {f: 6}"),
    ],
)
def test_a_conflict_names_both_places(write, left, right):
    write(left=left, right=right)
    [error] = refused("extends: [left, right]")
    assert (error.code, error.span.place, error.notes[0].span.place) == ("conflict", "right.yaml:2", "left.yaml:2")


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("params: {a: 5}", "params: {a: '5'}"),
        ("board: {two: {price: 5}}", "board: {two: {rent: 5}}"),
        ("name: L\nabout: l\nscenarios: {s: {expect: true}}", "name: R\nabout: r\nscenarios: {s: {expect: false}}"),
    ],
)
def test_layers_that_agree_do_not_conflict(write, left, right):
    write(left=left, right=right)
    assert len(load("extends: [left, right]").merged.layers) == 4


def test_formulas_that_use_base_compose_in_load_order(write):
    write(double="formulas: {f: base * 2}", add="formulas: {f: base + 100}")
    assert param(load("extends: [double, add]"), "shown") == 108
    assert param(load("extends: [add, double]"), "shown") == 208


def test_only_a_layer_that_extends_both_settles_a_conflict(write):
    write(left="params: {a: 5}", right="params: {a: 6}", half="extends: left\nparams: {a: 7}")
    assert param(load("extends: [left, right]\nparams: {a: 8}"), "a") == 8
    assert {each.code for each in refused("extends: [left, right, half]")} == {"conflict"}


def test_setting_a_parameter_settles_a_conflict_and_keeps_its_type():
    assert param(load_text("params: {a: 1, b: a + 1}", a=5), "b") == 6
    with pytest.raises(loading.RulesetError, match="wrong-type"):
        load_text("params: {a: 1}", a="true")


def test_an_error_that_a_setting_causes_is_shown_at_the_setting():
    with pytest.raises(loading.RulesetError) as caught:
        load_text("params: {a: 1, b: 10 / a}", a=0)
    assert [(each.code, each.file) for each in caught.value.diagnostics] == [("division-by-zero", "--set")]


def test_a_layers_own_error_stays_in_it(write):
    write(middle="params: {a: nope}")
    assert [each.span.place for each in refused("extends: middle\nparams: {b: 5}")] == ["middle.yaml:2"]


def test_each_cause_of_an_inherited_error_is_shown_once():
    found = refused("params:\n  b: 5\nstate:\n  game:\n    n: bool\nevents:\n  paid: x\nremove: formulas")
    assert [(each.span.place, each.code) for each in found] == [
        ("top.yaml:6", "wrong-type"),
        ("top.yaml:9", "removed-in-use"),
    ]


def test_errors_in_every_file_show_though_one_cannot_be_read(write):
    write(left="params:\n\ta: 1", right="parms: {}")
    assert [each.code for each in errors("{}", "left", "right")] == ["indentation", "unknown-key"]


def test_a_declared_conflict(write):
    write(left="conflicts: {right: They both pay.}", right="")
    assert only_error("{}", "left", "right").hint == "They both pay."
