"""The YAML parser: libyaml's where PyYAML has it, and otherwise PyYAML's own, made to accept the same files."""

from collections.abc import Callable
from typing import Any

import yaml


class PythonLoader(yaml.BaseLoader):
    """Takes a tab for a space wherever it is no indentation, and `?` inside brackets for a letter, as libyaml does."""

    _lenient = False

    def peek(self, index: int = 0) -> str:
        char: str = self.buffer[self.pointer + index]
        if self._lenient and char in "?\t":
            return "x" if char == "?" else " " if self.column + index > self.indent else char
        return char

    def _leniently(self, scan: Callable[..., Any], *args: Any) -> Any:
        self._lenient = True
        try:
            return scan(*args)
        finally:
            self._lenient = False

    def scan_to_next_token(self) -> None:
        skip_spaces: Callable[[], None] = super().scan_to_next_token
        skip_spaces()
        while self.peek() == "\t" and (self.flow_level or not self.allow_simple_key):
            self.forward()
            skip_spaces()

    def scan_plain(self) -> Any:
        return self._leniently(super().scan_plain)

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        return self._leniently(super().scan_block_scalar_indicators, start_mark)

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> Any:
        return self._leniently(super().scan_block_scalar_ignored_line, start_mark)


LOADER = getattr(yaml, "CBaseLoader", PythonLoader)


def events(text: str) -> Any:
    return yaml.parse(text, Loader=LOADER)
