"""Progress on standard error: a bar on a terminal, and elsewhere a line now and then."""

import os
import shutil
import time
from typing import TextIO

from rulesdsl.diagnostics import printable
from rulesdsl.study.run import Listener

_BAR = 20
_LIVE_SECONDS, _LOGGED_SECONDS = 0.1, 10.0


class Progress(Listener):
    def __init__(self, stream: TextIO, games: int) -> None:
        self._stream, self._games = stream, games
        self._live = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._done = 0
        self._began: float | None = None
        self._shown = time.monotonic()

    def preparing(self) -> None:
        if self._live:
            self._show("Compiling the rules...")

    def played(self, games: int) -> None:
        now = time.monotonic()
        self._began = self._began or now
        self._done += games
        if self._done and now - self._shown >= (_LIVE_SECONDS if self._live else _LOGGED_SECONDS):
            self._shown = now
            left = (now - self._began) * (self._games - self._done) / self._done
            filled = _BAR * self._done // self._games
            bar = f"[{'#' * filled:.<{_BAR}}] " if self._live else ""
            self._show(f"{bar}{self._done:,} of {self._games:,} games, {_duration(left)} left")

    def skipped(self, games: int) -> None:
        self._games -= games

    def tell(self, message: str) -> None:
        self.close()
        print(printable(message), file=self._stream, flush=True)

    def close(self) -> None:
        if self._live:
            self._show("")

    def _show(self, line: str) -> None:
        self._stream.write(f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K" if self._live else line + "\n")
        self._stream.flush()


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.0f} h"
