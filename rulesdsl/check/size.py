"""Refuses a ruleset with too much code before any of it is parsed, as parsing up to the limit would take long."""

import re
from collections.abc import Iterator

from rulesdsl import limits
from rulesdsl.check.context import Context
from rulesdsl.diagnostics import Span
from rulesdsl.source.schema import OWN_KEYS, RULESET
from rulesdsl.source.shapes import Leaf, Many, Shape, shape_under
from rulesdsl.source.tree import Map, Node, Scalar, Seq, half_width

_TERM = re.compile(r""""[^"]*"|'[^']*'|\b(?!(?:if|then|else|for|in|by|from|to|as|of)\b)\w+|[-+*/%<>]|[=!]=""")
_HOLE = re.compile(r"\{\{|\{([^{}]*)\}")


def check_size(context: Context) -> None:
    if sum(len(source.text) for layer in context.merged.layers for source in layer.sources) <= limits.TERMS:
        return
    columns = (entry.body for _, entry in context.tree.section("columns").each())
    texts = {name for each in columns for name in each.entries if each.prose(name) == "text"}

    def code(node: Node, shape: Shape | None, key: str) -> Iterator[tuple[str, Span]]:
        if isinstance(node, Scalar):
            kind = shape.kind if isinstance(shape, Leaf) else "template" if key in texts else "code"
            if kind in ("code", "template"):
                yield node.text if kind == "code" else " ".join(_HOLE.findall(node.text)), node.span
        elif isinstance(node, Seq):
            for item in node.items:
                yield from code(item, shape.item if isinstance(shape, Many) else shape, key)
        else:
            for name, entry in node.each():
                if shape is not RULESET or name not in OWN_KEYS:
                    yield from code(entry.value, shape_under(shape, name, isinstance(entry.value, Map)), name)

    terms = 0
    for text, span in code(context.tree, RULESET, ""):
        terms += len(_TERM.findall(half_width(text)))
        if terms > limits.TERMS:
            context.stop_at_terms(span)
