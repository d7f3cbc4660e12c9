import pytest

from rulesdsl.loading import Recipe, load
from rulesdsl.source.find import shipped
from rulesdsl.verify.suite import run_suite
from tests.support import ROOT

CONFORMANCE = sorted((ROOT / "conformance").glob("*.yaml"))


@pytest.mark.parametrize("path", [*CONFORMANCE, *shipped().values()], ids=lambda path: path.stem)
def test_scenarios_pass(path):
    suite = run_suite([load(Recipe(str(path)))])
    assert not suite.failed, "\n".join(suite.lines(coverage=False))
