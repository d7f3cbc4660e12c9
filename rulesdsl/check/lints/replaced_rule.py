"""A rule that is written out in full under an inherited rule's name takes that rule's place."""

from collections.abc import Iterator

from rulesdsl.check.lints.survey import Survey, warning
from rulesdsl.diagnostics import Diagnostic, Note


def check(survey: Survey) -> Iterator[Diagnostic]:
    for name, merged in survey.rulebook.entries.items():
        for entry in merged.history()[1:]:
            assert entry.earlier
            written = {key for key, each in entry.body.each() if survey.layer_of(each) == survey.layer_of(entry)}
            first = entry.history()[0]
            # One that gives `on` without `do` counts on the inherited `do`, so its author knows of it.
            if {"on", "do"} <= written and survey.inherits(entry, first):
                kept = " but keeps its `when`" if "when" not in written and entry.body.scalar("when") else ""
                message = f"there is already a rule `{name}`, and this one replaces it{kept}"
                hint = f"to add a rule, choose another name; to change it, leave `on` out or `remove: rules.{name}`"
                yield warning(
                    "replaces-rule", message, entry.key.span, hint, Note("the inherited rule", first.key.span)
                )
