"""A `SeatView` for a face that shows the whole board to several seats after every move.

A move changes little. So each part of the view, and each line within it, is worked out on a copy of the state that
notes which slots are read, and is kept for as long as those slots hold the same values.
"""

import copy
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar, cast

from rulesdsl.engine.session import Session
from rulesdsl.evaluate.runtime import MACHINE, ORDER, STEPS, RowOrder, State
from rulesdsl.program import layout
from rulesdsl.program.text import ViewLine
from rulesdsl.table.phrases import Phrases
from rulesdsl.table.view import Labelled, SeatView

_T = TypeVar("_T")


class _NotingOrder(RowOrder):
    """Every sentence is handed the order of play, which changes with each turn, but few list several players."""

    def __init__(self, real: RowOrder, read: set[int]) -> None:
        super().__init__(real.order, real.later, real.of)
        self._read = read

    def __missing__(self, bits: int) -> tuple[int, ...]:
        if bits.bit_count() > 1:
            self._read.update(field.start + at for field in (layout.CURRENT, layout.SEATS) for at in range(field.size))
        return super().__missing__(bits)


class _NotingState(list[Any]):
    def __init__(self, s: State) -> None:
        super().__init__(s)
        self.read: set[int] = set()
        self[ORDER] = _NotingOrder(s[ORDER], self.read)

    def __getitem__(self, slot: Any) -> Any:
        if type(slot) is slice:
            self.read.update(range(*slot.indices(len(self))))
        else:
            self.read.add(slot)
        return list.__getitem__(self, slot)


class _Kept(NamedTuple):
    slots: tuple[int, ...]
    values: object
    part: Any


# What is kept for one game in one language. Its parts are shared, and must not be changed.
Parts = dict[Hashable, _Kept]


class CachedView(SeatView):
    """Takes from `parts` what has not changed, and leaves there what it works out."""

    def __init__(self, session: Session, say: Phrases, seat: int | None, parts: Parts) -> None:
        super().__init__(session, say, seat)
        self._parts, self._s = parts, session.s
        self._by_seat = any(line.secret for line in (*self.view.standings, *self.view.holdings))
        # The stand-in for the session while parts are worked out, and the states of those parts, outermost first.
        self._noted: Session | None = None
        self._states: list[_NotingState] = []

    def remembered(self, part: tuple[str, int], read: Callable[[SeatView, int], _T]) -> _T:
        return self._kept((part, self._by_seat and self.seat == part[1]), lambda: read(self, part[1]))

    def _line(self, line: ViewLine, *row: int) -> Labelled:
        work_out = partial(super()._line, line, *row)
        # Squares are many and seldom change, so keeping their lines as well would only take memory.
        of_a_player = line in self.view.standings or line in self.view.holdings
        return self._kept((line, row), work_out) if of_a_player and not line.secret else work_out()

    def ranked(self) -> list[int]:
        return self._kept("ranked", super().ranked)

    def stock(self) -> list[Labelled]:
        return self._kept("stock", super().stock)

    def _kept(self, key: Hashable, work_out: Callable[[], _T]) -> _T:
        kept = self._parts.get(key)
        if kept is None or itemgetter(*kept.slots)(self._s) != kept.values:
            with self._noting() as noting:
                part = work_out()
            slots = (0, *noting.read - {MACHINE, ORDER, STEPS})
            kept = self._parts[key] = _Kept(slots, itemgetter(*slots)(self._s), part)
        if self._states:
            self._states[-1].read.update(kept.slots)
        return cast(_T, kept.part)

    @contextmanager
    def _noting(self) -> Iterator[_NotingState]:
        """Each part gets a fresh copy: a memo that another had filled in would hide what that memo was made from."""
        before = self.session
        if self._noted is None:
            self._noted = copy.copy(before)
            self._noted.machine = copy.copy(before.machine)
        machine, outer = self._noted.machine, self._noted.s
        self._states.append(noting := _NotingState(self._s))
        self.session, machine.s = self._noted, cast(State, noting)
        try:
            yield noting
        finally:
            self.session, machine.s = before, outer
            self._states.pop()
