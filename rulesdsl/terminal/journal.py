"""The log of a game at the table, kept so that it can be drawn, looked up and taken back."""

from collections import deque
from typing import NamedTuple

from rulesdsl.engine.machine import Watcher
from rulesdsl.engine.session import Session
from rulesdsl.evaluate.runtime import Frame, State
from rulesdsl.program.model import Routine, Rule
from rulesdsl.terminal.log import turn_heading
from rulesdsl.terminal.text import Text, bare, coloured, joined, wrap
from rulesdsl.terminal.words import Say

_KEPT = 500


class Told(NamedTuple):
    """A line, and how many inputs the game had used when it was told."""

    text: Text
    place: int
    heading: bool = False


class Journal(Watcher):
    """`echo` is told everything too. `unread` counts the lines since a person last answered."""

    def __init__(self, session: Session, say: Say) -> None:
        self.session, self.say = session, say
        self.lines: deque[Told] = deque(maxlen=_KEPT)
        self.echo = Watcher()
        self.told = self.unread = 0

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        naming = self.session.naming
        if title := turn_heading(naming, self.say, routine, s):
            self.add(title, heading=True)
        if routine.sentence.parts and bare(sentence := coloured(naming.render(routine.sentence, s, frame))):
            self.add(sentence)
        self.echo.enter(routine, frame, s)

    def rule(self, rule: Rule, s: State) -> None:
        self.echo.rule(rule, s)

    def leave(self, s: State) -> None:
        self.echo.leave(s)

    def add(self, text: Text, heading: bool = False) -> None:
        self.lines.append(Told(text, self.session.place, heading))
        self.told += 1
        self.unread += 1

    def take_back(self) -> None:
        """Forget what an undo has undone."""
        while self.lines and self.lines[-1].place > self.session.place:
            self.lines.pop()
        self.unread = 0

    def last(self, count: int) -> list[Text]:
        told = list(self.lines)[-count:] if count > 0 else []
        return [text if heading else [("  ", ""), *text] for text, _, heading in told]

    def recent(self, columns: int, rows: int) -> list[Text]:
        """The end of the log. Where a line each would lose unread sentences, those of a turn run on together."""
        unread = [part for line in self.last(self.unread) for part in wrap(line, columns, 4)]
        if len(unread) <= rows:
            lines = [part for line in self.last(rows) for part in wrap(line, columns, 4)]
        else:
            turns: list[list[Text]] = [[]]
            for text, _, heading in list(self.lines)[-max(self.unread, 4 * rows) :]:
                turns += [[]] if heading else []
                turns[-1].append(text)
            lines = [part for turn in turns if turn for part in wrap(joined(turn, "  "), columns, 2)]
        return lines[-rows:] if rows > 0 else []
