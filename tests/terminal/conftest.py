import pytest

from tests.terminal.drivers import load_each_ruleset_once


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    load_each_ruleset_once(monkeypatch)
