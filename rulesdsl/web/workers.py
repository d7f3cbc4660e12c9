"""Runs the tables' work on threads, a few pieces at a time."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")
# Threads that wait for the interpreter's lock take time from the one that has it, so a backlog waits here instead.
# A few run together, since some will be waiting for the disk.
AT_ONCE = 6
# Work that takes longer than this gives up its place, so that it holds up no other table.
_QUICK_SECONDS = 0.1


class TableWorker:
    """Runs one table's work. After a piece that was slow, its next one takes no place at all."""

    def __init__(self, places: asyncio.Semaphore) -> None:
        self._places, self._slow = places, False

    async def run(self, work: Callable[[], _T]) -> _T:
        if self._slow:
            return await asyncio.to_thread(self._timed, work)
        async with self._places:
            running = asyncio.get_running_loop().run_in_executor(None, self._timed, work)
            await asyncio.wait([running], timeout=_QUICK_SECONDS)
        return await running

    def _timed(self, work: Callable[[], _T]) -> _T:
        start = time.monotonic()
        try:
            return work()
        finally:
            self._slow = time.monotonic() - start > 2 * _QUICK_SECONDS
