"""Runs tasks on Dask workers. A task is a pure function of its order, so Dask can give a lost one to another worker."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import Any

from rulesdsl.study import remote
from rulesdsl.study.executors import Future, WorkersLost
from rulesdsl.study.worker import Task, TaskResult
from rulesdsl.version import __version__

CONNECT_SECONDS = 3
# Long enough for a worker that is just starting, or that its nanny restarts.
WORKER_SECONDS = 20
_POLL_SECONDS = 0.5


def _play(version: str, order: remote.WorkOrder, task: Task) -> TaskResult:
    if version != __version__:
        raise RuntimeError(f"it has monorules {__version__}, and this machine has {version}")
    return remote.play(order, task)


async def _greet(rpc: Callable[..., Any], address: str) -> None:
    """Dask's client waits for ever on a port that accepts and then says nothing, so ask first, with a limit."""
    async with asyncio.timeout(CONNECT_SECONDS), rpc(address) as peer:
        if (await peer.identity())["type"] != "Scheduler":
            raise ValueError("this is not the scheduler's address")


class Cluster:
    """The executor for `--cluster`."""

    def __init__(self, address: str, order: remote.WorkOrder, tell: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise WorkersLost("a cluster needs Dask: pip install 'monorules[cluster]'") from None
        self._address, self._tell = address, tell
        # A tuple would be taken apart by Dask, and a task is one, so all travels inside the function.
        self._call = partial(_play, __version__, order)
        # What goes wrong is said once, in plain words, and not also in Dask's own tracebacks.
        self._log = logging.getLogger("distributed")
        self._level = self._log.level
        self._log.setLevel(logging.CRITICAL + 1)
        connect: Callable[..., Any] = distributed.Client
        try:
            # A thread of its own, since the caller may be inside an event loop, as in a notebook.
            pool = ThreadPoolExecutor(1)
            greeting = pool.submit(asyncio.run, _greet(distributed.rpc, address))
            pool.shutdown(wait=False)
            greeting.result()
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # Dask has no one class for an address that is wrong, silent or no scheduler.
            self._log.setLevel(self._level)
            reason = f" ({error})" if isinstance(error, ValueError) else ""
            raise WorkersLost(
                f"no Dask scheduler answers at {address}{reason}; `dask scheduler` starts one and prints its address"
            ) from None
        self.size = 1
        self._counted = self._had_workers = time.monotonic()
        self._waiting = False

    def submit(self, task: Task) -> Future:
        if self._client.status != "running":
            raise self._gone()
        return partial(self._outcome, self._client.submit(partial(self._call, task), pure=False))

    def _outcome(self, future: Any) -> TaskResult:
        while True:
            if time.monotonic() - self._counted >= _POLL_SECONDS:
                self._count_workers()
            try:
                outcome: TaskResult = future.result(timeout=_POLL_SECONDS)
                return outcome
            except TimeoutError:
                continue
            except (CancelledError, OSError):
                raise self._gone() from None
            except Exception as error:  # Whatever the far side raised.
                raise WorkersLost(
                    f"a worker of {self._address} could not play: {error}\n"
                    f"The scheduler and every worker need monorules {__version__}."
                ) from None

    def _count_workers(self) -> None:
        try:
            threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=WORKER_SECONDS)
        except Exception:
            raise self._gone() from None
        self.size, self._counted = max(1, sum(threads.values())), time.monotonic()
        if threads:
            self._had_workers, self._waiting = self._counted, False
        elif self._counted - self._had_workers > WORKER_SECONDS:
            raise WorkersLost(f"the scheduler has no workers; start one with `dask worker {self._address}`")
        elif not self._waiting:
            self._waiting = True
            self._tell(f"The scheduler has no workers. Waiting {WORKER_SECONDS} seconds for one.")

    def _gone(self) -> WorkersLost:
        return WorkersLost(f"the Dask scheduler at {self._address} stopped answering")

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._client.close(timeout=_POLL_SECONDS)
        self._log.setLevel(self._level)
