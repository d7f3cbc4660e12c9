"""Builds the tree from PyYAML's parser events, so that PyYAML's own typing never sees a scalar."""

import unicodedata
from collections.abc import Iterator
from typing import Any

import yaml

from rulesdsl import limits
from rulesdsl.diagnostics import UNPRINTABLE, Note, Report, RulesetError, Source, Span, mistake
from rulesdsl.source.offsets import align
from rulesdsl.source.tree import Entry, Map, Node, Scalar, Seq, half_width

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_USE_EXTENDS = "to share entries, put them in a file of their own and name it under `extends`"


def read_tree(source: Source, report: Report) -> Node:
    """The one document of a file. Mistakes that leave the rest readable go to `report`; the others are raised."""
    if control := UNPRINTABLE.search(source.text):
        raise _control_character(control[0], Span(source, *control.span()))
    try:
        return _Reader(source, report).document()
    except yaml.MarkedYAMLError as error:
        place = min(error.problem_mark.index if error.problem_mark else 0, len(source.text.rstrip()))
        message = f"this is not valid YAML: {error.problem} {error.context or ''}".rstrip()
        raise mistake("yaml", message, Span(source, place, place + 1)) from None
    except (yaml.YAMLError, ValueError) as error:
        raise mistake("yaml", f"this is not valid YAML: {error}".splitlines()[0], Span(source, 0, 0)) from None


def _control_character(char: str, span: Span) -> RulesetError:
    return mistake("control-character", f"the control character U+{ord(char):04X} is not allowed", span, "delete it")


class _Reader:
    def __init__(self, source: Source, report: Report) -> None:
        self.source = source
        self.report = report
        self.events: Iterator[Any] = yaml.parse(source.text, Loader=_LOADER)

    def span(self, first: Any, last: Any = None) -> Span:
        return Span(self.source, first.start_mark.index, (last or first).end_mark.index)

    def document(self) -> Node:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), 1, False)
                if not (isinstance(node, Scalar) and node.empty):
                    documents.append(node)
                if len(documents) > 1:
                    hint = "remove the `---`, or move what follows to a file of its own"
                    raise mistake("several-documents", "a second YAML document starts here", self.span(event), hint)
        if not documents:
            raise mistake("empty-file", "this file is empty", Span(self.source, 0, 0), "start with `extends: official`")
        return documents[0]

    def node(self, event: Any, depth: int, in_flow: bool) -> Node:
        if event.anchor is not None:
            raise mistake("yaml-alias", "YAML anchors and aliases are not read", self.span(event), _USE_EXTENDS)
        if event.tag is not None:
            hint = "for a negation write `not`; put a text that starts with `!` in quotes"
            self.report.error("yaml-tag", "YAML reads `!` as a tag, and tags are not allowed", self.span(event), hint)
        if type(event) is yaml.ScalarEvent:
            return self.scalar(event, in_flow)
        if depth > limits.YAML_DEPTH:
            raise mistake("limit", f"this nests deeper than the limit of {limits.YAML_DEPTH}", self.span(event))
        nodes = []
        while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
            nodes.append(self.node(inner, depth + 1, bool(event.flow_style)))
        if type(event) is yaml.SequenceStartEvent:
            return Seq(tuple(nodes), self.span(event, inner))
        return Map(self.entries(nodes), self.span(event, inner))

    def scalar(self, event: Any, in_flow: bool) -> Scalar:
        value, span, style = event.value, self.span(event), event.style or ""
        if style == '"':
            value = unicodedata.normalize("NFC", value)
            if control := UNPRINTABLE.search(value):
                self.report.add(*_control_character(control[0], span).diagnostics)
        if in_flow and not style and value.count("(") > value.count(")"):
            message = "inside `[...]` or `{...}`, YAML splits this at the comma"
            self.report.error("yaml-comma", message, span, "put the whole value in quotes, or on a line of its own")
        if not style and span.end - span.start == len(value):
            return Scalar(value, span)
        return Scalar(value, span, bool(style), align(value, span, style))

    def entries(self, nodes: list[Node]) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for key, value in zip(nodes[::2], nodes[1::2], strict=True):
            if not isinstance(key, Scalar):
                self.report.error("wrong-shape", "a key must be a plain name", key.span, "put a text in quotes")
                continue
            name = half_width(key.text).strip()
            if name == "<<":
                self.report.error("yaml-alias", "YAML merge keys are not read", key.span, _USE_EXTENDS)
            elif name in entries:
                repeated(name, key, entries[name], self.report)
            else:
                entries[name] = Entry(key, value)
        return entries


def repeated(name: str, key: Scalar, first: Entry, report: Report) -> None:
    notes = [Note("it first stands here", first.key.span)]
    report.error("duplicate", f"`{name}` is repeated", key.span, "rename one, or join the two", notes)
