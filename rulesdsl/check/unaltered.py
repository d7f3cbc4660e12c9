"""Tells whether layers leave a rule as it was written, which a sentence about its outcome needs to know."""

from rulesdsl.check.context import Context
from rulesdsl.diagnostics import Span
from rulesdsl.source.tree import Entry, as_data

_MEANING = ("on", "when", "do")


def runs_as_written(context: Context, name: str, asker: Span) -> bool:
    """False if the rule is removed or rewritten, if one may run in its place, or if another file's runs before it."""
    rules = context.tree.section("rules").entries
    if name not in rules:
        return False
    rule, first = rules[name], rules[name].history()[0]
    layer = context.load_order(first.key.span)
    # A rule that comes from a later file than the asker was removed and written anew.
    if layer > context.load_order(asker) or _meaning(first) != _meaning(rule):
        return False
    return not any(
        other.body.prose("instead_of") == name
        or (other.body.prose("before") == name and context.load_order(other.key.span) != layer)
        for other in rules.values()
    )


def _meaning(rule: Entry) -> dict[str, object]:
    return {key: as_data(entry.value) for key, entry in rule.body.each() if key in _MEANING}
