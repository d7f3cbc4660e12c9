"""A game at a served table: its file, its bots' turns, and what becomes of it when something fails.

Everything here blocks, and is called by one thread at a time.
"""

import sys
import time
import traceback
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from rulesdsl.diagnostics import RulesetError, printable
from rulesdsl.engine.records import IllegalMove
from rulesdsl.table import saves, standing_orders
from rulesdsl.table.save_file import SaveFile
from rulesdsl.table.saves import BadSave, Setup
from rulesdsl.table.standing_orders import StandingOrder
from rulesdsl.table.table import NotAsked, Table
from rulesdsl.web.catalogue import Catalogue
from rulesdsl.web.records import RecordFolder, TableRecord
from rulesdsl.web.views import View, Views, has_secrets
from rulesdsl.web.words import ApiError, ServerPhrases

# With no pace, bots play for this long before the game is saved and shown.
_SLICE_SECONDS = 0.5
_KEPT_NOTICES = 10


class Surroundings(NamedTuple):
    """What all the tables of a server share."""

    catalogue: Catalogue
    folder: RecordFolder
    lang: str
    pace: float


class Halt(NamedTuple):
    """Why a game cannot go on. `reason` is `rules`, `disk` or `internal`."""

    reason: str
    why: str = ""


class _SavedOnce(Table):
    """A table that is written once for a request, however many answers that leads to."""

    def save(self) -> bool:
        return False

    def write(self) -> None:
        super().save()


