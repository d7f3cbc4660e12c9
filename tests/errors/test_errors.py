"""Each ruleset here says in comments what is wrong with it: `# error: code`, then perhaps some of the text in quotes.

A diagnostic that is missing fails the test, and so does one that no comment expects. Those in `bases` are layers.
"""

import json
import re
from pathlib import Path

import pytest

from tests.support import invoke

HERE = Path(__file__).parent
EXPECTATION = re.compile(r'# (error|warning): ([a-z-]+)(?: "([^"]*)")?')


def expectations(path):
    text = path.read_text(encoding="utf-8", errors="replace")
    for number, line in enumerate(text.splitlines(), 1):
        for severity, code, words in EXPECTATION.findall(line):
            yield (path.name, number, severity, code), words
    for base in re.findall(r"bases/\w+", text):
        if (HERE / f"{base}.yaml").exists():
            yield from expectations(HERE / f"{base}.yaml")


def diagnostics(path):
    """Only the rulesets in `validated` are played."""
    effort = ["--games", 3] if path.parent.name == "validated" else ["--static"]
    return json.loads(invoke("validate", path, "--format", "json", *effort).stdout)["diagnostics"]


def place_of(found):
    return Path(found["file"]).name, found["line"], found["severity"], found["code"]


@pytest.mark.parametrize("path", sorted([*HERE.glob("*.yaml"), *HERE.glob("validated/*")]), ids=lambda path: path.stem)
def test_diagnostics_are_those_in_the_comments(path):
    surplus, missing = diagnostics(path), []
    expected = list(expectations(path))
    assert expected
    for place, words in expected:
        fits = (each for each in surplus if place_of(each) == place)
        if found := next((each for each in fits if words in f"{each['message']} {each['hint']} {each['notes']}"), None):
            surplus.remove(found)
        else:
            missing.append((place, words))
    assert (missing, surplus) == ([], [])
