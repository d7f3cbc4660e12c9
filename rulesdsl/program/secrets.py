"""Finds the throws and picks that deal a secret, and so are not known to everyone at the table."""

from rulesdsl.program import ir
from rulesdsl.program.model import Routine
from rulesdsl.program.walk import children, statements, walk


def secret_chance(routine: Routine) -> set[ir.Roll | ir.Pick]:
    """Those that decide whether a secret field is written, for whom or with what, directly or through a `let`.

    One routine is enough to look at, since what it passes to an event is in the log.
    """
    every = list(statements(routine.body))
    deciding = [each for each in every if any(map(_writes_secret, statements((each,))))]
    found: set[ir.Roll | ir.Pick] = set()
    slots: set[int] = set()
    while deciding:
        for node in walk(*(part for part in children(deciding.pop()) if not isinstance(part, ir.Stmt))):
            if isinstance(node, ir.Roll | ir.Pick):
                found.add(node)
            elif isinstance(node, ir.Local) and node.slot not in slots:
                slots.add(node.slot)
                deciding += [each for each in every if isinstance(each, ir.Bind) and each.slot == node.slot]
    return found


def _writes_secret(statement: ir.Stmt) -> bool:
    return isinstance(statement, ir.Store) and statement.field.secret
