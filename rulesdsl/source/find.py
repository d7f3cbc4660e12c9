"""Finds a ruleset, a part or a bot file by its path or name."""

import os
from functools import cache
from pathlib import Path, PureWindowsPath

from rulesdsl import limits, places
from rulesdsl.diagnostics import RulesetError
from rulesdsl.source.file_kinds import reads_as_ruleset
from rulesdsl.source.files import DISK, Files

SUFFIXES = (".yaml", ".yml", ".json")


@cache
def _shipped_files() -> dict[str, dict[str, Path]]:
    """All that ships, by kind and name. A folder that has a ruleset's name holds that ruleset's parts."""
    kinds: dict[str, dict[str, Path]] = {"rulesets": {}, "parts": {}, "bots": {}, "locales": {}}
    paths = sorted(places.RULESETS.rglob("*.yaml"), key=lambda path: (len(path.parts), path))
    for path in paths:
        if (top := path.relative_to(places.RULESETS).parts[0]) in ("bots", "locales"):
            kinds[top].setdefault(path.stem, path)
        elif path.parent.with_suffix(".yaml") in paths:
            kinds["parts"][f"{path.parent.name}/{path.stem}"] = path
        else:
            kinds["rulesets"][path.stem] = path
    return kinds


def shipped() -> dict[str, Path]:
    """The rulesets that ship, by file name without its ending. Parts, bot files and translations are none."""
    return _shipped_files()["rulesets"]


def shipped_bots() -> dict[str, Path]:
    return _shipped_files()["bots"]


def shipped_part(name: str) -> Path | None:
    return _shipped_files()["parts"].get(_without_suffix(name))


def _without_suffix(name: str) -> str:
    return name.rpartition(".")[0] if name.endswith(SUFFIXES) else name


def stem_of(name: str) -> str:
    """A ruleset's name without its folder and its ending."""
    return _without_suffix(PureWindowsPath(name).name)


def shipped_ruleset(name: str) -> Path | None:
    stem = _without_suffix(name)
    found = shipped().get(stem.rpartition("/")[2])
    return found if found and found.with_suffix("").as_posix().endswith(f"/{stem}") else None


def spellings(name: str, folder: Path, files: Files = DISK) -> list[Path]:
    """The files in a folder that a name may mean, with or without its ending."""
    names = [name] if name.endswith(SUFFIXES) else [name + suffix for suffix in SUFFIXES]
    return [folder / each for each in names if files.exists(folder / each)]


def find(
    name: str, folder: Path | None, unless: Path | None = None, files: Files = DISK, *, typed: bool = False
) -> Path | None:
    """The ruleset that `name` means: one in `folder`, or else one that ships. `unless` is the file that asks.

    A name that is `typed` on the command line may be any file or pipe. Where a name with no ending could mean several
    files, one that holds no ruleset, such as a saved game, is passed over.
    """
    found = spellings(name, folder, files) if folder is not None else []
    if typed and (files.exists(Path(name)) or (os.path.exists(name) and not os.path.isdir(name))):
        found.insert(0, Path(name))
    found = [path for path in found if not (unless and same_file(path, unless))]
    found += filter(None, [shipped_ruleset(name)])
    if len(found) > 1 and not name.endswith(SUFFIXES):
        return next((path for path in found if is_ruleset(path, files)), found[0])
    return found[0] if found else None


def same_file(a: Path, b: Path) -> bool:
    return os.path.realpath(a) == os.path.realpath(b)


def is_ruleset(path: Path, files: Files) -> bool:
    """Whether a file is meant as a ruleset, though it may be too large or in an old encoding."""
    if not files.exists(path):
        # A pipe can be read only once.
        return True
    try:
        return reads_as_ruleset(files.read(path, "").text)
    except RulesetError:
        try:
            with path.open("rb") as file:
                return reads_as_ruleset(file.read(limits.FILE_BYTES).decode("ascii", "ignore"))
        except OSError:
            return True


def leaves_folder(name: str) -> bool:
    """Whether a path, on any system, could lead out of the folder that it starts in."""
    path = PureWindowsPath(name)
    return bool(path.anchor) or ".." in path.parts


def display_name(path: Path) -> str:
    """What messages call a file that nobody named by its path."""
    if path.is_absolute() and path.is_relative_to(places.RULESETS):
        return path.relative_to(places.RULESETS).as_posix()
    return os.path.normpath(path)
