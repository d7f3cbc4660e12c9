"""A house rule that lacks its `extends` knows none of the names that it uses."""

from collections.abc import Iterator

from rulesdsl.check.lints.survey import Survey
from rulesdsl.diagnostics import Diagnostic, Note

_OF_A_GAME = ("board", "resources", "events", "decisions", "tables")


def check(survey: Survey) -> Iterator[Diagnostic]:
    if len(survey.layers) > 1 or any(key in survey.context.tree.entries for key in _OF_A_GAME):
        return
    unknown = [each for each in survey.context.report.in_order() if each.code == "unknown-name"]
    if unknown and not any(each.hint.startswith("did you mean") for each in unknown[:1]):
        first = unknown[0]
        survey.context.report.withdraw(first)
        note = Note("this file extends nothing; to build on the official rules, start it with `extends: official`")
        yield Diagnostic(first.code, first.message, first.span, first.hint, (*first.notes, note))
