import re
from dataclasses import replace

import pytest

import rulesdsl
from rulesdsl import loading, places

HOUSE_RULES = sorted(path.stem for path in (places.RULESETS / "house_rules").glob("*.yaml"))


def whole_game(name, seed):
    told = []
    game = rulesdsl.Game(rulesdsl.load(name), seed=seed, log=told.append)
    while game.request:
        game.apply(game.suggest())
    assert game.finished
    return game, told


@pytest.mark.parametrize("seed", [1, 3])
def test_the_game_is_the_official_one_under_other_names(seed):
    (official, in_dollars), (london, in_pounds) = (whole_game(name, seed) for name in ("official", "uk"))
    assert [replace(entry, text="") for entry in in_pounds] == [replace(entry, text="") for entry in in_dollars]
    assert london.position() == official.position()
    words = "\n".join(entry.text for entry in in_pounds)
    assert ("Mayfair" in words, "£200" in words, re.findall(r"\$|Boardwalk|[Rr]ailroad", words)) == (True, True, [])


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_every_house_rule_stacks_on_it_in_pounds(name):
    compiled = loading.load(loading.Recipe("uk", (name,))).compiled
    program = compiled.program
    templates = [each.sentence for each in program.routines] + [each.prompt for each in program.decisions]
    words = [part for template in templates for part in template.parts if isinstance(part, str)]
    assert not compiled.warnings
    assert [text for text in [*words, *program.texts] if "$" in text] == []
