"""The table as plain lines, for screen readers and pipes."""

import getpass
import select
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

from rulesdsl.diagnostics import printable
from rulesdsl.table.view import SeatView
from rulesdsl.terminal.board import listing
from rulesdsl.terminal.layout import labelled
from rulesdsl.terminal.prompts import Prompt, completions
from rulesdsl.terminal.standings import standings
from rulesdsl.terminal.style import Paint, wants_color
from rulesdsl.terminal.text import Text, painted
from rulesdsl.terminal.words import Say

MARK = "> "
_LONGEST = 10_000


def key_within(seconds: float) -> bool:
    """Wait, but no longer than until there is something to read."""
    try:
        return bool(select.select([sys.stdin], [], [], seconds)[0])
    except OSError:
        time.sleep(seconds)
        return False


class LineScreen:
    """A `Screen` of plain lines. It needs `view` only once there is a game."""

    in_lines = True

    def __init__(self, say: Say, out: TextIO, view: SeatView | None = None) -> None:
        self.say, self.out, self.view = say, out, view
        self.paint = Paint(wants_color(out))
        self.live = sys.stdin.isatty()

    def note(self, text: Text) -> None:
        sys.stdout.flush()
        self.out.write(painted(text, self.paint).rstrip() + "\n")

    def page(self, lines: Sequence[Text]) -> None:
        for line in lines:
            self.note(line)

    def board(self) -> None:
        assert self.view
        self.page([*listing(self.view), *standings(self.view), *labelled(self.view.stock())])

    def drop_key(self) -> None:
        sys.stdin.readline()

    def space_pressed(self) -> bool:
        return False

    def busy(self, caption: str) -> None:
        self.note([(caption, "")])
        self.out.flush()

    def pause(self, seconds: float, caption: str) -> bool:
        sys.stdout.flush()
        return self.live and key_within(seconds)

    def ask(self, prompt: Prompt) -> str:
        self.page([prompt.heading, *([("  ", ""), *line] for line in [*prompt.context, *prompt.items])])
        if prompt.enter:
            self.note([("  " + self.say("enter", does=prompt.enter), "")])
        self.out.flush()
        try:
            return self._read(prompt)
        except (EOFError, KeyboardInterrupt):
            self.out.write("\n")
            raise

    def _read(self, prompt: Prompt) -> str:
        if self.live and prompt.secret:
            return getpass.getpass(MARK, self.out)
        if self.live and self.out is sys.stdout and self.out.isatty():
            _complete_with(prompt)
            return input(MARK)
        self.out.write(MARK)
        self.out.flush()
        if not (line := sys.stdin.readline(_LONGEST)):
            raise EOFError
        if not (self.live and self.out.isatty()):
            self.out.write(("" if prompt.secret else printable(line.strip())) + "\n")
        return line


def _complete_with(prompt: Prompt) -> None:
    with suppress(ImportError):
        import readline

        readline.set_completer_delims("")
        readline.set_completer(lambda line, number: [*completions(prompt, line), None][number])
        readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")
