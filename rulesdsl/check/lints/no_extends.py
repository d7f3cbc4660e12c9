"""Points out a missing `extends`, without which a house rule knows none of the names that it uses."""

from collections.abc import Iterator

from rulesdsl.check.lints.context import LintContext
from rulesdsl.diagnostics import Diagnostic, Note

_OF_A_GAME = ("board", "resources", "events", "decisions", "tables")


def check(lint: LintContext) -> Iterator[Diagnostic]:
    if len(lint.layers) > 1 or any(key in lint.context.tree.entries for key in _OF_A_GAME):
        return
    unknown = [each for each in lint.context.report.in_order() if each.code == "unknown-name"]
    if unknown and not any(each.hint.startswith("did you mean") for each in unknown[:1]):
        first = unknown[0]
        lint.context.report.withdraw(first)
        note = Note("this file extends nothing; to build on the official rules, start it with `extends: official`")
        yield Diagnostic(first.code, first.message, first.span, first.hint, (*first.notes, note))
