"""Progress on standard error: a bar on a terminal, and elsewhere a line now and then."""

import os
import shutil
import time
from typing import TextIO

from rulesdsl.diagnostics import printable
from rulesdsl.study.run import RunListener
from rulesdsl.study.words import StudyPhrases

_BAR = 20
_LIVE_SECONDS, _LOGGED_SECONDS = 0.1, 10.0


class Progress(RunListener):
    """Shows how many of a run's games are done, and how long the rest will take."""

    def __init__(self, stream: TextIO, games: int, say: StudyPhrases) -> None:
        self._stream, self._games, self._say = stream, games, say
        self._live = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._done = 0
        self._began: float | None = None
        self._shown = time.monotonic()

    def preparing(self) -> None:
        if self._live:
            self._show(self._say("compiling"))

    def played(self, games: int) -> None:
        now = time.monotonic()
        if self._began is None:
            self._began = self._shown = now
        self._done += games
        if self._done and now - self._shown >= (_LIVE_SECONDS if self._live else _LOGGED_SECONDS):
            self._shown = now
            left = (now - self._began) * (self._games - self._done) / self._done
            filled = _BAR * self._done // self._games
            bar = f"[{'#' * filled:.<{_BAR}}] " if self._live else ""
            self._show(bar + self._say("progress", done=self._done, games=self._games, left=self._duration(left)))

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

    def _duration(self, seconds: float) -> str:
        unit, size = ("seconds", 1) if seconds < 100 else ("minutes", 60) if seconds < 6000 else ("hours", 3600)
        return self._say(unit, number=round(seconds / size))
