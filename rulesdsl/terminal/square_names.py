"""Shortens the names of squares to fit the board, so that no two different ones read alike."""

import os
import re
from functools import lru_cache

from rulesdsl.diagnostics import width
from rulesdsl.table.seating import fold
from rulesdsl.terminal.text import cut


def shortened(name: str, room: int) -> str:
    """As many whole words as fit, if they say enough."""
    if width(name) <= room:
        return name
    words = cut(name, room + 1).rpartition(" ")[0]
    return words if sum(map(str.isalnum, words)) > 3 else cut(re.sub(r"(?<=[.&]) ", "", name), room)


def halves(name: str, room: int) -> list[str]:
    """A name on two lines."""
    if " " not in name or width(name) <= room:
        return [cut(name, room), cut(name[len(cut(name, room)) :], room)]
    first = cut(name, room + 1).rpartition(" ")[0] or name.partition(" ")[0]
    return [cut(first, room), shortened(name[len(first) :].strip(), room)]


def _told_apart(name: str, alike: list[str], room: int, rows: int) -> list[str]:
    """The name with the part in which it first differs from those that begin as it does."""
    shared = max(len(os.path.commonprefix([name, other])) for other in alike)  # noqa: RUF071
    if shared == len(name):
        shared = min(len(os.path.commonprefix([name, other])) for other in alike)  # noqa: RUF071
    word = name.rfind(" ", 0, shared) + 1
    start = word if word and width(name[word : shared + 1]) <= room // 2 else min(shared, len(name) - 1)
    head, rest = name[:start].strip(), name[start:]
    if rows > 1:
        return [shortened(head, room), shortened(rest, room)]
    if len(rest) > len(head):
        return [shortened(rest, room)]
    tail = cut(rest, max(room * 2 // 5, width(rest[0])))
    joint = "." * (tail.isascii() and room > 3)
    return [cut(head, room - width(tail + joint)).rstrip(". ") + joint + tail]


@lru_cache(maxsize=16)
def labels(names: tuple[str, ...], room: int, rows: int) -> dict[str, list[str]]:
    """The lines for each of a board's names, in one or two rows of `room` cells."""
    folded, found = {name: fold(name) for name in names}, dict[str, list[str]]()
    for name in folded:
        lines = [shortened(name, room)] if rows == 1 else halves(name, room)
        shown = fold("".join(lines))
        alike = [other for other, each in folded.items() if other != name and each.startswith(shown)]
        found[name] = _told_apart(name, alike, room, rows) if alike and shown != folded[name] else lines
    # What is still alike is numbered. Names that stand whole come first, and so stay as they are.
    taken: set[str] = set()
    for name in sorted(found, key=lambda name: fold("".join(found[name])) != folded[name]):
        *first, last = found[name]
        number = 1
        while fold("".join(found[name])) in taken:
            number += 1
            found[name] = [*first, cut(last, room - len(str(number))) + str(number)]
        taken.add(fold("".join(found[name])))
    return found
