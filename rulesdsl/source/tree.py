"""The YAML tree. Every scalar stays text until its place gives it a type, and knows where each character came from."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesdsl.diagnostics import NOWHERE, Span

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys((0xA0, 0x202F, 0x3000), 0x20)
_WORD = re.compile(r"[^\s!-/:-@\[-^`{-~“”‘’]+")


def half_width(text: str) -> str:
    """Full-width digits, letters and signs as ASCII, and unusual spaces as plain ones, one for one."""
    return text if text.isascii() else text.translate(_HALF_WIDTH)


class Scalar(NamedTuple):
    """A single value, as text.

    `offsets` has the place in the file of each character, unless the text stands there just as it reads. A `broken`
    node stands in for one whose mistake is already reported.
    """

    text: str
    span: Span
    quoted: bool = False
    offsets: Sequence[int] | None = None
    broken: bool = False

    @property
    def empty(self) -> bool:
        return not self.quoted and not self.broken and self.text in ("", "~", "null")

    def within(self, start: int, end: int) -> Span:
        source, first, last = self.span
        if self.offsets is None:
            return Span(source, first + start, first + end)
        if start >= len(self.offsets):
            return Span(source, last, last)
        return Span(source, self.offsets[start], self.offsets[min(end, len(self.offsets)) - 1] + 1)

    def part(self, start: int, end: int) -> Scalar:
        return Scalar(self.text[start:end], self.within(start, end), True, self.offsets and self.offsets[start:end])


class Seq(NamedTuple):
    """A list."""

    items: tuple[Node, ...]
    span: Span


class Entry(NamedTuple):
    """A key and its value. After merging, `key` is the last layer's and `earlier` is the entry that it changed."""

    key: Scalar
    value: Node
    earlier: Entry | None = None

    def history(self) -> list[Entry]:
        """This entry as it stood after each layer that wrote to it, oldest first."""
        entries = [self]
        while entries[-1].earlier:
            entries.append(entries[-1].earlier)
        return entries[::-1]

    @property
    def body(self) -> Map:
        assert isinstance(self.value, Map)
        return self.value


class Map(NamedTuple):
    """A mapping. A `short` one was written as a single value. The accessors are for trees that fit the schema."""

    entries: dict[str, Entry]
    span: Span
    short: bool = False
    broken: bool = False

    def each(self) -> Iterator[tuple[str, Entry]]:
        return iter(self.entries.items())

    def section(self, key: str) -> Map:
        entry = self.entries.get(key)
        return entry.body if entry else Map({}, NOWHERE)

    def scalar(self, key: str) -> Scalar | None:
        """The scalar under a key, unless it is missing or empty."""
        entry = self.entries.get(key)
        return entry.value if entry and isinstance(entry.value, Scalar) and not entry.value.empty else None

    def prose(self, key: str) -> str:
        scalar = self.scalar(key)
        return " ".join(scalar.text.split()) if scalar else ""

    def nodes(self, key: str) -> tuple[Node, ...]:
        entry = self.entries.get(key)
        return entry.value.items if entry and isinstance(entry.value, Seq) else ()

    def scalars(self, key: str) -> list[Scalar]:
        return [node for node in self.nodes(key) if isinstance(node, Scalar)]


Node = Scalar | Seq | Map
# The keys that lead to an entry.
Path = tuple[str, ...]


def entry_at(tree: Map, path: Path) -> Entry | None:
    entry = tree.entries.get(path[0])
    if entry is None or len(path) == 1:
        return entry
    return entry_at(entry.value, path[1:]) if isinstance(entry.value, Map) else None


class TreeEditor:
    """Puts entries into a copy of a tree. A mapping is copied once, when it is first changed."""

    def __init__(self, tree: Map) -> None:
        self.tree = tree._replace(entries=dict(tree.entries))
        self._copied: set[Path] = set()

    def put(self, path: Path, entry: Entry, like: Map | None = None) -> None:
        """A mapping on the way that is missing takes its key from `like`."""
        within = self.tree
        for end, key in enumerate(path[:-1], 1):
            if path[:end] not in self._copied:
                self._copied.add(path[:end])
                outer, model = within.entries.get(key), like and entry_at(like, path[:end])
                if outer is None or not isinstance(outer.value, Map):
                    outer = Entry(model.key if model else Scalar(key, entry.key.span), Map({}, entry.value.span))
                within.entries[key] = outer._replace(value=outer.body._replace(entries=dict(outer.body.entries)))
            within = within.entries[key].body
        within.entries[path[-1]] = entry
        self._copied.discard(path)


def scalars_in(node: Node) -> Iterator[Scalar]:
    """Every key and value under a node."""
    pending = [node]
    while pending:
        node = pending.pop()
        if isinstance(node, Scalar):
            yield node
        elif isinstance(node, Seq):
            pending += node.items
        else:
            pending += (part for key, value, _ in node.entries.values() for part in (key, value))


def words_in(node: Node) -> Iterator[str]:
    for scalar in scalars_in(node):
        source, start, end = scalar.span
        yield from _WORD.findall(half_width(scalar.text or source.text[start:end]))


def as_data(node: Node) -> object:
    """The node as plain dicts, lists and strings."""
    if isinstance(node, Map):
        return {key: as_data(entry.value) for key, entry in node.each()}
    if isinstance(node, Seq):
        return [as_data(item) for item in node.items]
    return None if node.empty else node.text
