"""A saved game as a place to play on from."""

import os

from rulesdsl import loading
from rulesdsl.engine import saves
from rulesdsl.engine.compiled import Compiled
from rulesdsl.loading import Loaded
from rulesdsl.study.position import Position, position_of


def open_save(path: str | os.PathLike[str], named: Compiled | None = None) -> tuple[Loaded, Position]:
    """The save's own rules, and where it stands. It must have been played under the `named` rules, if any.

    Raises `BadSave`, or `ValueError` for a save that is sound but of no use here.
    """
    save = saves.read(path)
    stack = save.setup.stack
    if named and not _is_part(named, save):
        raise ValueError(f"{save.name} was played under other rules; leave out the ruleset, since a save holds its own")
    loaded = loading.load(stack)
    return loaded, position_of(saves.restore(loaded.compiled, save))


def _is_part(named: Compiled, save: saves.Save) -> bool:
    ours, theirs = named.stack, save.setup.stack
    texts = {file.text for file in theirs.files}
    return all(file.text in texts for file in ours.files) and set(ours.settings) <= set(theirs.settings)
