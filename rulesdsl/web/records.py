"""What the server keeps beside the saved games: its keys, and who sits at each table.

A saved game holds no token, so it can be handed to anyone. The records are in `.served`, which only its owner can read.
"""

import contextlib
import json
import os
import secrets
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from rulesdsl import places
from rulesdsl.diagnostics import printable


def new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass
class SeatRecord:
    """A seat. One with no `bot` is a person's, and is open until it has a name."""

    name: str | None = None
    bot: str | None = None
    token: str | None = None
    stand_in: bool = False

    @property
    def open(self) -> bool:
        return self.name is None


@dataclass
class GameOptions:
    """What the host chose in the lobby."""

    ruleset: str = ""
    layers: list[str] = field(default_factory=list)
    params: dict[str, int | bool] = field(default_factory=dict)
    seed: int = 0
    max_turns: int | None = None
    manual_dice: bool = False
    manual_cards: bool = False


@dataclass
class TableRecord:
    """A served table, with its title by language. Once begun it has a `file`, relative to the folder of saves."""

    titles: dict[str, str]
    seats: list[SeatRecord]
    options: GameOptions
    id: str = field(default_factory=lambda: secrets.token_hex(5))
    watch: str = field(default_factory=new_token)
    hints: bool = True
    file: str | None = None
    finished: bool = False


class RecordFolder:
    """The records of one folder of saves, which one server at a time can hold. Raises `OSError`."""

    def __init__(self, saves: Path) -> None:
        import filelock

        self.saves, self._path = saves, saves / ".served"
        saves.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path.mkdir(mode=0o700, exist_ok=True)
        self._lock = filelock.FileLock(self._path / "lock", timeout=0, thread_local=False)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise OSError(0, "another server uses this folder; name another with --saves", str(saves)) from None
        self.key, self.invite = self._secret("key"), self._secret("invite")

    def _secret(self, name: str) -> str:
        with contextlib.suppress(FileNotFoundError, UnicodeError):
            if len(known := (self._path / name).read_text("ascii").strip()) >= len(new_token()):
                return known
        self._write(name, made := new_token())
        return made

    def _write(self, name: str, text: str) -> None:
        places.write_whole(self._path / name, text, locked=True)
        with contextlib.suppress(OSError):
            (self._path / name).chmod(0o600)

    def read_all(self) -> list[TableRecord]:
        """The records, oldest first. One that is damaged is reported and left as it is."""
        found = []
        for path in sorted(self._path.glob("*.table"), key=os.path.getmtime):
            try:
                data = json.loads(path.read_bytes())
                data.update(
                    seats=[SeatRecord(**seat) for seat in data["seats"]], options=GameOptions(**data["options"])
                )
                found.append(TableRecord(**data))
            except (OSError, ValueError, TypeError, KeyError) as error:
                print(printable(f"{path}: this table's record is damaged ({error})"), file=sys.stderr)
        return found

    def write(self, record: TableRecord) -> None:
        self._write(f"{record.id}.table", json.dumps(asdict(record)))

    def read_extras(self, record: TableRecord) -> Any:
        """What a game needs beyond its saved inputs to come back to the same question, or None."""
        with contextlib.suppress(OSError, ValueError):
            return json.loads((self._path / f"{record.id}.extras").read_bytes().partition(b"\n")[0])
        return None

    def write_extras(self, record: TableRecord, extras: object) -> None:
        """No move is among them, so they are not worth a wait for the disk, or a halt.

        They are one short line, written over the last in one call, which a killed process makes whole or not at all.
        """
        with contextlib.suppress(OSError):
            descriptor = os.open(self._path / f"{record.id}.extras", os.O_WRONLY | os.O_CREAT, 0o600)
            with open(descriptor, "wb", buffering=0) as file:
                file.write(json.dumps(extras).encode() + b"\n")

    def remove(self, record: TableRecord) -> None:
        for ending in ("table", "extras"):
            (self._path / f"{record.id}.{ending}").unlink(missing_ok=True)

    def close(self) -> None:
        self._lock.release()
