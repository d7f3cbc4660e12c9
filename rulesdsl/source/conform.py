"""Fits one file's tree to the schema, and writes its shorthands out in full."""

from rulesdsl.diagnostics import Report, Span, nearest, shorten, suggest
from rulesdsl.program.types import with_article
from rulesdsl.source.reader import repeated
from rulesdsl.source.shapes import Free, Leaf, Many, Names, Record, Shape
from rulesdsl.source.tree import Entry, Map, Node, Scalar, Seq, half_width

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOUNS = {Scalar: "a single value", Seq: "a list", Map: "a mapping"}


def conform(node: Node, shape: Shape, report: Report) -> Node:
    """The node in its full form: a `Map` for a record or names, a `Seq` for many and a `Scalar` for a leaf."""
    match shape:
        case Leaf():
            return _leaf(node, shape, report)
        case Record():
            return _record(node, shape, report)
        case Names():
            return _names(node, shape, report)
        case Many(item):
            nodes = node.items if isinstance(node, Seq) else () if _is_empty(node) else (node,)
            return Seq(tuple(conform(each, item, report) for each in nodes), node.span)
        case Free():
            return node


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.empty


def _broken(span: Span) -> Scalar:
    return Scalar("", span, broken=True)


def _leaf(node: Node, shape: Leaf, report: Report) -> Scalar:
    if not isinstance(node, Scalar):
        hint = "put it in quotes" if isinstance(node, Map) else ""
        report.error("wrong-shape", f"a single value goes here, but YAML reads {_NOUNS[type(node)]}", node.span, hint)
        return _broken(node.span)
    if node.empty or shape.kind not in ("word", "flag"):
        return node
    word = half_width(node.text).strip()
    if shape.kind == "flag":
        if word.lower() in TRUTHS:
            return node._replace(text=str(TRUTHS[word.lower()]).lower())
        report.error("wrong-value", f"`{shorten(word)}` is neither `true` nor `false`", node.span)
    elif shape.choices and word not in shape.choices:
        report.error("wrong-value", f"`{shorten(word)}` is not allowed here", node.span, suggest(word, shape.choices))
    else:
        return node._replace(text=word)
    return _broken(node.span)


def _record(node: Node, shape: Record, report: Report) -> Map:
    if _is_empty(node):
        return Map({}, node.span)
    if isinstance(node, Scalar) and shape.short:
        value = conform(node, shape.keys.get(shape.short, Free()), report)
        return Map({shape.short: Entry(node, value)}, node.span, short=True)
    if not isinstance(node, Map):
        message = f"{with_article(shape.noun)} is a mapping of keys, but this is {_NOUNS[type(node)]}"
        report.error("wrong-shape", message, node.span, suggest("", shape.keys, "keys"))
        return Map({}, node.span, broken=True)
    entries, broken = {}, False
    for key, entry in node.each():
        inner = shape.keys.get(key, shape.others)
        if inner is None:
            message = f"{with_article(shape.noun)} has no key `{shorten(key)}`"
            report.error("unknown-key", message, entry.key.span, suggest(key, shape.keys, "keys"))
            # Reading on as if it were the near match spares the errors that its absence would cause.
            meant = nearest(key, shape.keys)
            if meant is None or meant in node.entries:
                broken = True
                continue
            key, inner = meant, shape.keys[meant]
        entries[key] = Entry(entry.key, conform(entry.value, inner, report))
    return Map(entries, node.span, broken=broken)


def _names(node: Node, shape: Names, report: Report) -> Map:
    if _is_empty(node):
        return Map({}, node.span)
    if isinstance(node, Scalar) and shape.short:
        return Map({shape.short: Entry(node, conform(node, shape.item, report))}, node.span, short=True)
    bare = node.items if isinstance(node, Seq) else (node,)
    if isinstance(node, Map):
        written = list(node.entries.values())
    elif shape.keys == "rows" and all(isinstance(item, Scalar) for item in bare):
        written = [Entry(item, Scalar("", item.span)) for item in bare if isinstance(item, Scalar)]
    else:
        message = f"named entries go here, but this is {_NOUNS[type(node)]}"
        report.error("wrong-shape", message, node.span, "write each as `name: ...` on its own line, with no `-`")
        return Map({}, node.span, broken=True)
    entries: dict[str, Entry] = {}
    for key, value, _ in written:
        name = half_width(key.text)
        name = (name.partition("(")[0] if shape.keys == "signature" else name).strip()
        if name in entries:
            repeated(name, key, entries[name], report)
        else:
            entries[name] = Entry(key, conform(value, shape.item, report))
    return Map(entries, node.span)
