"""Where a run's games start: at the opening, or from a game in progress or a saved one."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from rulesdsl import loading
from rulesdsl.engine.batch import DEFAULT_EFFORT
from rulesdsl.engine.compiled import Compiled
from rulesdsl.engine.snapshot import Snapshot
from rulesdsl.program.stack import Stack
from rulesdsl.source.find import display_name, shipped
from rulesdsl.study.plan import carried_over


class StartingPoint(NamedTuple):
    """A ruleset, and for a game in progress its position, the bot of each seat and the effort of those that search."""

    compiled: Compiled
    position: Snapshot | None = None
    bots: tuple[str, ...] = ()
    effort: int = DEFAULT_EFFORT

    def with_bots(self, bots: Sequence[str], effort: int | None) -> "StartingPoint":
        """These bots take the first seats. A name that fits no file or bot is a `ValueError`."""
        compiled = self.compiled.with_bots(bots)
        position = self.position and carried_over(self.position, self.compiled.program, compiled.program)
        return StartingPoint(
            compiled, position, (*bots, *self.bots[len(bots) :]), self.effort if effort is None else effort
        )


def open_save(path: str | os.PathLike[str], named: Compiled | None = None, lang: str | None = None) -> StartingPoint:
    """The save's own rules, and where it stands. It must have been played under the `named` rules, if any.

    Raises `BadSave`, or `ValueError` for a save that is sound but of no use here.
    """
    from rulesdsl.table import saves

    save = saves.read(path)
    if named and not _is_part(named.stack, save.setup.stack):
        raise ValueError(f"{save.name} was played under other rules; leave out the ruleset, since a save holds its own")
    compiled, bots = loading.load(save.setup.stack, lang=lang).compiled, tuple(seat.bot for seat in save.setup.seats)
    return StartingPoint(compiled, saves.restore(compiled, save).snapshot(), bots, save.setup.effort)


def _is_part(ours: Stack, theirs: Stack) -> bool:
    """A shipped ruleset's text changes from release to release, so it also counts as the same by its name."""
    texts, names = {file.text for file in theirs.files}, {file.name for file in theirs.files}
    texts |= {path.read_text("utf-8") for path in shipped().values() if display_name(path) in names}
    return all(file.text in texts for file in ours.files) and set(ours.settings) <= set(theirs.settings)
