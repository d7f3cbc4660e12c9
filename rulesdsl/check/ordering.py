"""Puts squares and rules where their `before` and `after` say."""

from collections import defaultdict
from collections.abc import Iterator

from rulesdsl.check import unknowns
from rulesdsl.check.context import Context
from rulesdsl.diagnostics import listed, mistake
from rulesdsl.source.tree import Entry


def anchored(context: Context, entries: dict[str, Entry], noun: str) -> list[str]:
    """The names in their final order. Those that share an anchor keep load order."""
    beside: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    roots: list[str] = []
    for name, entry in entries.items():
        anchor = None
        with context.attempt():
            anchor = _anchor(context, entries, entry, noun)
        (beside[anchor] if anchor else roots).append(name)
    order: list[str] = []
    pending = [(name, False) for name in reversed(roots)]
    while pending:
        name, ready = pending.pop()
        if ready:
            order.append(name)
        else:
            pending += [(each, False) for each in reversed(beside.get(("after", name), ()))]
            pending += [(name, True), *((each, False) for each in reversed(beside.get(("before", name), ())))]
    placed = set(order)
    circling = [name for name in entries if name not in placed]
    for circle in _circles(circling, {name: to for (_, to), group in beside.items() for name in group}):
        last = max(circle, key=lambda name: context.load_order(entries[name].key.span))
        message = f"`before` and `after` lead round in a circle through {listed(circle)}"
        context.report.error("cycle", message, entries[last].key.span, f"anchor it to a {noun} that has its place")
    return order + circling


def _circles(starts: list[str], anchors: dict[str, str]) -> Iterator[list[str]]:
    seen: set[str] = set()
    for name in starts:
        path = []
        while name not in seen:
            seen.add(name)
            path.append(name)
            name = anchors[name]
        if name in path:
            yield path[path.index(name) :]


def _anchor(context: Context, entries: dict[str, Entry], entry: Entry, noun: str) -> tuple[str, str] | None:
    written = [(side, scalar) for side in ("before", "after") if (scalar := entry.body.scalar(side))]
    if not written:
        return None
    if len(written) == 2 and len({context.load_order(each.span) for _, each in written}) == 1:
        raise mistake("wrong-shape", f"a {noun} takes `before` or `after`, not both", written[1][1].span, "keep one")
    side, scalar = max(written, key=lambda each: context.load_order(each[1].span))
    if scalar.broken:
        return None
    if scalar.text not in entries:
        if context.is_excused(scalar.text):
            return None
        error = unknowns.removed(context, scalar.text, scalar.span, lambda path: path[0] == "board")
        raise error or unknowns.unknown(context, noun, scalar.text, scalar.span, entries)
    unknowns.refer(context, noun, scalar.text, scalar.span, entries)
    return side, scalar.text
