"""A table as it reads in another language, for people who play together and do not share one.

A sentence is worded as it happens, by the program of one language. So the game is played a second time on the program
of the other, from the same inputs.
"""

import copy
from contextlib import suppress

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.compiled import Compiled
from rulesdsl.table.menu import Menu
from rulesdsl.table.table import Table


class TranslatedTable:
    """Follows one table. `compiled` is that table's stack, loaded in the other language."""

    def __init__(self, table: Table, compiled: Compiled) -> None:
        self._table, self._own = table, Table(compiled, table.setup)
        self._own.session.watch(self._own.journal)
        self._twin: Table | None = None
        self._stage: object = None

    def now(self) -> Table:
        """The table as it stands, for reading. It is good until the table changes."""
        table, own, session = self._table, self._own, self._own.session
        stage = table.version, table.session.turns, table.waiting is None
        if self._twin is None or stage != self._stage:
            # The table itself has met the same mistake, and tells of it.
            with suppress(RulesetError):
                session.follow(table.session, own.journal.take_back)
            twin = copy.copy(table)
            twin.compiled, twin.say, twin.session, twin.journal = own.compiled, own.say, session, own.journal
            twin.floor, twin.autosave = copy.copy(table.floor), None
            twin.floor.session, twin.floor.holders = session, table.floor.holders[:]
            if (waiting := table.waiting) and session.pending:
                twin.waiting = waiting._replace(pending=session.pending, menu=waiting.menu and Menu(session))
            self._twin, self._stage = twin, stage
        return self._twin
