"""Leaves out an entry that only describes or assists the game, once a layer has removed what it reads."""

from collections.abc import Callable

from rulesdsl.check.context import Context
from rulesdsl.source.tree import Entry


def is_orphaned(context: Context, entry: Entry, check: Callable[[], object]) -> bool:
    """Whether a later layer's `remove` took away something that an entry reads, so that `check` fails.

    The entry then goes too, since a layer that changes the game should not have to fix its parent's report or view.
    """
    written = max(context.load_order(each.key.span) for each in entry.history())
    if all(context.load_order(span) <= written for span in context.merged.removed.values()):
        return False
    fails = True
    with context.muted():
        check()
        fails = context.report.errors > 0
    if fails:
        context.leftovers.add(entry.key.span)
    return fails
