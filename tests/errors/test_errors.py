"""Each ruleset here says in comments what is wrong with it: `# error: code`, then perhaps some of the text in quotes.

A diagnostic that is missing fails the test, and so does one that no comment expects. Those in `bases` are layers.
"""

import re
from pathlib import Path

import pytest

from rulesdsl import loading
from rulesdsl.diagnostics import RulesetError

HERE = Path(__file__).parent
EXPECTATION = re.compile(r'# (error|warning): ([a-z-]+)(?: "([^"]*)")?')


def expectations(path, seen=()):
    text = path.read_text(encoding="utf-8")
    for number, line in enumerate(text.splitlines(), 1):
        for severity, code, words in EXPECTATION.findall(line):
            yield (path.name, number, severity, code), words
    for base in re.findall(r"bases/\w+", text):
        if (HERE / f"{base}.yaml").exists():
            yield from expectations(HERE / f"{base}.yaml")


def diagnostics(path):
    try:
        loaded = loading.load(loading.Recipe(str(path)))
    except RulesetError as error:
        return list(error.diagnostics)
    found = list(loaded.compiled.warnings)
    for name in loaded.scenario_names:
        try:
            loaded.scenario(name)
        except RulesetError as error:
            found += error.diagnostics
    return found


def wording(diagnostic):
    return "\n".join([diagnostic.message, diagnostic.hint, *(note.text for note in diagnostic.notes)])


@pytest.mark.parametrize("path", sorted(HERE.glob("*.yaml")), ids=lambda path: path.stem)
def test_diagnostics_are_those_in_the_comments(path):
    surplus, missing = diagnostics(path), []
    expected = list(expectations(path))
    assert expected
    for place, words in expected:
        fits = (each for each in surplus if (Path(each.file).name, each.line, each.severity, each.code) == place)
        if found := next((each for each in fits if words in wording(each)), None):
            surplus.remove(found)
        else:
            missing.append(f"missing: {place} {words}")
    assert not missing + surplus, "\n".join([*missing, *(f"surplus: {each}" for each in surplus)])
