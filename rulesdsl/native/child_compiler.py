"""Compiles in a process of its own, for a command that may end before the compile does.

A thread cannot be stopped inside LLVM, and one that is still there as the process exits can crash it.
"""

import atexit
import subprocess
import sys
import threading

from rulesdsl import places
from rulesdsl.native.compiler import compile_here
from rulesdsl.native.llvm import NativeUnavailable

_CHILD = "import sys; sys.path.insert(0, sys.argv[1]); from rulesdsl.native.child_compiler import _main; _main()"


class ChildCompiler:
    """A `Compile` that can be cancelled from another thread, and is as the process exits."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._children: list[subprocess.Popen[bytes]] = []
        self._cancelled = False

    def __call__(self, text: str) -> bytes:
        # -P keeps the current folder, which holds the user's files, off the child's module path.
        command, pipe = [sys.executable, "-P", "-c", _CHILD, str(places.PACKAGE.parent)], subprocess.PIPE
        with self._lock:
            if self._cancelled:
                raise NativeUnavailable("the compile was cancelled")
            try:
                # In a session of its own, the child does not hear a Ctrl-C that the command chooses to outlive.
                child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
            except OSError as error:
                raise NativeUnavailable(f"the compiler could not be started: {error.strerror}") from None
            self._children.append(child)
            atexit.register(self.cancel)
        code, complaint = child.communicate(text.encode())
        atexit.unregister(self.cancel)
        if child.returncode:
            lines = complaint.decode(errors="replace").splitlines()
            raise NativeUnavailable(lines[-1] if lines else "the compiler was stopped")
        return code

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            for child in self._children:
                child.kill()


def _main() -> None:
    try:
        sys.stdout.buffer.write(compile_here(sys.stdin.buffer.read().decode()))
    except NativeUnavailable as error:
        sys.exit(str(error))
