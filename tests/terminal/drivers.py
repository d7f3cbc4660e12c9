"""Ways for a test to play at the terminal: through a pipe, or at a real pseudo-terminal."""

import os
import time
from dataclasses import replace
from pathlib import Path

import pexpect
import pyte

from rulesdsl import loading
from tests.support import COMMAND, environment, invoke

# Ann owns the browns and Bob the railroads; Ann goes first. Both throw real dice, so a test chooses where they land.
PRIMED = """
extends: official
remove: [rules.choose_seats, rules.choose_tokens]
rules:
  prime:
    on: setup
    do:
      - s.owner = first(players) for s in members(brown)
      - s.owner = first(others(first(players))) for s in members(railroads)
"""


_LOADED = {}


def load_each_ruleset_once(monkeypatch):
    """Loading is most of what a short game costs."""
    load = loading.load

    def remembered(origin, *, lang=None, bots=()):
        is_file = isinstance(origin, loading.Recipe) and os.path.isfile(origin.ruleset)
        key = (replace(origin, ruleset=Path(origin.ruleset).read_text()) if is_file else origin, lang, tuple(bots))
        if key not in _LOADED:
            _LOADED[key] = load(origin, lang=lang, bots=bots)
        return _LOADED[key]

    monkeypatch.setattr(loading, "load", remembered)


def typing(*args, lines=()):
    """The output of a command that is given these lines, and then the end of its input."""
    result = invoke(*args, input="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0, result.output
    return result.stdout


def two_people(folder, lines, *more, rules=PRIMED):
    path = folder / "primed.yaml"
    path.write_text(rules)
    seats = ("--human", "Ann", "--human", "Bob", "--players", 2)
    return typing("play", path, *seats, "--dice", "manual", "--seed", 1, *more, lines=lines)


def after(output, typed):
    """What came of the last time that a line was typed, up to the next answer."""
    # The last prompt met the end of the input, which looks like an empty line.
    output = output.rpartition("> \n")[0]
    assert f"> {typed}\n" in output
    return output.rpartition(f"> {typed}\n")[2].partition("\n> ")[0]


class Terminal:
    """A command at a pseudo-terminal, and the screen that it draws there."""

    def __init__(self, *args, columns=80, rows=24, **env):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        words = [*COMMAND, *map(str, args)]
        self.child = pexpect.spawn(
            words[0], words[1:], dimensions=(rows, columns), env=environment(**{"TERM": "xterm-256color", **env})
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def lines(self):
        rows = (self.screen.buffer[row] for row in range(self.screen.lines))
        return ["".join(row[column].data for column in range(self.screen.columns)).rstrip() for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, 0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def until(self, holds):
        deadline = time.monotonic() + 60
        while not holds():
            assert self._read() and time.monotonic() < deadline, self.text
        return self

    def wait(self, *texts):
        """Until all these are on the screen, and the cursor is at a prompt."""
        return self.until(lambda: all(text in self.text for text in texts) and ">" in self.lines[self.screen.cursor.y])

    def type(self, keys, *texts):
        self.child.send(keys)
        return self.wait(*texts)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def end(self):
        """The exit status, or minus the signal that ended it."""
        deadline = time.monotonic() + 60
        while self._read():
            assert time.monotonic() < deadline, self.text
        self.child.wait()
        return -self.child.signalstatus if self.child.signalstatus else self.child.exitstatus
