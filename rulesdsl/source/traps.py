"""Finds valid YAML that does not mean what its author meant."""

import re

from rulesdsl.diagnostics import Report, Span
from rulesdsl.source.tree import Node, Scalar, words_in
from rulesdsl.source.yaml_errors import IN_QUOTES

CURLY = "“”‘’„"
_SPLIT = "inside `[...]` or `{...}`, YAML splits this at the comma"
_CUT = re.compile(r"[ \t]++(#(?: ?\d|[^\s#])\S*)")
_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3},\d{3}(?!\d)")


def lose(node: Node, report: Report) -> Scalar:
    """Replace a faulty node with a broken one. What it may have declared is then not reported as missing."""
    report.lost.update(words_in(node))
    return Scalar("", node.span, broken=True)


def _plain(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.quoted and not node.broken


def _open_brackets(node: Node) -> int:
    return node.text.count("(") - node.text.count(")") if isinstance(node, Scalar) and _plain(node) else 0


def _comma_after(node: Node) -> bool:
    return node.span.source.text[node.span.end : node.span.end + 20].lstrip().startswith(",")


def _has_no_colon(key: Node, value: Node) -> bool:
    return value.span.start == value.span.end and ":" not in key.span.source.text[key.span.end : value.span.start]


def _joined(first: Node, last: Node, message: str, hint: str, report: Report) -> Scalar:
    span = Span(first.span.source, first.span.start, last.span.end)
    report.error("yaml-comma", message, span, hint)
    return lose(Scalar("", span), report)


def _split(first: Node, last: Node, report: Report) -> Scalar:
    written = first.span.source.text[first.span.start : last.span.end]
    if len(written) < 40 and re.fullmatch(r"\D?\d{1,3}(,\d{3})+", written):
        hint = f"write `{re.sub('[^0-9]', '', written)}`"
        return _joined(first, last, "YAML splits this number at the comma", hint, report)
    return _joined(first, last, _SPLIT, f"{IN_QUOTES}, or on a line of its own", report)


def rejoin_items(items: list[Node], report: Report) -> list[Node]:
    """The items of `[...]`, with one broken item for each that a comma has split."""
    joined: list[Node] = []
    first, depth = 0, 0
    for position, item in enumerate(items):
        first = position if depth <= 0 else first
        depth = max(depth, 0) + _open_brackets(item)
        if depth <= 0:
            joined.append(item if first == position else _split(items[first], item, report))
    return _rejoin_numbers(joined + items[first:] * (depth > 0), report)


def _rejoin_numbers(items: list[Node], report: Report) -> list[Node]:
    """`[2,10,300]` is three numbers, but `[600, 1,400]` and `[1,000]` are fewer than YAML reads."""
    text = items[0].span.source.text if items else ""
    tight = {at for at in range(1, len(items)) if items[at].span.start - items[at - 1].span.end == 1}
    doubtful = {
        at
        for at in tight
        if _THOUSANDS.search(text[items[at - 1].span.start : items[at].span.end][-20:] if _plain(items[at]) else "")
    }
    if len(tight) == len(items) - 1 or doubtful != tight:
        doubtful = {at for at in doubtful if text[items[at].span.start] == "0"}
    joined: list[Node] = []
    first = 0
    for at, item in enumerate(items):
        if at + 1 not in doubtful:
            joined.append(item if first == at else _split(items[first], item, report))
            first = at + 1
    return joined


def rejoin_pairs(pairs: list[tuple[Node, Node]], report: Report) -> list[tuple[Node, Node]]:
    """The keys and values of `{...}`. What follows a comma that split one of them is a key with no colon."""
    joined: list[tuple[Node, Node]] = []
    at = 0
    while at < len(pairs):
        key, value = pairs[at]
        last = at
        if _has_no_colon(key, value) and _open_brackets(key) > 0 and _comma_after(key):
            while last + 1 < len(pairs) and _has_no_colon(*pairs[last]):
                last += 1
            key, value = _split(key, pairs[last][0], report), pairs[last][1]
        elif (
            isinstance(key, Scalar)
            and _plain(key)
            and _has_no_colon(key, value)
            and (colon := _colon_without_space(key))
        ):
            report.error("yaml-colon", "YAML does not read this as a key", colon, "write a plain `:` and a space")
            key = lose(key, report)
        elif _plain(value) and value.span.start < value.span.end:
            while (
                last + 1 < len(pairs)
                and _has_no_colon(*pairs[last + 1])
                and not _colon_without_space(pairs[last + 1][0])
            ):
                if (
                    _open_brackets(pairs[last + 1][0]) > 0
                    and _open_brackets(value) + _open_brackets(pairs[last][0]) <= 0
                ):
                    break
                last += 1
            value = value if last == at else _split(value, pairs[last][0], report)
        joined.append((key, value))
        at = last + 1
    return joined


def _colon_without_space(key: Node) -> Span | None:
    found = isinstance(key, Scalar) and re.match(r"[^\W\d]\w*([:：])", key.text)
    return key.within(*found.span(1)) if found and isinstance(key, Scalar) else None


def check_cut(scalar: Scalar, is_text: bool, report: Report) -> Scalar:
    """Report a `#` that is meant as part of the value. `salary: 400 #doubled` has a true comment."""
    source, start, end = scalar.span
    found = None if scalar.quoted else _CUT.match(source.text, end)
    if found is None or (start < end and (not is_text or found.start(1) > end + 1)):
        return scalar
    message = f"YAML reads `{Span(source, *found.span(1)).text}` as a comment, and leaves it out"
    hint = f"{IN_QUOTES}; for a comment, put two spaces before the `#` and one after it"
    if re.fullmatch(r"#\d\S*|#[0-9a-fA-F]{6}|#[0-9a-fA-F]{3}" if start == end else r"# ?\d\S*", found[1]):
        report.error("yaml-comment", message, Span(source, *found.span(1)), hint)
        return Scalar("", scalar.span, broken=True)
    if start < end:
        report.warn("yaml-comment", message, Span(source, *found.span(1)), hint)
    return scalar


def check_text(scalar: Scalar, report: Report) -> Scalar:
    """Report what YAML does to a text for players: it keeps curly quotes, and cuts at ` #`."""
    text = scalar.text
    if not scalar.quoted and len(text) > 1 and text[0] in CURLY and text[-1] in CURLY + "\"'":
        hint = 'use straight ones: `"`; to show curly ones, put straight ones around them'
        report.warn("curly-quotes", "YAML keeps curly quotes as part of the text", scalar.within(0, 1), hint)
    return check_cut(scalar, True, report)
