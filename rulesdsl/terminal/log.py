"""The game log as lines for people to read."""

from collections.abc import Callable

from rulesdsl.engine.machine import Watcher
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import MACHINE, Frame, State
from rulesdsl.program import layout
from rulesdsl.program.model import TURN, Routine
from rulesdsl.terminal.style import BOLD, Paint


class TextLog(Watcher):
    """A heading for each turn, and under it each sentence."""

    def __init__(self, naming: Naming, paint: Paint, write: Callable[[str], object]) -> None:
        self.naming = naming
        self.paint = paint
        self.write = write
        self._turn = naming.program.routines[TURN]

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        if routine is self._turn and s[MACHINE].depth == 1:
            player = self.paint.pieces([self.naming.wording.row("player", s[layout.CURRENT.start])])
            self.write("")
            self.write(f"{self.paint(f'Turn {s[layout.TURN.start]}:', BOLD)} {player}")
        if routine.sentence.parts and (line := self.paint.pieces(self.naming.render(routine.sentence, s, frame))):
            self.write(f"  {line}")
