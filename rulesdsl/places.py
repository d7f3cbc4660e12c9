"""Where the package's files and the user's folders are, and how a file is written there."""

import contextlib
import errno
import hashlib
import os
import re
import stat
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries `grammar/` and `rulesets/` inside the package; a checkout has them beside it.
_SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent
GRAMMAR = _SHIPPED / "grammar" / "rules.lark"
RULESETS = _SHIPPED / "rulesets"

_APPLICATION = "monorules"
_DESCRIPTOR = re.compile(r"/dev/(?:(stdout)|(stderr)|fd/(\d+))|/proc/self/fd/(\d+)")


def cache_folder() -> Path:
    """The folder for what can be made again. It may be missing or read-only."""
    return _user_folder("XDG_CACHE_HOME", "user_cache_path", "~/.cache")


def saves_folder() -> Path:
    """The folder for saved games, made if it is missing, which only its owner can read.

    On every system `~/.local/share/monorules/saves` is kept for a user who has games there.
    """
    folder = _user_folder("XDG_DATA_HOME", "user_data_path", "~/.local/share") / "saves"
    if not os.path.isabs(os.environ.get("XDG_DATA_HOME", "")):
        used = Path(os.path.expanduser("~/.local/share"), _APPLICATION, "saves")
        if any(used.glob("*.json")):
            folder = used
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.suppress(OSError):
        folder.chmod(0o700)
    return folder


def _user_folder(variable: str, kind: str, fallback: str) -> Path:
    """The folder that an XDG variable names, on any system, or else the system's own. A relative one is ignored."""
    if os.path.isabs(chosen := os.environ.get(variable, "")):
        return Path(chosen, _APPLICATION)
    import platformdirs

    folder: Path = getattr(platformdirs, kind)(_APPLICATION, appauthor=False)
    # Older releases of platformdirs pass a relative variable on.
    return folder if folder.is_absolute() else Path(os.path.expanduser(fallback), _APPLICATION)


def write_whole(
    path: str | os.PathLike[str], content: str | bytes, *, replace: bool = True, locked: bool = False, sync: bool = True
) -> None:
    """Write a file whole or not at all. After an `OSError`, which names `path`, the file is as it was.

    Text is written as UTF-8. A link is followed, and a file that is replaced keeps its permissions. A pipe, a device
    or `/dev/stdout` cannot be replaced, and is written to.

    Without `replace`, whatever is there already raises `FileExistsError`. A caller that is the file's only writer says
    `locked`, and then clears away the draft that a killed writer has left. Without `sync`, a power cut may lose it.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if not replace and os.path.lexists(path):
            raise _error(errno.EEXIST)
        if (descriptor := _descriptor(path)) is not None:
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
            return
        old = None
        with contextlib.suppress(FileNotFoundError):
            old = os.stat(path)
        if old is not None and not stat.S_ISREG(old.st_mode):
            Path(path).write_bytes(data)
        elif old is not None and not os.access(path, os.W_OK):
            raise _error(errno.EACCES)
        elif not os.path.basename(path):
            raise _error(errno.ENOENT)
        else:
            _write_by_draft(Path(os.path.realpath(path)), data, old, replace, locked, sync)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def _descriptor(path: str | os.PathLike[str]) -> int | None:
    """The open file that a name such as `/dev/stdout` stands for."""
    if not (named := _DESCRIPTOR.fullmatch(os.path.abspath(path))):
        return None
    return 1 if named[1] else 2 if named[2] else int(named[3] or named[4])


def _write_by_draft(
    path: Path, data: bytes, old: os.stat_result | None, replace: bool, locked: bool, sync: bool
) -> None:
    mark = hashlib.sha256(os.fsencode(path.name)).digest() if locked else os.urandom(8)
    draft = path.with_name(f".{path.name[:40]}.{mark[:8].hex()}.part")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            if old is not None:
                _copy_permissions(old, draft)
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        if replace:
            draft.replace(path)
        else:
            _create(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    with contextlib.suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)


def _create(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        # Some file systems have no links.
        if os.path.lexists(path):
            raise _error(errno.EEXIST) from None
        draft.replace(path)


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def read_cached(name: str) -> bytes | None:
    """A cache entry, or None if it is missing, damaged or was written under another name. Reading it renews it."""
    path = cache_folder() / name
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    return stored[32:] if stored[:32] == _checksum(name, stored[32:]) else None


def write_cached(name: str, content: bytes) -> None:
    """Store a cache entry whole or not at all. A folder that cannot be written only costs time."""
    folder = cache_folder()
    with contextlib.suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(folder / name, _checksum(name, content) + content, sync=False)


def prune_cached(prefix: str, kept: int) -> None:
    """Of the cache entries whose names start with `prefix`, drop all but those used last."""
    with contextlib.suppress(OSError):
        for old in sorted(cache_folder().glob(f"{prefix}*"), key=os.path.getmtime)[:-kept]:
            old.unlink(missing_ok=True)
