"""Says why YAML refused a file, and which value to leave out so that the rest can still be read.

The causes are found in the text, for PyYAML words its errors one way with its C parser and another way without.
"""

import re
from typing import Any, NamedTuple

import yaml

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Source, Span
from rulesdsl.source.yaml_loader import events

IN_QUOTES = "put the whole value in quotes"
USE_EXTENDS = "to share entries, put them in a file of their own and name it under `extends`"
ODD_SPACES = "\u00a0\u202f\u3000"

_LINE = re.compile(r""" *+(?:- ++)*+(?P<key>(?:"[^"]*"|'[^']*'|[^\s:"'{\[#][^:#]*+) *+:[ \t]++)?(?P<value>\S.*)""")
# What a value that YAML cannot read starts with or holds: the code, the message and the fix.
_CAUSES = (
    (r"^(\{)[^:]*?\}|^(\{)\{", "yaml-brace", "YAML reads a text that starts with `{` as a mapping", IN_QUOTES),
    (r"^(!)", "yaml-tag", "YAML reads `!` as a tag", f"for a negation write `not`; for a text, {IN_QUOTES}"),
    (r"^[\[{][^#]*(?<=\s)(#)", "yaml-comment", "YAML reads `#` as the start of a comment", "put that value in quotes"),
    (r"^[\[{].*?([“”‘’])", "curly-quotes", "YAML does not read curly quotes as quotes", 'use straight ones: `"`'),
    (
        r"^[\[{][^\"']*?[^\s\[{,:] ?([\[{])",
        "yaml-bracket",
        "inside `[...]` or `{...}`, YAML reads this bracket as its own",
        "put the value that holds it in quotes",
    ),
    (r"^(\[)[^\]]*$|^(\{)[^}]*$", "yaml-bracket", "this bracket is never closed", "close it at the end of the line"),
    (r"^(\[)[^\]]*\] *[^\s#]", "yaml-bracket", "YAML reads a text that starts with `[` as a list", IN_QUOTES),
    (r"^\{.*?: [^,:]*(:) ", "yaml-colon", "YAML reads `: ` as the end of a key", "add a comma, or quote the value"),
    (r"^[\[{].*?, *(,)", "yaml", "there is nothing between these commas", "take one out"),
    (r"^([\[{])", "yaml-bracket", "YAML cannot read what these brackets hold", "check their commas and quotes"),
    (r"^\"[^\"]*([“”])[^\"]*$", "curly-quotes", "a curly quote does not close a straight one", 'write `"`'),
    (r"^(\")[^\"]*$|^(')[^']*$", "yaml-quote", "this quote is never closed", "close it, or quote the whole value"),
    (
        r'^"(?:[^"\\]|\\[\\"nt/ ]|\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4})*+(\\.)',
        "yaml-quote",
        "inside double quotes, YAML cannot read this as an escape",
        "write `\\\\` for a backslash, and any other character as itself",
    ),
    (
        r"^([\"'])",
        "yaml-quote",
        "YAML ends a value that starts with a quote at the next such quote",
        "put the whole value in the other kind of quotes",
    ),
    (r"^(“).*: ", "curly-quotes", "YAML does not read curly quotes as quotes", 'use straight ones: `"`'),
    (r"^([-?:](?= |$)|[*&%@`|>,\]}])", "yaml-quote", "a value cannot start with this sign in YAML", IN_QUOTES),
    (
        r"(:)(?:\s|$)",
        "yaml-colon",
        "YAML reads a colon and a space as the end of a key",
        f"{IN_QUOTES}; if it is a key, give it a line of its own",
    ),
)
_STRAY_LINES = (
    (("//", "/*"), "YAML does not read this as a comment", "start a comment with `#`"),
    (("```",), "this line is Markdown, not YAML", "delete the lines of backticks around the ruleset"),
    (("<<<<<<<", "=======", ">>>>>>>"), "this line is left over from a merge", "keep one side, and delete the markers"),
)
_LONGEST_LINE = 2_000


class Explanation(NamedTuple):
    """Why YAML stopped. `value` is the stretch to leave out, or None if the file's structure is in doubt."""

    diagnostic: Diagnostic
    value: Span | None


def explain(source: Source, text: str, error: Any) -> Explanation:
    """Explain an error of PyYAML. `text` is the source's, with the values that are already left out blanked."""
    end = len(text.rstrip())
    place = min(error.problem_mark.index if error.problem_mark else 0, max(0, end - 1))
    if "nesting depth" in (error.problem or ""):
        return Explanation(too_deep(Span(source, place, place + 1)), None)
    here = _line_at(source, text, place)
    suspects = [here, _line_before(source, text, here)]
    if error.context_mark and "block mapping" not in error.context and "block collection" not in error.context:
        suspects.insert(0, _line_at(source, text, min(error.context_mark.index, place)))
    if found := _bad_indentation(text, here):
        return Explanation(found, None)
    for line in [*suspects, _line_at(source, text, 0)]:
        for start, message, hint in _STRAY_LINES:
            if _written(text, line).lstrip().startswith(start):
                return Explanation(Diagnostic("yaml", message, line, hint), None)
    for line in suspects:
        if explanation := _bad_value(text, line, place):
            return explanation
    return Explanation(_bad_layout(text, suspects, Span(source, place, place + 1), error), None)


def too_deep(span: Span) -> Diagnostic:
    return Diagnostic("limit", f"this nests deeper than the limit of {limits.YAML_DEPTH}", span)


def _line_at(source: Source, text: str, place: int) -> Span:
    end = text.find("\n", place)
    return Span(source, text.rfind("\n", 0, place) + 1, len(text) if end < 0 else end)


