"""Where a private name meets another layer's, `show`, `diff` and messages still call it as it is written."""

import pytest

from rulesdsl import Game, load
from tests.support import invoke

BASE = """\
private: [helper, tally, ticked]
state: {game: {tally: int}}
formulas:
  helper(int n): n + 1
  shared: helper(1)
events: {ticked: }
rules:
  tick: {on: setup, do: ticked}
  count_up: {on: ticked, do: game.tally += helper(2)}
"""
MINE = "extends: base\nparams: {helper: 50}\nformulas: {shared: base + helper}\n"


@pytest.fixture(autouse=True)
def files(folder):
    (folder / "base.yaml").write_text(BASE)
    (folder / "mine.yaml").write_text(MINE)


def test_show_finds_both_and_tells_them_apart():
    text = invoke("show", "mine", "helper").stdout
    formula, param = text.split("\n\nparams:")
    assert "helper(int n): n + 1" in formula
    assert "It is private to base.yaml." in formula
    assert "rules.count_up" in formula
    assert "Value: 50" in param
    assert "rules.count_up" not in param
    assert "_of_" not in text


def test_the_merged_text_plays_the_same_and_keeps_its_private_names(folder):
    (folder / "flat.yaml").write_text(invoke("show", "mine").stdout)
    (folder / "top.yaml").write_text("extends: flat\nstate: {game: {tally: {type: bool, initial: true}}}")
    game = Game(load("top.yaml"), max_turns=0)
    assert (game.value("shared"), game.value("game.tally")) == (52, True)


def test_diff_tells_only_what_the_layer_changes():
    assert invoke("diff", "base", "mine").stdout.splitlines() == [
        "A new parameter, helper, is 50.",
        "The formula shared is now `base + helper`, where base is what it was.",
    ]
    assert invoke("diff", "mine", "base").stdout.splitlines()[0] == "The parameter helper is gone."
    assert len(invoke("diff", "mine", "base").stdout.splitlines()) == 2


def test_a_message_has_the_name_as_written(folder):
    (folder / "base.yaml").write_text(BASE.replace("helper(1)", "helper(2, 3)"))
    output = invoke("validate", "--static", "mine").output
    assert "`helper` takes 1 argument, not 2" in output
    assert "_of_" not in output


@pytest.mark.parametrize("code", ["formulas: {shared: helpr(1)}", "formulas: {shared: game.taly}", "events: {tickd: }"])
def test_no_hint_leads_to_another_files_private_name(folder, code):
    (folder / "mine.yaml").write_text(f"extends: base\n{code}")
    output = invoke("validate", "--static", "mine").output
    assert "mine.yaml:2" in output
    assert not {"`helper`", "`tally`", "`ticked`"} & set(output.replace("?", " ").replace(",", " ").split())
