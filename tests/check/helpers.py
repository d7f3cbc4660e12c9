"""What the tests of the front end share."""

import pytest

from rulesdsl import loading
from rulesdsl.diagnostics import RulesetError
from rulesdsl.verify.suite import run_suite
from tests.support import load_text


def errors(text, *layers):
    with pytest.raises(RulesetError) as caught:
        load_text(text, *layers)
    return [each for each in caught.value.diagnostics if each.severity == "error"]


def only_error(text, *layers):
    [error] = errors(text, *layers)
    return error


def file_errors(path):
    with pytest.raises(RulesetError) as caught:
        loading.load(loading.Recipe(str(path)))
    return list(caught.value.diagnostics)


def param(loaded, name):
    return loaded.compiled.program.params[name][1]


def assert_scenarios_pass(text):
    loaded = load_text(text)
    suite = run_suite([loaded])
    assert loaded.scenario_names
    assert not suite.failed, "\n".join(suite.lines(coverage=False))