def _line_before(source: Source, text: str, line: Span) -> Span:
    while line.start:
        line = _line_at(source, text, line.start - 1)
        if text[line.start : line.end].strip()[:1] not in ("", "#"):
            break
    return line


def _written(text: str, line: Span) -> str:
    return text[line.start : min(line.end, line.start + _LONGEST_LINE)]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def odd_indentation(span: Span) -> Diagnostic:
    kind = {"\t": "a tab", "\u3000": "a full-width space"}.get(span.source.text[span.start], "a no-break space")
    return Diagnostic("indentation", f"this line is indented with {kind}", span, "indent every line with plain spaces")


def _bad_indentation(text: str, line: Span) -> Diagnostic | None:
    found = re.match(f" *(?:- *)?([\t{ODD_SPACES}])", _written(text, line))
    return found and odd_indentation(Span(line.source, line.start + found.start(1), line.start + found.end(1)))


def _reads_alone(line: str) -> bool:
    try:
        return all(events(line))
    except (yaml.YAMLError, ValueError):
        return False


def _bad_value(text: str, line: Span, stopped: int) -> Explanation | None:
    written = _written(text, line)
    parts = _LINE.match(written)
    if not parts or len(written) == _LONGEST_LINE or not written[: parts.start("value")].strip():
        return None
    start, end = (
        line.start + parts.start("value"),
        _value_end(text, line, parts.start("key" if parts["key"] else "value")),
    )
    value = parts["value"].rstrip()
    opens_lines = value[0] in "[{\"'" and end > line.end and stopped in range(line.end, end)
    if (opens_lines and value[-1] in "[{,") or _reads_alone(written):
        return None
    if end - start < _LONGEST_LINE * 10 and _reads_alone(text[line.start : end]):
        return None
    if lacking := colon_before_bracket(Span(line.source, line.start, line.start + len(written))):
        return Explanation(lacking, Span(line.source, start, end))
    value = re.sub(r"\s\s#\s.*", "", value)
    for pattern, code, message, hint in _CAUSES:
        if found := re.search(pattern, value):
            first, last = found.span(found.lastindex or 0)
            diagnostic = Diagnostic(code, message, Span(line.source, start + first, start + last), hint)
            return Explanation(diagnostic, Span(line.source, start, end))
    return None


def _value_end(text: str, line: Span, column: int) -> int:
    """A value takes in the lines after it that are indented further than its key, and a bracket that closes it."""
    more = re.compile(rf"(?:\n+(?: {{{column + 1}}}| *[\]}}]).*)*+").match(text, line.end)
    if text[line.start : line.start + column].strip() and ":" not in text[line.start + column : line.end]:
        more = re.compile(rf"(?:\n+ {{{column}}}.*)*+").match(text, line.end)
    return more.end() if more else line.end


def colon_before_bracket(line: Span) -> Diagnostic | None:
    """In `baltic {price: 70}`, YAML takes `baltic {price` for the key."""
    found = re.compile(r" *+\w++( *+)\{\w+").match(line.source.text, line.start, line.end)
    span = found and Span(line.source, found.start(1), found.start(1) + 1)
    return span and Diagnostic("yaml-colon", "YAML does not read this as a key", span, "put a colon after the key")


def missing_colon(written: str) -> tuple[str, int] | None:
    """What is wrong with a line that was meant as `key: value`, and where."""
    if found := re.match(r"\s*[\w.]+(?:\([^()]*\))? ?(：|:(?![ \t]|$)|=(?!=)|;|$)", written):
        sign = found[1]
        if sign == ":":
            return "put a plain space after the colon", found.start(1)
        return (f"write `: ` in place of `{sign}`" if sign else "put a colon after the key"), found.start(1)
    return None


def _bad_layout(text: str, suspects: list[Span], place: Span, error: Any) -> Diagnostic:
    source, line, before = place.source, *(_written(text, each) for each in suspects[-2:])
    if "flow" in (error.context or ""):
        opening = Span(source, error.context_mark.index, error.context_mark.index + 1)
        hint = f"look for a missing comma, bracket or quote, from the bracket on line {opening.line} to here"
        return Diagnostic("yaml-bracket", "YAML cannot go on reading these brackets", place, hint)
    if "quoted" in (error.context or ""):
        return Diagnostic(
            "yaml-quote", f"YAML cannot read this quoted text: {error.problem}", place, "check its quotes"
        )
    for suspect in suspects:
        if found := _bad_indentation(text, suspect):
            return found
        if lack := missing_colon(_written(text, suspect).rstrip()):
            at = suspect.start + lack[1]
            return Diagnostic("yaml-colon", "YAML does not read this as a key", Span(source, at, at + 1), lack[0])
    if "simple key" in (error.context or ""):
        hint = "each line is `key: value` or `- item`; a comment starts with `#`; a long value goes on further indented"
        span = Span(source, error.context_mark.index, suspects[0].end)
        hint = "put a space after the `-`" if span.text.startswith("-") else hint
        return Diagnostic("yaml", "this line is neither a key nor a list's item", span, hint)
    start = suspects[-2].start + _indent(line)
    if line.strip()[:1] not in "{[\"'@`%" and (_indent(line) != _indent(before) or "block" in (error.context or "")):
        hint = "line it up with the entries that it belongs with; a list's items all start with `- `, and keys never do"
        if "mapping values" in (error.problem or ""):
            hint = "line it up with the keys that it belongs with; if it goes on with a text, put the text in quotes"
        span = Span(source, start, suspects[-2].end)
        return Diagnostic("indentation", "this line does not fit under the lines above it", span, hint)
    message = f"this is not valid YAML: {error.problem} {error.context or ''}".rstrip()
    return Diagnostic("yaml", message, place, "each line is `key: value` or `- item`, and a comment starts with `#`")
