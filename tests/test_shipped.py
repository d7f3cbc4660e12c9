import pytest

from rulesdsl.loading import Recipe, load
from rulesdsl.source.find import shipped
from rulesdsl.verify.suite import run_suite
from tests.support import ROOT, invoke


@pytest.mark.parametrize("path", sorted((ROOT / "conformance").glob("*.yaml")), ids=lambda path: path.stem)
def test_the_official_rules_conform(path):
    suite = run_suite([load(Recipe(str(path)))])
    assert not suite.failed, "\n".join(suite.lines(coverage=False))


@pytest.mark.parametrize("name", shipped())
def test_what_ships_passes_its_scenarios_with_no_warning(name):
    result = invoke("validate", "--strict", "--games", 0, name)
    assert result.exit_code == 0, result.output
