"""Sets the table for one game, on the screen that suits the terminal, and clears it afterwards."""

import os
import shlex
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress

from rulesdsl.engine.keeper import Keeper
from rulesdsl.engine.machine import Watcher
from rulesdsl.engine.saves import Setup
from rulesdsl.loading import Loaded
from rulesdsl.terminal.desk import Desk, Leave
from rulesdsl.terminal.frame import Frame
from rulesdsl.terminal.journal import Journal
from rulesdsl.terminal.lines import Lines, is_terminal
from rulesdsl.terminal.prompts import Screen
from rulesdsl.terminal.style import DIM, wants_color
from rulesdsl.terminal.table import Table
from rulesdsl.terminal.text import styled
from rulesdsl.terminal.watch import Commentary

_RECAP_LINES = 8


def _can_draw() -> bool:
    return (
        is_terminal(sys.stdin) and is_terminal(sys.stdout) and os.environ.get("TERM") != "dumb" and os.name == "posix"
    )


class Host:
    """`keeper` is the game's saved file; `save FILE` at the table changes it."""

    def __init__(
        self, loaded: Loaded, setup: Setup, commentary: Commentary, keeper: Keeper | None, plain: bool
    ) -> None:
        self.commentary, self.say = commentary, commentary.say
        self.journal = Journal(commentary.session, self.say)
        self.lines = Lines(self.say, sys.stderr if commentary.json else sys.stdout)
        self.lines.viewer = commentary.viewer
        screen: Screen = self.lines
        self._opened: AbstractContextManager[None] = nullcontext()
        if not plain and _can_draw():
            from rulesdsl.terminal.screen import FullScreen

            screen = full = FullScreen(Frame(commentary.viewer, self.journal, wants_color(sys.stdout)))
            self._opened = full.opened()
        self.desk = Desk(loaded, setup, commentary.viewer, self.journal, screen)
        self.desk.keeper = keeper

    def run(self, start: Callable[[Watcher], object], resumed: bool, pace: float) -> None:
        """`start` begins the game under a watcher. One that is `resumed` is not told again from its beginning."""
        desk = self.desk
        try:
            with self._opened, suppress(Leave, EOFError):
                Table(desk, pace if desk.screen.live else 0).run(lambda: self._begin(start, resumed))
            if not desk.screen.in_lines:
                self.lines.page(self.journal.last(_RECAP_LINES))
            self.commentary.ending()
        except BaseException:
            with suppress(OSError):
                self._close()
            raise
        self._close()

    def _begin(self, start: Callable[[Watcher], object], resumed: bool) -> None:
        desk, in_lines = self.desk, self.desk.screen.in_lines
        if in_lines:
            self.commentary.opening()
        else:
            self.journal.add(styled(self.commentary.title), heading=True)
        if desk.keeper:
            desk.screen.note(styled(self.say("saving", path=desk.keeper.path), DIM))
        if in_lines and not resumed:
            self.journal.echo = self.commentary.watcher
        try:
            start(self.journal)
        finally:
            if in_lines and resumed:
                self.journal.echo = self.commentary.watcher
                self.lines.page(self.journal.last(_RECAP_LINES))
        if resumed:
            self.journal.unread = 0

    def _close(self) -> None:
        keeper, session = self.desk.keeper, self.desk.session
        if keeper:
            keeper.keep(session)
            self.lines.note(styled(self.say("saved", path=keeper.path)))
            if not session.machine.over:
                self.lines.note(styled(self.say("resume", command=shlex.join(["monorules", "resume", keeper.path]))))
