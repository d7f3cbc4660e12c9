import pytest

from rulesdsl import loading, places
from tests.support import invoke

HOUSE_RULES = sorted(path.stem for path in (places.RULESETS / "house_rules").glob("*.yaml"))


def test_the_game_is_the_official_one_under_other_names():
    official, london = (invoke("play", name, "--seed", 3, "--max-turns", 200).stdout for name in ("official", "uk"))
    assert "$" not in london
    assert "Mayfair" in london
    assert (london.count("£"), london.count("\n")) == (official.count("$"), official.count("\n"))


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_every_house_rule_stacks_on_it_in_pounds(name):
    compiled = loading.load(loading.Recipe("uk", (name,))).compiled
    program = compiled.program
    templates = [each.sentence for each in program.routines] + [each.prompt for each in program.decisions]
    words = [part for template in templates for part in template.parts if isinstance(part, str)]
    assert not compiled.warnings
    assert [text for text in [*words, *program.texts] if "$" in text] == []
