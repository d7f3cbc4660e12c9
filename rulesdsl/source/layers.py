"""Reads a ruleset and everything that it extends: depth first, left to right, each once."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import Report, RulesetError, Source, Span, mistake, nearest, shorten
from rulesdsl.program.stack import File, Stack
from rulesdsl.program.types import frozen
from rulesdsl.source.conform import conform
from rulesdsl.source.decode import from_text, read_source, whole_file
from rulesdsl.source.find import display_name, find, shipped
from rulesdsl.source.locales import locale_files
from rulesdsl.source.reader import read_tree
from rulesdsl.source.schema import FORMAT, RULESET
from rulesdsl.source.shapes import Free, Names
from rulesdsl.source.tree import Entry, Map, Scalar, half_width

SETTINGS = "--set"


class Locale(NamedTuple):
    """A file that translates a layer, or why it cannot be read. Neither matters until its language is wanted."""

    lang: str
    source: Source | RulesetError


@frozen
class Layer:
    """One file's tree, less its `translations`. `ancestors` are the positions of all that it extends, at any remove."""

    source: Source
    tree: Map
    parents: tuple[int, ...]
    ancestors: frozenset[int]
    path: Path | None = None
    translations: Map | None = None
    locales: tuple[Locale, ...] = ()


class Layers:
    """The files of one stack, in load order. A mistake that leaves a file unreadable is raised."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.loaded: list[Layer] = []
        self.main = 0
        self._positions: dict[str, int] = {}
        self._open: dict[str, str] = {}
        self._failed: set[str] = set()

    def stack(self, settings: Sequence[tuple[str, str]]) -> Stack:
        return Stack(tuple(map(_as_file, self.loaded)), self.main, tuple(settings))

    def restore(self, stack: Stack) -> None:
        for file in stack.files:
            source = from_text(file.text, file.name)
            locales = tuple(Locale(lang, from_text(text, name)) for lang, name, text in file.locales)
            self._append(source, self._tree(source), file.parents, None, locales)
        self.main = stack.main

    def add_all(self, adders: Iterable[Callable[[], int]]) -> tuple[int, ...]:
        """Read every file, though one cannot be read, so that one run shows the mistakes of all."""
        positions, failed = [], False
        for add in adders:
            try:
                positions.append(add())
            except RulesetError as error:
                self.report.add(*error.diagnostics)
                failed = True
                if any(each.code == "limit" for each in error.diagnostics):
                    break
        if failed:
            raise RulesetError()
        return tuple(dict.fromkeys(positions))

    def add_text(self, text: str, name: str, parents: tuple[int, ...] = ()) -> int:
        return self._add(from_text(text, name), None, parents)

    def add_named(self, name: str, parents: tuple[int, ...] = ()) -> int:
        """A ruleset named on the command line. It extends `parents` if it extends nothing itself."""
        path = Path(name) if os.path.exists(name) and not os.path.isdir(name) else find(name, Path())
        if path is None and os.path.isdir(name):
            raise mistake("unreadable", f"`{name}` is a folder", whole_file(name), "name a `.yaml` file in it")
        if path is None:
            raise _not_found(name, whole_file(name))
        return self._add_file(path, name if path == Path(name) else display_name(path), whole_file(name), parents)

    def add_beside(self, name: Scalar, asker: Path | None, parents: tuple[int, ...] = ()) -> int:
        """A ruleset that the file `asker` names."""
        if name.broken:
            raise RulesetError()
        path = find(name.text, asker and asker.parent, asker)
        if path is None:
            raise _not_found(name.text, name.span)
        return self._add_file(path, display_name(path), name.span, parents)

    def _add_file(self, path: Path, name: str, named_at: Span, parents: tuple[int, ...]) -> int:
        identity = os.path.realpath(path)
        if identity in self._failed:
            raise RulesetError()
        if identity in self._open:
            circle = [*list(self._open.values())[list(self._open).index(identity) :], name]
            message = f"these rulesets extend each other in a circle: {' -> '.join(circle)}"
            raise mistake("cycle", message, named_at, "take one of them out of `extends`")
        if identity not in self._positions:
            if len(self.loaded) + len(self._open) + len(self._failed) >= limits.FILES:
                raise mistake("limit", f"this stack has more than the limit of {limits.FILES} files", named_at)
            self._open[identity] = name
            try:
                self._positions[identity] = self._add(read_source(path, name), path, parents)
            except RulesetError:
                self._failed.add(identity)
                raise
            finally:
                del self._open[identity]
        return self._positions[identity]

    def _add(self, source: Source, path: Path | None, parents: tuple[int, ...]) -> int:
        tree = self._tree(source)
        parents = self.add_all(partial(self.add_beside, name, path) for name in tree.scalars("extends")) or parents
        locales = tuple(_read_locale(*each) for each in locale_files(path, source)) if path else ()
        return self._append(source, tree, parents, path, locales)

    def _append(
        self, source: Source, tree: Map, parents: tuple[int, ...], path: Path | None, locales: tuple[Locale, ...]
    ) -> int:
        written = tree.entries.pop("translations", None)
        ancestors = frozenset(parents).union(*(self.loaded[parent].ancestors for parent in parents))
        self.loaded.append(Layer(source, tree, parents, ancestors, path, written and written.body, locales))
        return len(self.loaded) - 1

    def _tree(self, source: Source) -> Map:
        node = read_tree(source, self.report)
        version = node.scalar("format") if isinstance(node, Map) else None
        if version and not version.broken and half_width(version.text).strip() != str(FORMAT):
            message = f"this release reads format {FORMAT}, not `{shorten(version.text)}`"
            raise mistake("format", message, version.span, "a later format needs a later release of monorules")
        written = node.entries.pop("translations", None) if isinstance(node, Map) else None
        tree = conform(node, RULESET, self.report)
        assert isinstance(tree, Map)
        if written:
            # What is inside a language is checked only when that language is wanted.
            by_language = conform(written.value, Names(Free(), "label"), self.report)
            tree.entries["translations"] = written._replace(value=by_language)
        return tree

    def with_settings(self, settings: Sequence[tuple[str, str | Scalar]]) -> list[Layer]:
        """All the layers, and on top of them one that sets parameters."""
        if not settings:
            return self.loaded
        entries = {}
        for name, value in settings:
            if isinstance(value, str):
                source = Source(SETTINGS, f"{name}={value}")
                key, value = (
                    Span(source, 0, len(name)),
                    Scalar(value, Span(source, len(name) + 1, len(source.text)), True),
                )
            else:
                key = value.span
            entries[name] = Entry(Scalar(name, key), value)
        span, everything = whole_file(SETTINGS), tuple(range(len(self.loaded)))
        tree = Map({"params": Entry(Scalar("params", span), Map(entries, span))}, span)
        return [*self.loaded, Layer(span.source, tree, everything, frozenset(everything))]


def _read_locale(lang: str, path: Path) -> Locale:
    try:
        return Locale(lang, read_source(path, display_name(path)))
    except RulesetError as error:
        return Locale(lang, error)


def _as_file(layer: Layer) -> File:
    locales = tuple((lang, each.name, each.text) for lang, each in layer.locales if isinstance(each, Source))
    return File(layer.source.name, layer.source.text, layer.parents, locales)


def _not_found(name: str, span: Span) -> RulesetError:
    meant = nearest(Path(name).stem, shipped())
    hint = f"did you mean `{meant}`?" if meant else "`monorules list` shows the rulesets that ship"
    return mistake("not-found", f"there is no file or shipped ruleset `{shorten(name)}`", span, hint)