class ServedGame:
    """The game of a record, from its file, or with `setup` a new one in `file`. Raises `ApiError`."""

    def __init__(self, record: TableRecord, around: Surroundings, new: tuple[Setup, SaveFile] | None = None) -> None:
        self.record, self._around = record, around
        self.halted: Halt | None = None
        self.notices: deque[tuple[int, str, dict[str, object]]] = deque(maxlen=_KEPT_NOTICES)
        # Whether the turn that has just ended is to be left on show for a while.
        self.lingers = False
        self._open(new)

    def _open(self, new: tuple[Setup, SaveFile] | None = None) -> None:
        around, resume, save = self._around, self.record.resume, None
        try:
            if new is None:
                path = str(around.folder.saves / str(self.record.file))
                save = saves.read(path)
                new = save.setup, SaveFile(path, save.checksum)
            setup, file = new
            try:
                self.table = table = _SavedOnce(around.catalogue.saved_rules(setup.stack, around.lang), setup, save)
                table.save_in(file)
                table.bots.without_search = lambda why: self._report(f"`search` plays as the bot beneath it: {why}")
                self._skew = resume.get("skew", 0)
                self.orders = {int(seat): StandingOrder(*order) for seat, order in resume.get("orders", {}).items()}
                self._views = Views(table)
                self._minding_the_rules(self._start)
            except BaseException:
                file.close()
                raise
        except (BadSave, RulesetError) as error:
            raise ApiError(409, "save", why=self._first_line(error)) from None
        except OSError as error:
            raise ApiError(409, "save", why=error.strerror) from None

    def _start(self) -> None:
        self.table.start()
        self.table.advance()

    def close(self) -> None:
        self.table.close()

    @property
    def version(self) -> int:
        """The table's version, which goes on growing across restarts."""
        return int(self.table.version + self._skew)

    @property
    def bots_to_play(self) -> bool:
        return not (self.halted or self.table.waiting or self.table.stopped)

    def change(self, act: Callable[[], object] = lambda: None) -> None:
        """Do something to the game, let it play on, and save it. A refusal leaves it as it was."""
        before = self.halted
        try:
            self.halted = None
            try:
                self._minding_the_rules(act)
            except (ApiError, NotAsked, IllegalMove):
                self.halted = before
                raise
            self.halted = self.halted or (before if self.table.session.fault else None)
            if not self.halted:
                self._minding_the_rules(self._play_on)
            self._store()
        except (ApiError, NotAsked, IllegalMove):
            raise
        except OSError as error:
            raise self._back_to_the_file(Halt("disk", error.strerror or str(error)), 507) from None
        except Exception:
            traceback.print_exc()
            raise self._back_to_the_file(Halt("internal"), 500) from None

    def _minding_the_rules(self, act: Callable[[], object]) -> None:
        try:
            act()
        except RulesetError as error:
            self._report("\n".join(map(str, error.diagnostics)))
            self.halted = Halt("rules", self.explained(error))

    def explained(self, error: RulesetError) -> str:
        """A mistake in the rules, for the players. Its message may quote a value, so a game with secrets has none."""
        first = error.diagnostics[0]
        return f"{first.code if has_secrets(self.table.compiled.program) else first.message} ({first.span.place})"

    def _back_to_the_file(self, halt: Halt, status: int) -> ApiError:
        """Forget all that is not on disk, so that a move which is not acknowledged has not been made."""
        self._report(ServerPhrases("en")(halt.reason, why=halt.why))
        self.close()
        try:
            self._open()
        finally:
            self.halted = halt
        return ApiError(status, halt.reason, why=halt.why)

    def _play_on(self) -> None:
        """Play until a person must answer. With a pace, stop before each turn that nobody has asked to throw in."""
        table, due = self.table, time.monotonic() + _SLICE_SECONDS
        self.lingers = False
        while True:
            if waiting := table.advance():
                if not self._answered_by_order(waiting.pending.player):
                    return
            elif (self._around.pace and table.thrower is None) or time.monotonic() > due or not table.next_turn():
                self.orders.clear()
                return

    def _answered_by_order(self, seat: int) -> bool:
        table = self.table
        self.orders = {each: order for each, order in self.orders.items() if standing_orders.holds(table, order)}
        if seat in self.orders and not standing_orders.carry_out(table, seat, self.orders[seat]):
            del self.orders[seat]
        return seat in self.orders

    def play_bots(self) -> None:
        """Begin the next turn, if it is still the bots' to begin."""
        if self.bots_to_play:
            self.change(self.table.next_turn)
            self.lingers = self.bots_to_play

    def _store(self) -> None:
        """Write the record if it has changed, and then the game. A crash between the two only skips a version."""
        table, record = self.table, self.record
        orders = {str(seat): order for seat, order in self.orders.items()}
        resume = {"skew": self.version - len(table.session.inputs), "orders": orders}
        if (resume, table.stopped) != (record.resume, record.finished):
            self._around.folder.write(replace(record, resume=resume, finished=table.stopped))
            record.resume, record.finished = resume, table.stopped
        table.write()

    def announce(self, kind: str, **values: object) -> None:
        """Tell everyone what the host has done."""
        self.notices.append(
            (max(int(time.time() * 1000), self.notices[-1][0] + 1 if self.notices else 0), kind, values)
        )

    def table_in(self, lang: str) -> Table:
        """The table, to be read in a language."""
        return self.table

    def view(self, seat: int | None, lang: str) -> View:
        say, setup, halt = ServerPhrases(lang), self.table.setup, self.halted
        order = None if seat is None else self.orders.get(seat)
        view = self._views.view(self.table_in(lang), seat) | {
            "version": self.version,
            "manual_dice": setup.manual_dice,
            "manual_cards": setup.manual_cards,
            "halted": halt and {"reason": halt.reason, "text": say(halt.reason, why=halt.why)},
            "notices": [{"number": at, "kind": kind, "text": say(kind, **more)} for at, kind, more in self.notices],
            "standing": order and {"action": order.action, "most": order.most},
        }
        return view

    def log(self, seat: int | None, lang: str) -> list[dict[str, Any]]:
        return self._views.log(self.table_in(lang), seat)

    def _report(self, text: str) -> None:
        print(f"table {self.record.id}:", *map(printable, text.splitlines()), sep="\n  ", file=sys.stderr)

    def _first_line(self, error: Exception) -> str:
        return str(error).partition("\n")[0].replace(f"{self._around.folder.saves}/", "")
