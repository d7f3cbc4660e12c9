"""What is public is kept for ever, so a change to these lists must be meant."""

import dataclasses
import inspect
import subprocess
import sys

import pytest

import rulesdsl
import rulesdsl.rl
from rulesdsl import places
from tests.support import environment

MEMBERS = {
    "Diagnostic": "code column file hint line message notes severity span",
    "Domain": "name subset values",
    "Entry": "args kind name player text",
    "Game": "apply clone domain finished players position refusal request seed suggest turns undo value winners",
    "Move": "action args",
    "Refusal": "reason text",
    "Request": "actions args decision player prompt",
    "Ruleset": "bots name params players warnings",
}
SIGNATURES = {
    rulesdsl.load: "ruleset * layers params text lang",
    rulesdsl.Game: "ruleset players * seed bots max_turns start log effort",
    rulesdsl.Game.domain: "self action earlier_args",
    rulesdsl.Game.clone: "self seed",
    rulesdsl.simulate: "source games * players bots seed max_turns jobs engine cluster effort balance",
    rulesdsl.rl.Environment: "ruleset players * bots max_turns render_mode",
}


def test_the_exported_names():
    assert set(rulesdsl.__all__) == {
        *MEMBERS,
        "IllegalMove",
        "RulesetError",
        "Simulation",
        "__version__",
        "load",
        "simulate",
    }
    assert all(hasattr(rulesdsl, name) for name in rulesdsl.__all__)
    assert rulesdsl.rl.__all__ == ["Environment"]


@pytest.mark.parametrize("name", MEMBERS)
def test_the_members_of_each_class(name):
    public = getattr(rulesdsl, name)
    fields = [field.name for field in dataclasses.fields(public)] if dataclasses.is_dataclass(public) else []
    assert sorted({each for each in [*vars(public), *fields] if each[0] != "_"}) == MEMBERS[name].split()


@pytest.mark.parametrize("function", SIGNATURES, ids=lambda function: function.__name__)
def test_the_arguments(function):
    params = inspect.signature(function).parameters.values()
    by_name = [each.name for each in params if each.kind is each.KEYWORD_ONLY]
    names = [each.name for each in params if each.name not in by_name] + (["*", *by_name] if by_name else [])
    assert names == SIGNATURES[function].split()


def test_the_package_is_typed():
    assert (places.PACKAGE / "py.typed").is_file()


def test_importing_it_loads_nothing_heavy():
    heavy = {"numpy", "llvmlite", "hypothesis", "jinja2", "rich", "prompt_toolkit", "dask", "pettingzoo"}
    script = "import sys, rulesdsl; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment(), check=True)
    assert not heavy & set(done.stdout.split())
