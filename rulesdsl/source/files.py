"""The files that a stack is read from: those on disk, with texts that stand in for some of them."""

import os
from collections.abc import Iterable
from pathlib import Path

from rulesdsl.diagnostics import Source
from rulesdsl.source.decode import from_text, read_source


class Files:
    """`texts` has a path and a text for each file that is not read from disk, and need not be there at all."""

    def __init__(self, texts: Iterable[tuple[str, str]] = ()) -> None:
        self._texts = {os.path.realpath(path): text for path, text in texts}

    def exists(self, path: Path) -> bool:
        return os.path.isfile(path) or self._text(path) is not None

    def read(self, path: Path, name: str) -> Source:
        text = self._text(path)
        return read_source(path, name) if text is None else from_text(text, name)

    def folders_in(self, folder: Path) -> list[str]:
        """The names that may be folders directly under one."""
        names = {Path(path).parent.name for path in self._texts if Path(path).parent.parent == folder.resolve()}
        try:
            return sorted(names.union(os.listdir(folder)))
        except OSError:
            return sorted(names)

    def _text(self, path: Path) -> str | None:
        return self._texts.get(os.path.realpath(path)) if self._texts else None


DISK = Files()
