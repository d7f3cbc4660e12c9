"""Keeps a saved game current on disk. At every moment the file is either the last save or the new one, whole."""

import contextlib
import errno
import json
import os
import stat
from typing import Any

from rulesdsl.engine.inputs import Input
from rulesdsl.engine.saves import Setup, header, named_input
from rulesdsl.engine.session import Session


def _encoded(data: Any, **options: Any) -> bytes:
    # A file's name may hold bytes that are no text; their escapes are JSON's own.
    return json.dumps(data, ensure_ascii=False, **options).encode("utf-8", "backslashreplace")


class Keeper:
    """Unless it may `replace`, its first save raises `FileExistsError` rather than touch a file that is there."""

    def __init__(self, path: str, setup: Setup, replace: bool = False) -> None:
        self.path = path
        self.setup = setup
        self._replace = replace
        self._head = _encoded(header(setup), indent=1).removesuffix(b"\n}")
        # Each input is put into words once, so that a long game costs little more to save than a short one.
        self._inputs: list[Input] = []
        self._lines: list[bytes] = []
        self._turns: int | None = None

    def keep(self, session: Session, always: bool = False) -> None:
        """Save the game if it has changed. After an `OSError` the file is as it was."""
        if not always and self._turns == session.turns and self._inputs == session.inputs:
            return
        self._turns = None
        self._catch_up(session)
        tail = b',\n "turns": %d,\n "inputs": [\n  %s\n ]\n}\n' % (session.turns, b",\n  ".join(self._lines))
        try:
            _write(os.path.realpath(self.path), self._head + tail, self._replace)
        except OSError as error:
            raise type(error)(error.errno, error.strerror, self.path) from None
        self._replace, self._turns = True, session.turns

    def _catch_up(self, session: Session) -> None:
        inputs, same = session.inputs, len(self._inputs)
        if inputs[:same] != self._inputs:
            pairs = enumerate(zip(inputs, self._inputs, strict=False))
            same = next((place for place, (now, before) in pairs if now != before), len(inputs))
        self._inputs[same:] = inputs[same:]
        self._lines[same:] = [_encoded(named_input(session.naming, made)) for made in inputs[same:]]


def _write(path: str, content: bytes, replace: bool) -> None:
    folder, name = os.path.split(path)
    mode = None
    with contextlib.suppress(FileNotFoundError):
        mode = os.stat(path).st_mode
    if mode is not None and not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "Not a regular file")
    # Always the same name, so that the next save clears away what a kill has left.
    draft = os.path.join(folder, f".{name[:60]}.saving")
    try:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)
        with open(draft, "xb") as file:
            if mode is not None:
                with contextlib.suppress(OSError):
                    os.chmod(draft, stat.S_IMODE(mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            os.replace(draft, path)
        else:
            _create(draft, path)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)


def _create(draft: str, path: str) -> None:
    try:
        os.link(draft, path)
    except OSError:
        # Some file systems have no links.
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        os.replace(draft, path)
