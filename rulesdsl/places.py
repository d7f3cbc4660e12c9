"""Where the package's own files are, and the user's cache folder."""

import contextlib
import hashlib
import os
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries `grammar/` and `rulesets/` inside the package; a checkout has them beside it.
_SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent
GRAMMAR = _SHIPPED / "grammar" / "rules.lark"
RULESETS = _SHIPPED / "rulesets"


def cache_folder() -> Path:
    """The folder for what can be made again. It may be missing or read-only."""
    if chosen := os.environ.get("XDG_CACHE_HOME"):
        return Path(chosen) / "monorules"
    home = Path(os.path.expanduser("~"))
    if sys.platform == "darwin":
        return home / "Library" / "Caches" / "monorules"
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA", home)) / "monorules"
    return home / ".cache" / "monorules"


def _seal(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def read_cached(name: str) -> bytes | None:
    """A cache entry, or None if it is missing, damaged or was written under another name."""
    try:
        stored = (cache_folder() / name).read_bytes()
    except OSError:
        return None
    return stored[32:] if stored[:32] == _seal(name, stored[32:]) else None


def write_cached(name: str, content: bytes) -> None:
    """Store an entry whole or not at all. A folder that cannot be written only costs time."""
    folder = cache_folder()
    draft = folder / f"{name}.{os.urandom(6).hex()}.part"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(_seal(name, content) + content)
        draft.replace(folder / name)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()


def prune_cached(prefix: str, kept: int) -> None:
    """Drop all but the newest entries whose names start so."""
    with contextlib.suppress(OSError):
        for old in sorted(cache_folder().glob(f"{prefix}*"), key=os.path.getmtime)[:-kept]:
            old.unlink()
