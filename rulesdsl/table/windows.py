"""Windows: decisions that are put to everyone in passing, which people at one screen pass together."""

from contextlib import suppress
from typing import NamedTuple

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.inputs import Throw
from rulesdsl.engine.moves import Question
from rulesdsl.engine.session import Session
from rulesdsl.table.menu import Menu, is_harmless
from rulesdsl.table.saves import Setup

_MOST_ANSWERS = 200


class Window(NamedTuple):
    """The people who are still to be asked in a window, and who throws once it has closed."""

    later: tuple[int, ...] = ()
    thrower: int | None = None


def open_window(session: Session) -> tuple[str, int] | None:
    """If the open decision is a window that can be passed: what tells it from the others of this turn."""
    program, name = session.naming.program, session.question.decision.name
    if name not in program.view.windows or not is_harmless(program, session.default()[0]):
        return None
    return name, _chances(session, session.checkpoints[-1].place)


def _chances(session: Session, since: int) -> int:
    return sum(each.kind != "move" for each in session.inputs[since:])


def look_ahead(session: Session, setup: Setup) -> Window:
    """Play a copy of the game through the open window, with every person passing, to see who comes after."""
    window, first, later = open_window(session), session.question.player, dict[int, None]()
    with suppress(RulesetError), session.trial() as twin:
        start = len(twin.inputs)
        for _ in range(_MOST_ANSWERS):
            if not isinstance(pending := twin.pending, Question):
                break
            if not setup.seats[pending.player].human:
                twin.apply(twin.suggestion(), given=False)
            elif open_window(twin) == window:
                if pending.player != first and not Menu(twin).forced:
                    later[pending.player] = None
                twin.apply(twin.default(), given=False)
            else:
                break
        twin.next_turn()
        if isinstance(twin.pending, Throw) and not setup.manual_dice and not _chances(twin, start):
            return Window(tuple(later), twin.pending.player)
    return Window(tuple(later))
