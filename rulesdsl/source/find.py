"""Finding a ruleset by its path or name."""

import os
from functools import cache
from pathlib import Path

from rulesdsl import places

SUFFIXES = (".yaml", ".yml", ".json")


@cache
def shipped() -> dict[str, Path]:
    """The rulesets that ship, by file name without its ending. Translations are no rulesets."""
    paths = sorted(places.RULESETS.rglob("*.yaml"), key=lambda path: (len(path.parts), path))
    return {path.stem: path for path in paths if "locales" not in path.relative_to(places.RULESETS).parts}


def find(name: str, folder: Path | None, unless: Path | None = None) -> Path | None:
    """The file that `name` means: one in `folder`, or else one that ships. `unless` is the file that asks."""
    written = name.endswith(SUFFIXES)
    if folder is not None:
        for spelling in [name] if written else [name + suffix for suffix in SUFFIXES]:
            path = folder / spelling
            if os.path.isfile(path) and not (unless and os.path.samefile(path, unless)):
                return path
    stem = name.rpartition(".")[0] if written else name
    found = shipped().get(stem.rpartition("/")[2])
    return found if found and found.with_suffix("").as_posix().endswith(f"/{stem}") else None


def display_name(path: Path) -> str:
    """What messages call a file that nobody named by its path."""
    if path.is_absolute() and path.is_relative_to(places.RULESETS):
        return path.relative_to(places.RULESETS).as_posix()
    return os.path.normpath(path)
