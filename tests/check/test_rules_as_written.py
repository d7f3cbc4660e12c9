"""`rules_as_written` lets a sentence know whether a layer has changed what will follow it."""

import pytest

from rulesdsl import Game, load
from tests.check.helpers import only_error

SENTENCE = """'{if rules_as_written(pay) then "%s" else "%s"}'"""
GAME = f"""\
events:
  owes: {SENTENCE % ("paid", "owed")}
rules:
  open: {{on: setup, do: owes}}
  pay: {{on: owes}}
"""


@pytest.mark.parametrize(
    ("layer", "unaltered"),
    [
        ("rules: {pay: {about: Only words.}}", True),
        ("rules: {thanks: {on: owes, after: pay}}", True),
        ("rules: {pay: {when: false}}", False),
        ("rules: {waive: {instead_of: pay}}", False),
        ("rules: {early: {on: owes, before: pay}}", False),
        ("remove: rules.pay", False),
        ("remove: rules.pay\nrules: {pay: {on: owes}}", False),
    ],
)
def test_in_every_language(tmp_path, layer, unaltered):
    (tmp_path / "locales" / "ja").mkdir(parents=True)
    (tmp_path / "locales" / "ja" / "game.yaml").write_text(f"events:\n  owes: {SENTENCE % ('済', '未')}", "utf-8")
    (tmp_path / "game.yaml").write_text(GAME)
    (tmp_path / "layer.yaml").write_text(f"extends: game\n{layer}")
    log = []
    for lang in ("en", "ja"):
        Game(load(tmp_path / "layer.yaml", lang=lang), max_turns=0, log=log.append)
    assert [each.text for each in log if each.name == "owes"] == (["paid", "済"] if unaltered else ["owed", "未"])


@pytest.mark.parametrize(("args", "code"), [("pya", "unknown-name"), ("", "wrong-arguments"), ("1", "wrong-arguments")])
def test_it_takes_the_names_of_rules(args, code):
    assert only_error(GAME.replace("(pay)", f"({args})")).code == code
