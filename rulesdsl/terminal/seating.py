"""Who sits at the table."""

from collections.abc import Sequence

from rulesdsl.diagnostics import UNPRINTABLE
from rulesdsl.engine.compiled import NAMES, Compiled
from rulesdsl.engine.saves import Seat

LONGEST_NAME = 24


def good_names(names: Sequence[str]) -> bool:
    from rulesdsl.terminal.typed import fold

    return len(set(map(fold, names))) == len(names) and all(
        0 < len(name) <= LONGEST_NAME and not UNPRINTABLE.search(name) for name in names
    )


def seats(compiled: Compiled, people: Sequence[str], bots: Sequence[str], players: int | None) -> tuple[Seat, ...]:
    """The people, and bots in the other seats. What cannot be seated is a `ValueError`."""
    people = [" ".join(name.split()) for name in people]
    if people and not good_names(people):
        raise ValueError(f"each player needs a name of their own, of 1 to {LONGEST_NAME} printable characters")
    named = len(people) + len(bots)
    count = compiled.player_count(players)
    if players is None and named > count:
        count = compiled.player_count(named)
    if people and named > count:
        raise ValueError(f"{named} seats are named, but there are only {count} players")
    kinds, ids = compiled.bots(bots, count - len(people)), compiled.program.rows["bot"].ids
    # Bots leave people their initials, which stand for them on the board.
    taken = {name[0].upper() for name in people}
    free = [name for name in NAMES if name[0] not in taken]
    machines = [Seat(name, ids[kind]) for name, kind in zip(free, kinds, strict=False)]
    return (*(Seat(name, ids[0], True) for name in people), *machines)
