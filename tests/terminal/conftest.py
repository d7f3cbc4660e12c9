import pytest

from rulesdsl.table.bots import Bots
from tests.terminal.drivers import load_each_ruleset_once


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    load_each_ruleset_once(monkeypatch)
    # A hint would otherwise compile a search for each ruleset.
    monkeypatch.setattr(Bots, "wait_for_compiler", lambda self: None)
