"""Warns where a rule is written out in full under an inherited rule's name, and so takes its place."""

from collections.abc import Iterator

from rulesdsl.check.lints.context import LintContext, warning
from rulesdsl.diagnostics import Diagnostic, Note


def check(lint: LintContext) -> Iterator[Diagnostic]:
    for name, merged in lint.rulebook.entries.items():
        for entry in merged.history()[1:]:
            assert entry.earlier
            written = {key for key, each in entry.body.each() if lint.layer_of(each) == lint.layer_of(entry)}
            first = entry.history()[0]
            # One that gives `on` without `do` counts on the inherited `do`, so its author knows of it.
            if {"on", "do"} <= written and lint.inherits(entry, first):
                kept = " but keeps its `when`" if "when" not in written and entry.body.scalar("when") else ""
                message = f"there is already a rule `{name}`, and this one replaces it{kept}"
                hint = f"to add a rule, choose another name; to change it, leave `on` out or `remove: rules.{name}`"
                yield warning(
                    "replaces-rule", message, entry.key.span, hint, Note("the inherited rule", first.key.span)
                )
