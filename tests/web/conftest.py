import pytest

from tests.web.client import RULESETS, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that leave it running. It is also given the small games beside these tests."""
    with Server(tmp_path_factory.mktemp("served") / "saves", *sorted(RULESETS.glob("*.yaml"))) as running:
        yield running
