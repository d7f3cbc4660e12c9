"""Runs tasks in child processes, for work that holds the interpreter's lock.

`multiprocessing` would either fork a process that has threads, or import the caller's main script a second time.
"""

import contextlib
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from rulesdsl.study.executors import Future, WorkersLost
from rulesdsl.study.remote import WorkOrder
from rulesdsl.study.worker import Task, TaskResult

_CHILD = "import sys; sys.path[:] = sys.argv[1:]; from rulesdsl.study.remote import serve; serve()"


class _Child:
    def __init__(self, order: WorkOrder) -> None:
        self._unsent = pickle.dumps(order)
        # In a session of its own, Ctrl-C reaches only the parent, which then ends the child.
        self._process = subprocess.Popen(
            [sys.executable, "-c", _CHILD, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )

    def play(self, task: Task) -> TaskResult:
        assert self._process.stdin and self._process.stdout
        message, self._unsent = self._unsent + pickle.dumps(task), b""
        try:
            self._process.stdin.write(message)
            self._process.stdin.flush()
            outcome: TaskResult = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkersLost(f"a process that played games ended with status {self._process.wait()}") from None
        return outcome

    def kill(self) -> None:
        self._process.kill()

    def clean_up(self) -> None:
        with contextlib.suppress(OSError), self._process:
            pass


class Processes:
    """An executor with `size` children, each of which plays one task at a time."""

    def __init__(self, order: WorkOrder, size: int) -> None:
        self.size = size
        self._children = [_Child(order) for _ in range(size)]
        self._idle: SimpleQueue[_Child] = SimpleQueue()
        for child in self._children:
            self._idle.put(child)
        self._pool = ThreadPoolExecutor(size)

    def submit(self, task: Task) -> Future:
        return self._pool.submit(self._play, task).result

    def _play(self, task: Task) -> TaskResult:
        child = self._idle.get()
        try:
            return child.play(task)
        finally:
            self._idle.put(child)

    def close(self) -> None:
        for child in self._children:
            child.kill()
        self._pool.shutdown(cancel_futures=True)
        for child in self._children:
            child.clean_up()
