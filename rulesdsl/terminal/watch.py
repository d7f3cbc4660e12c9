"""A game between bots, written out as text or as JSON lines."""

import json
from typing import Any, TextIO

from rulesdsl.engine.log import Narrator, as_json
from rulesdsl.engine.machine import Watcher
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.session import Session
from rulesdsl.program import layout
from rulesdsl.program.types import PLAYERS
from rulesdsl.terminal.log import TextLog
from rulesdsl.terminal.standings import standings
from rulesdsl.terminal.style import BOLD, DIM, Paint, wants_color
from rulesdsl.terminal.trace import Trace


class Commentary:
    """All that is written about one game: give `watcher` to its session, and call `opening` and `ending`."""

    def __init__(self, naming: Naming, out: TextIO, as_json_lines: bool, trace: bool) -> None:
        self.naming, self.out, self.json = naming, out, as_json_lines
        self.paint = Paint(wants_color(out))
        log = (
            Narrator(naming, lambda entry: self._object(as_json(entry)))
            if self.json
            else TextLog(naming, self.paint, self._line)
        )
        self.watcher: Watcher = Trace(naming, log, self._traced) if trace else log

    def _line(self, line: str) -> None:
        self.out.write(line + "\n")

    def _object(self, data: dict[str, Any]) -> None:
        self._line(json.dumps(data))

    def _traced(self, depth: int, text: str) -> None:
        if self.json:
            self._object({"trace": text, "depth": depth})
        else:
            self._line(self.paint(f"    | {' ' * depth}{text}", DIM))

    def opening(self, session: Session) -> None:
        if not self.json:
            self._line(
                self.paint(f"{self.naming.program.name}, {len(self.naming.players)} players, seed {session.seed}", BOLD)
            )

    def ending(self, session: Session) -> None:
        naming, s, over = self.naming, session.s, session.machine.over
        winners = s[layout.WINNERS.start]
        if isinstance(self.watcher, Trace):
            self.watcher.changes(s)
        if self.json:
            result = "won" if over else "unfinished"
            self._object(
                {
                    "result": result,
                    "winners": naming.named(winners, PLAYERS),
                    "turns": session.turns,
                    "seed": session.seed,
                }
            )
            return
        who, turns = (
            self.paint.pieces(naming.wording.hole([(winners, PLAYERS, None)])),
            f"{session.turns} turn{'s' * (session.turns != 1)}",
        )
        verdict = f"{who if winners else 'Nobody'} {'win' if winners.bit_count() > 1 else 'wins'} after {turns}."
        with session.faults_explained():
            for line in ["", verdict if over else f"Unfinished after {turns}.", *standings(naming, s, self.paint)]:
                self._line(line)


def play_bots(session: Session) -> None:
    """Answer every decision with the asked player's bot, until play stops."""
    while session.pending:
        session.apply(session.suggestion(), given=False)
