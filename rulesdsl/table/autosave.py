"""Keeps a saved game current on disk, at a cost that does not grow with the game."""

import contextlib
import json
import os
import re
import time
from pathlib import Path
from typing import Any

from rulesdsl import places
from rulesdsl.engine.inputs import Input, shared_start
from rulesdsl.engine.session import Session
from rulesdsl.table.save_file import Checksum, SaveConflict, SaveFile, numbered_names
from rulesdsl.table.saves import Setup, format_of, header, named_input


def new_file(path: str) -> SaveFile:
    """A file of this name, or else of the next one that neither exists nor is about to."""
    names = (name for name in numbered_names(path) if not os.path.lexists(name))
    while True:
        with contextlib.suppress(SaveConflict):
            return SaveFile(next(names))


def default_file(setup: Setup) -> SaveFile:
    """A new file in the user's own folder of saved games."""
    rules = re.sub(r"\W+", "_", Path(setup.stack.files[setup.stack.main].name).stem)[:40]
    return new_file(str(places.saves_folder() / f"{rules}-{time.strftime('%Y%m%d-%H%M%S')}.json"))


def _encoded(data: Any, **options: Any) -> bytes:
    # A file's name may hold bytes that are no text; their escapes are JSON's own.
    return json.dumps(data, ensure_ascii=False, **options).encode("utf-8", "backslashreplace")


class Autosave:
    """Writes one game to one file. Each input is put into words once."""

    def __init__(self, file: SaveFile, setup: Setup) -> None:
        self.file, self._header = file, header(setup)
        self._begin()

    def _begin(self) -> None:
        head = _encoded(self._header, indent=1).removesuffix(b"\n}") + b',\n "inputs": ['
        self._content = bytearray(head)
        self._inputs: list[Input] = []
        # That of the content up to each input, and to the end of the last.
        self._checksums = [Checksum().then(head)]

    def save(self, session: Session) -> None:
        """Write the game if it has changed. After an `OSError`, such as a `SaveConflict`, the file is as it was."""
        inputs, kept = session.inputs, shared_start(session.inputs, self._inputs)
        if (format := format_of(inputs[kept:])) > self._header["format"]:
            self._header["format"], kept = format, 0
            self._begin()
            self.file.changes_from(0)
        same = self._checksums[kept].size
        self.file.changes_from(same)
        del self._inputs[kept:], self._checksums[kept + 1 :], self._content[same:]
        for made in inputs[kept:]:
            line = (b",\n  " if self._inputs else b"\n  ") + _encoded(named_input(session.naming, made))
            self._content += line
            self._checksums.append(self._checksums[-1].then(line))
            self._inputs.append(made)
        tail = b'\n ],%s\n "turns": %d\n}\n' % (b'\n "ended": true,' * session.ended, session.turns)
        self._content += tail
        self.file.write(self._content, self._checksums[-1].then(tail))
