"""The game log as lines for people to read."""

from collections.abc import Callable

from rulesdsl.engine.machine import Watcher
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import MACHINE, Frame, State
from rulesdsl.program import layout
from rulesdsl.program.model import TURN, Routine
from rulesdsl.terminal.style import BOLD, Paint
from rulesdsl.terminal.text import Text, coloured, painted
from rulesdsl.terminal.words import Say


def turn_heading(naming: Naming, say: Say, routine: Routine, s: State) -> Text:
    """The line that sets a turn apart, if this routine begins one."""
    if routine is not naming.program.routines[TURN] or s[MACHINE].depth != 1:
        return []
    player = coloured([naming.wording.row("player", s[layout.CURRENT.start])])
    return [(f"{say('turn', number=s[layout.TURN.start])}:", BOLD), (" ", ""), *player]


class TextLog(Watcher):
    """A heading for each turn, and under it each sentence."""

    def __init__(self, naming: Naming, say: Say, paint: Paint, write: Callable[[str], object]) -> None:
        self.naming = naming
        self.say = say
        self.paint = paint
        self.write = write

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        if title := turn_heading(self.naming, self.say, routine, s):
            self.write("")
            self.write(painted(title, self.paint))
        if routine.sentence.parts and (line := self.paint.pieces(self.naming.render(routine.sentence, s, frame))):
            self.write(f"  {line}")
