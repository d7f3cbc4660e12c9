"""A stack of layers as one file that plays the same game: all that leans on there being layers is written out."""

from collections.abc import Callable
from functools import partial

from rulesdsl.author import formulas
from rulesdsl.author.references import Path, Reference, all_references, edit_code, row_type
from rulesdsl.check.context import Context, Signature
from rulesdsl.check.ordering import anchored
from rulesdsl.diagnostics import NOWHERE
from rulesdsl.source.schema import FORMAT, RULESET
from rulesdsl.source.tree import Entry, Map, Scalar
from rulesdsl.syntax import nodes

_ZEROS = {"int": "0", "bool": "false", "row": "none", "set": "set()", "text": '""'}


def flatten(context: Context) -> Map:
    """The merged tree without scenarios, which belong to one file and may name layers of their own."""
    taken = {*context.globals, *context.formulas, *(each.name for *_, each in all_references(context))}
    tree = _changed(context.tree, "formulas", lambda _: formulas.without_base(context, taken))
    tree = edit_code(context, tree, partial(_with_all_arguments, context))
    for section in ("events", "decisions"):
        tree = _changed(tree, section, _with_signatures)
    tree = _changed(tree, "board", partial(_in_place, context))
    tree = _changed(tree, "rules", partial(_in_place, context))
    entries = _without_leftovers(context, tree, ()).entries
    entries["format"] = Entry(Scalar("format", NOWHERE), Scalar(str(FORMAT), NOWHERE))
    entries |= {key: entry for key, entry in context.tree.each() if key in ("name", "about")}
    order = dict.fromkeys(["format", "name", *RULESET.keys])
    return Map({key: entries[key] for key in order if key in entries}, tree.span)


def _changed(tree: Map, key: str, change: Callable[[dict[str, Entry]], dict[str, Entry]]) -> Map:
    if key not in tree.entries:
        return tree
    section = tree.entries[key]
    changed = section._replace(value=section.body._replace(entries=change(section.body.entries)))
    return tree._replace(entries=tree.entries | {key: changed})


def with_signature(name: str, entry: Entry) -> Entry:
    """The entry under its whole signature, which the last layer need not have repeated."""
    return entry._replace(key=Scalar(formulas.header(name, formulas.parameters(entry)), entry.key.span))


def _with_signatures(entries: dict[str, Entry]) -> dict[str, Entry]:
    return {name: with_signature(name, entry) for name, entry in entries.items()}


def _in_place(context: Context, entries: dict[str, Entry]) -> dict[str, Entry]:
    """Squares or rules in their final order, with no anchors."""
    placed = {}
    for name in anchored(context, entries, "entry"):
        body = entries[name].body
        kept = {key: entry for key, entry in body.each() if key not in ("before", "after")}
        placed[name] = entries[name]._replace(value=body._replace(entries=kept))
    return placed


def _without_leftovers(context: Context, tree: Map, path: Path) -> Map:
    """A layer that removes a column, a decision or an action may leave its cells and its place in `view` behind."""
    type = row_type(context, path)
    section = {"view.windows": context.decisions, "view.confirm": context.actions}.get(".".join(path))
    entries = {}
    for key, entry in tree.each():
        gone = type and key not in context.rows[type].columns and ("columns", type, key) in context.merged.removed
        if gone or (section is not None and key not in section):
            continue
        if isinstance(entry.value, Map):
            entry = entry._replace(value=_without_leftovers(context, entry.value, (*path, key)))
        entries[key] = entry
    return tree._replace(entries=entries)


def _with_all_arguments(context: Context, path: Path, scalar: Scalar, references: list[Reference]) -> Scalar:
    """Only a caller in another file may leave out the parameters that a layer has added."""
    signatures = {"formula": context.formulas, "event": context.events, "decision": context.decisions}
    text = scalar.text
    for each in sorted(references, key=lambda each: -(each.offset + each.node.end)):
        signature = signatures.get(each.kind, {}).get(each.name)
        if signature and (added := _left_out(signature, each)):
            end = each.offset + each.node.end
            if isinstance(each.node, nodes.Call):
                text = text[: end - 1] + ", " * bool(each.node.args) + added + text[end - 1 :]
            else:
                text = f"{text[:end]}({added}){text[end:]}"
    return scalar if text == scalar.text else Scalar(text, scalar.span)


def _left_out(signature: Signature, use: Reference) -> str:
    params = signature.params[use.kind == "decision" :]
    labels = use.node.names if isinstance(use.node, nodes.Call) else ()
    given = {label.id if label else param.name for label, param in zip(labels, params, strict=False)}
    return ", ".join(f"{name} = {_ZEROS.get(type.kind, '0')}" for name, type in params if name not in given)
