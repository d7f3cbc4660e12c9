"""The file of one saved game. It is always whole, and is never written while it is in use or after it has changed.

The lock is the operating system's, so it ends with its process. Its file lies in the cache folder, to leave nothing
beside the save. Where two processes do not share that folder, the check for changes before each write still holds.
"""

import contextlib
import errno
import hashlib
import itertools
import os
import re
import stat
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rulesdsl import places

# From this size on, only the new part is written: the file last replaced is kept, brought up to date, and swapped in.
_LARGE = 512 * 1024


class Checksum(NamedTuple):
    """What tells one content of a file from another."""

    size: int = 0
    crc: int = 0

    def then(self, more: bytes) -> "Checksum":
        return Checksum(self.size + len(more), zlib.crc32(more, self.crc))


class SaveConflict(OSError):
    """A save was left as it is, because it is `in_use` or else has changed. `other` is a name that is free."""

    def __init__(self, path: str, in_use: bool) -> None:
        why = "it is in use by another game" if in_use else "it has changed since it was read"
        super().__init__(errno.EBUSY, f"{why}, and was left as it is", path)
        self.in_use = in_use
        self.other = next(name for name in numbered_names(path) if name != path and not os.path.lexists(name))


def numbered_names(path: str) -> Iterator[str]:
    """`game.json`, `game-2.json`, `game-3.json` and so on."""
    yield path
    folder, name = os.path.split(path)
    stem, extension = os.path.splitext(name)
    stem = re.sub(r"-\d{1,3}$", "", stem)
    while len(os.fsencode(stem + extension)) > 240 and stem:
        stem = stem[:-1]
    yield from (os.path.join(folder, f"{stem}-{number}{extension}") for number in itertools.count(2))


class SaveFile:
    """A locked file that holds `expected`, or with None does not exist. Raises `SaveConflict` if it is in use."""

    def __init__(self, path: str, expected: Checksum | None = None) -> None:
        self.path, self._real, self._expected = path, Path(os.path.realpath(path)), expected
        mark = hashlib.sha256(os.fsencode(os.path.normcase(self._real))).hexdigest()[:32]
        self.large = _LARGE
        self._held = contextlib.ExitStack()
        self._locked = self._lock(mark)
        self._spare, self._outgoing = (self._real.with_name(f".{mark}.{end}") for end in ("spare", "old"))
        # Ctrl-C can come between a write and the note of it.
        self._attempted: Checksum | None = None
        self._status: tuple[int, ...] | None = None
        self._spare_status: tuple[int, ...] | None = None
        # How many first bytes the file and the spare are known to share with the content that was last given.
        self._shared = self._spare_shared = 0
        self._drop_spare()

    @classmethod
    def replacing(cls, path: str) -> "SaveFile":
        """For a file that may be replaced as it is now, if there is one."""
        return cls(path, _checksum_of(path) if os.path.isfile(path) else None)

    def _lock(self, mark: str) -> bool:
        import filelock

        folder = places.cache_folder() / "locks"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._held.enter_context(filelock.FileLock(folder / mark, timeout=0, thread_local=False))
        except filelock.Timeout:
            raise SaveConflict(self.path, in_use=True) from None
        except (OSError, NotImplementedError):
            return False
        return True

    def close(self) -> None:
        self._drop_spare()
        self._held.close()

    def is_at(self, path: str) -> bool:
        return Path(os.path.realpath(path)) == self._real

    def _holds(self, checksum: Checksum) -> bool:
        """Whether the file has this content. Raises `SaveConflict` if it is not as it was last read or written."""
        try:
            status = os.stat(self.path)
        except FileNotFoundError:
            self._expected, self._shared = None, 0
            return False
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "Not a regular file", self.path)
        if _signature(status) != self._status:
            if (found := _checksum_of(self.path)) not in (self._expected, self._attempted):
                raise SaveConflict(self.path, in_use=False)
            self._expected, self._status, self._spare_status, self._shared = found, _signature(status), None, 0
        return checksum == self._expected

    def changes_from(self, position: int) -> None:
        """Be told that the next content may differ from the last one from this byte on."""
        self._shared, self._spare_shared = min(self._shared, position), min(self._spare_shared, position)

    def write(self, content: bytearray, checksum: Checksum) -> None:
        """Save `content`, unless the file already holds it. After an `OSError` the file is as it was."""
        if self._holds(checksum):
            return
        self._attempted = checksum
        keeps_old = len(content) >= self.large and self._link_old()
        try:
            if not (keeps_old and self._swap_in_spare(content)):
                places.write_whole(self.path, bytes(content), replace=self._expected is not None, locked=self._locked)
            self._expected, self._status, self._spare_status = checksum, None, None
            self._shared, self._spare_shared = len(content), self._shared
            with contextlib.suppress(OSError):
                self._status = _signature(self._real.stat())
                if keeps_old:
                    self._spare_status = _signature(self._outgoing.replace(self._spare).stat())
        except FileExistsError:
            raise SaveConflict(self.path, in_use=False) from None
        finally:
            if keeps_old and self._spare_status is None:
                self._drop_spare()

    def _link_old(self) -> bool:
        """Give the present file a second name, so that it outlasts being replaced. Some file systems cannot."""
        with contextlib.suppress(OSError):
            if self._locked and self._real.stat().st_nlink == 1:
                os.link(self._real, self._outgoing)
                return True
        return False

    def _swap_in_spare(self, content: bytearray) -> bool:
        known, self._spare_status = self._spare_status, None
        with contextlib.suppress(OSError):
            if _signature(self._spare.stat()) == known:
                with self._spare.open("r+b") as file:
                    file.seek(self._spare_shared)
                    file.write(content[self._spare_shared :])
                    file.truncate()
                    file.flush()
                    os.fsync(file.fileno())
                self._spare.replace(self._real)
                return True
        return False

    def _drop_spare(self) -> None:
        for path in (self._spare, self._outgoing):
            with contextlib.suppress(OSError):
                path.unlink()


def _signature(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _checksum_of(path: str) -> Checksum:
    checksum = Checksum()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            checksum = checksum.then(block)
    return checksum
