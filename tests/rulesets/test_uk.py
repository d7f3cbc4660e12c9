import pytest

from rulesdsl import places
from tests.support import invoke

HOUSE_RULES = sorted(path.stem for path in (places.RULESETS / "house_rules").glob("*.yaml"))


def test_the_game_is_the_official_one_under_other_names():
    official, london = (invoke("play", name, "--seed", 3, "--max-turns", 200).stdout for name in ("official", "uk"))
    assert "$" not in london
    assert "Mayfair" in london
    assert (london.count("£"), london.count("\n")) == (official.count("$"), official.count("\n"))


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_every_house_rule_stacks_on_it_in_pounds(name):
    result = invoke("play", "uk", "--with", name, "--seed", 1, "--max-turns", 20)
    assert (result.exit_code, result.stderr, "$" in result.stdout) == (0, "", False)
