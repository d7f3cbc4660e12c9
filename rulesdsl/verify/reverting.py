"""Takes back one of the author's changes at a time, to see which of them matters."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rulesdsl.check.build import build
from rulesdsl.check.context import Context
from rulesdsl.diagnostics import Report, RulesetError, Source, Span
from rulesdsl.loading import Loaded
from rulesdsl.source.tree import Entry, Map

# Each takes as long as checking the ruleset.
_MOST_OVERRIDES = 16


class Override(NamedTuple):
    """A formula or parameter that the author replaced, as it is and as it was."""

    section: str
    name: str
    entry: Entry
    inherited: Entry

    def contains(self, span: Span) -> bool:
        source, start, end = self.entry.value.span
        return span.source is source and start <= span.start <= end


def overrides(loaded: Loaded, sources: frozenset[Source]) -> list[Override]:
    return list(_overrides(loaded.merged.tree, sources))[:_MOST_OVERRIDES]


def _overrides(tree: Map, sources: frozenset[Source]) -> Iterator[Override]:
    for section in ("formulas", "params"):
        for name, entry in tree.section(section).each():
            inherited = [each for each in entry.history() if each.key.span.source not in sources]
            if inherited and inherited[-1] is not entry:
                yield Override(section, name, entry, inherited[-1])


def reverted(loaded: Loaded, override: Override) -> Loaded | None:
    """The ruleset with the inherited entry. None if it does not load so, or if its state is laid out otherwise."""
    tree, report = loaded.merged.tree, Report()
    section = tree.entries[override.section]
    entries = section.body._replace(entries=section.body.entries | {override.name: override.inherited})
    tree = tree._replace(entries=tree.entries | {override.section: section._replace(value=entries)})
    context = Context(replace(loaded.merged, tree=tree), report)
    try:
        program = build(context)
    except RulesetError:
        return None
    if report.errors or program.state_size != loaded.compiled.program.state_size:
        return None
    return replace(loaded, compiled=replace(loaded.compiled, program=program), context=context)
