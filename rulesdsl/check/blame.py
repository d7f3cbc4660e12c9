"""Moves an error in inherited code to the line of the later layer that causes it.

A layer can break what it inherits in many ways: by a field's type, a parameter's value, a rule's `on`, a new argument
or a removal. Rather than know each way, this checks the stack again with only some of the later lines in it, and
halves its way to the line with which the error first appears. That costs time only when a ruleset is wrong.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rulesdsl.check.context import Context
from rulesdsl.diagnostics import Diagnostic, Note, Report, RulesetError, Span, shorten
from rulesdsl.source.layers import Layer
from rulesdsl.source.merge import merge
from rulesdsl.source.schema import OWN_KEYS
from rulesdsl.source.tree import Entry, Map, Scalar, Seq

_MOST_TRIALS = 48
_MOST_CHARACTERS = 3_000_000
_STEPS_PER_CHARACTER = 3
_MOST_NOTES = 4


class LayerEdit(NamedTuple):
    """One value that a layer sets, or one path that it removes. `entries` lead from the layer's top to it."""

    layer: int
    entries: tuple[tuple[str, Entry], ...]
    removal: Scalar | None = None

    @property
    def span(self) -> Span:
        return self.removal.span if self.removal else self.entries[-1][1].key.span

    def covers(self, span: Span) -> bool:
        """Whether the span is in this change, or is the key of something that it is part of."""
        end = self.span.end if self.removal else self.entries[-1][1].value.span.end
        inside = span.source is self.span.source and self.span.start <= span.start < max(end, self.span.end)
        return inside or any(span == entry.key.span for _, entry in self.entries)


def _changes(position: int, tree: Map, above: tuple[tuple[str, Entry], ...] = ()) -> Iterator[LayerEdit]:
    if not above:
        yield from (LayerEdit(position, (), path) for path in tree.scalars("remove"))
    for key, entry in tree.each():
        if isinstance(entry.value, Map) and entry.value.entries and not entry.value.short:
            yield from _changes(position, entry.value, (*above, (key, entry))) if above or key not in OWN_KEYS else ()
        elif above or key not in OWN_KEYS:
            yield LayerEdit(position, (*above, (key, entry)))


def _with_only(layer: Layer, changes: Sequence[LayerEdit]) -> Layer:
    tree = layer.tree._replace(entries={})
    removals = tuple(change.removal for change in changes if change.removal)
    tree.entries["remove"] = Entry(Scalar("remove", tree.span), Seq(removals, tree.span))
    for change in changes:
        within = tree
        for key, entry in change.entries[:-1]:
            within = within.entries.setdefault(key, entry._replace(value=entry.body._replace(entries={}))).body
        within.entries.update(change.entries[-1:])
    return replace(layer, tree=tree)


def _identity(diagnostic: Diagnostic) -> tuple[str, str, Span]:
    return diagnostic.code, diagnostic.message, diagnostic.span


class _Bisection:
    """Finds the change with which an error first appears, by checking the stack with only the changes up to it."""

    def __init__(self, context: Context, check: Callable[[Context], object], budget: int) -> None:
        self.context, self.check, self.budget = context, check, budget
        self.layers = context.merged.layers
        self.changes = [each for at, layer in enumerate(self.layers) if at for each in _changes(at, layer.tree)]
        self._results: dict[int, set[tuple[str, str, Span]]] = {}

    def found_with(self, count: int) -> set[tuple[str, str, Span]]:
        """What is wrong with the first layer and the first `count` changes."""
        if count not in self._results:
            last = self.changes[count - 1].layer if count else 0
            own = [change for change in self.changes[:count] if change.layer == last]
            layers = [*self.layers[:last], _with_only(self.layers[last], own) if last else self.layers[0]]
            report = Report()
            # The trees may hold broken nodes, whose errors the real report has.
            report.errors, report.lost = 1, set(self.context.report.lost)
            with suppress(RulesetError):
                self.check(Context(merge(layers, 0, report), report))
            self._results[count] = set(map(_identity, report.diagnostics))
        return self._results[count]

    def cause(self, diagnostic: Diagnostic) -> LayerEdit | None:
        position, wanted = self.context.load_order(diagnostic.span), _identity(diagnostic)
        absent, present = sum(change.layer <= position for change in self.changes), len(self.changes)
        if absent == present or not self._within_budget(absent) or wanted in self.found_with(absent):
            return None
        while present - absent > 1:
            tried = [count for count in self._results if absent < count < present]
            middle = tried[0] if tried else (absent + present) // 2
            if not self._within_budget(middle):
                return None
            absent, present = (absent, middle) if wanted in self.found_with(middle) else (middle, present)
        return (
            self.changes[present - 1] if self._within_budget(present) and wanted in self.found_with(present) else None
        )

    def _within_budget(self, count: int) -> bool:
        return count in self._results or len(self._results) < self.budget


def blame(context: Context, found: Sequence[Diagnostic], check: Callable[[Context], object]) -> None:
    """Move each error in `found`, which `check` has reported of the context, to the line that causes it."""
    layers = context.merged.layers
    inherited = [each for each in found if 0 <= context.load_order(each.span) < len(layers) - 1]
    size = sum(len(each.text) for layer in layers for each in layer.sources) + context.spent // _STEPS_PER_CHARACTER
    if not inherited or size > _MOST_CHARACTERS // 3:
        return
    trials = _Bisection(context, check, min(_MOST_TRIALS, _MOST_CHARACTERS // (size + 1)))
    effects: defaultdict[Span, list[Diagnostic]] = defaultdict(list)
    causes = {}
    for diagnostic in inherited:
        if cause := trials.cause(diagnostic):
            causes[cause.span] = cause
            effects[cause.span].append(diagnostic)
            context.report.withdraw(diagnostic)
    direct = [each.span for each in context.report.diagnostics if each.severity == "error"]
    for span, cause in causes.items():
        if not any(map(cause.covers, direct)):
            context.report.add(_moved(cause, sorted(effects[span], key=lambda each: each.severity)))


def _moved(cause: LayerEdit, effects: list[Diagnostic]) -> Diagnostic:
    first = effects[0]
    others = list({each.message: each for each in reversed(effects) if each.message != first.message}.values())[::-1]
    notes = [Note("the error arises here", first.span), *first.notes]
    notes += [Note(f"also, {each.message}", each.span) for each in others[:_MOST_NOTES]]
    if (more := len(effects) - 1 - len(others[:_MOST_NOTES])) > 0:
        notes.append(Note(f"and at {more} more place{'s' * (more > 1)}"))
    if first.code == "invariant":
        placed = any(note.span for note in first.notes)
        return replace(first, span=cause.span, notes=tuple(notes[1:] if placed else notes))
    if cause.removal:
        message = f"what `{shorten(cause.removal.text)}` holds is still in use: {first.message}"
        hint = "remove or replace what uses it too, or keep it"
        return Diagnostic("removed-in-use", message, cause.span, hint, tuple(notes))
    path = shorten(".".join(key for key, _ in cause.entries))
    message, hint = (
        f"`{path}` breaks what this file inherits: {first.message}",
        "undo this, or change what it breaks too",
    )
    return Diagnostic(first.code, message, cause.span, hint, tuple(notes))
