"""A layer declares something that nothing uses. Most often it is an override with a misspelt name."""

from collections.abc import Iterator
from itertools import islice

from rulesdsl.check.lints.survey import Survey, warning
from rulesdsl.check.signatures import ENGINE_EVENTS
from rulesdsl.diagnostics import Diagnostic, nearest
from rulesdsl.source.tree import Entry, Map

# For each section: what `Context.used` calls its entries, what a message does, and how one is used.
_SECTIONS = {
    "params": ("param", "parameter", "reads"),
    "formulas": ("formula", "formula", "reads"),
    "events": ("event", "event", "fires"),
    "decisions": ("decision", "decision", "asks"),
    "resources": ("resource", "resource", "uses"),
}
_MOST_COMPARED = 2_000


def check(survey: Survey) -> Iterator[Diagnostic]:
    tree = survey.context.tree
    # A game of its own overrides nothing, and may declare things for layers to use.
    if len(survey.layers) == 1 and any(tree.section(key).entries for key in ("rules", "actions", "board")):
        return
    for key, (kind, noun, verb) in _SECTIONS.items():
        for name, entry in tree.section(key).each():
            by_engine = key == "events" and name in ENGINE_EVENTS
            if (
                not by_engine
                and _is_idle(survey, key, entry)
                and not survey.is_used(kind, name, entry)
                and not survey.is_faulty(entry)
            ):
                message = f"nothing {verb} the {noun} `{name}`, so it has no effect"
                yield warning("unread", message, entry.key.span, _hint(survey, name, entry, tree.section(key)))
    for owner, fields in tree.section("state").each():
        for name, entry in fields.body.each():
            idle = _is_idle(survey, "state", entry) and not survey.is_used("field", f"{owner}.{name}", entry)
            if idle and not survey.is_faulty(entry):
                message = f"nothing reads or assigns the field `{name}`, so it has no effect"
                yield warning("unread", message, entry.key.span, _hint(survey, name, entry, fields.body))


def _is_idle(survey: Survey, section: str, entry: Entry) -> bool:
    """Whether it is this entry's fault if nothing uses it. Another layer may have taken away what did."""
    position = survey.layer_of(entry)
    layer = survey.layers[position]
    if not (layer.parents or len(survey.layers) == 1):
        return False
    if entry.earlier is None:
        return True
    sees_all = len(layer.ancestors) == len(survey.layers) - 1
    return sees_all and section in ("params", "formulas") and not survey.errors


def _inherited(survey: Survey, entry: Entry, section: Map) -> list[str]:
    return [name for name, each in islice(section.each(), _MOST_COMPARED) if survey.inherits(entry, each.history()[0])]


def _hint(survey: Survey, name: str, entry: Entry, section: Map) -> str:
    if entry.earlier:
        return "whatever read it has been replaced or removed; set that instead"
    if not survey.layers[survey.layer_of(entry)].parents:
        return "to change the official rules, start the file with `extends: official`"
    if meant := nearest(name, _inherited(survey, entry, section)):
        return f"did you mean `{meant}`?"
    for key in ("params", "formulas", "rules", "resources"):
        if meant := nearest(name, _inherited(survey, entry, survey.context.tree.section(key))):
            return f"did you mean `{meant}`, which is under `{key}`?"
    return "use it or take it out; `monorules show` lists what can be overridden"
