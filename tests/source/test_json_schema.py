import json

import jsonschema
import pytest
import yaml

from rulesdsl.source.find import shipped
from rulesdsl.source.yaml_loader import LOADER
from tests.check.helpers import errors
from tests.support import ROOT, invoke

SAFE = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(invoke("schema").output)
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def as_an_editor_reads(text):
    """Editors follow YAML 1.2, in which a key such as `on` is a text."""

    def join(typed, plain):
        if isinstance(typed, dict):
            return {key: join(*both) for key, *both in zip(plain, typed.values(), plain.values(), strict=True)}
        return list(map(join, typed, plain)) if isinstance(typed, list) else typed

    return join(yaml.load(text, SAFE), yaml.load(text, LOADER))


def test_every_shipped_ruleset_fits(validator):
    for path in [*shipped().values(), *(ROOT / "conformance").glob("*.yaml")]:
        found = jsonschema.exceptions.best_match(validator.iter_errors(as_an_editor_reads(path.read_text("utf-8"))))
        assert found is None, f"{path.name}: {found}"


@pytest.mark.parametrize(
    "text",
    [
        "parms: {}",
        "format: 2",
        "params: {a: [1]}",
        "rules: [a]",
        "rules: {a: {on: setup, if: true}}",
        "rules: {a: {on: setup, do: [{if: true, do: [{wile: true}]}]}}",
        "state: {game: {a: {type: int, per: week}}}",
        "actions: {a: {again: maybe}}",
        "board: {a: {name: [b]}}",
        "[a]",
    ],
)
def test_what_the_checker_refuses_for_its_shape_does_not_fit(validator, text):
    assert errors(text)
    assert not validator.is_valid(as_an_editor_reads(text))


def test_keys_are_described(validator):
    rule = validator.schema["properties"]["rules"]["additionalProperties"]
    assert " ".join(rule["properties"]) == "about accept_warnings on during when do before after instead_of"
    assert all(key["description"] for key in rule["properties"].values())
