"""Moved to `rulesdsl.table`."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    return getattr(import_module("rulesdsl.table.saves"), name)
