"""Builds the tree from PyYAML's parser events, so that PyYAML's own typing never sees a scalar."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from rulesdsl import limits
from rulesdsl.diagnostics import (
    NOWHERE,
    UNPRINTABLE,
    Diagnostic,
    Note,
    Report,
    RulesetError,
    Source,
    Span,
    mistake,
    shorten,
)
from rulesdsl.source import traps, yaml_errors, yaml_loader
from rulesdsl.source.decode import composed
from rulesdsl.source.file_kinds import refuse_other_kinds
from rulesdsl.source.files import Files
from rulesdsl.source.offsets import align
from rulesdsl.source.tree import Entry, Map, Node, Scalar, Seq, half_width

# Each value that YAML refuses costs another reading of the file, so only so many are passed over.
_READINGS = 50
_CHARACTERS_READ = 2 * limits.FILE_BYTES
NEW_RULESET = "start with `extends: official`"
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F][0-9a-fA-F]{2}")


def read_tree(source: Source, report: Report, if_empty: str = NEW_RULESET) -> Node:
    """The one document of a file. Mistakes that leave the rest readable go to `report`; the others are raised.

    `if_empty` is the advice for a file with nothing in it.
    """
    _check_characters(source)
    is_json = _is_json(source.text)
    refuse_other_kinds(source, is_json)
    text, left_out = _for_yaml(source.text, is_json), dict[int, Span]()
    for _ in range(min(_READINGS, _CHARACTERS_READ // (len(text) + 1) + 1)):
        try:
            node = _Reader(source, report, left_out, is_json).document(text)
            if node is None:
                raise mistake("empty-file", "this file is empty", Span(source, 0, 0), if_empty)
            return node
        except yaml.MarkedYAMLError as error:
            diagnostic, value = yaml_errors.explain(source, text, error)
        except (yaml.YAMLError, ValueError) as error:
            raise mistake("yaml", f"this is not valid YAML: {error}".splitlines()[0], Span(source, 0, 0)) from None
        report.add(diagnostic)
        if value is None or value.start in left_out:
            break
        left_out[value.start] = value
        text = text[: value.start] + "x".ljust(value.end - value.start) + text[value.end :]
    raise RulesetError()


def skim(path: Path, files: Files) -> Map:
    """A file's sections as they are written, with no word of its mistakes. One that cannot be read has none."""
    try:
        tree = read_tree(files.read(path, ""), Report())
    except RulesetError:
        tree = None
    return tree if isinstance(tree, Map) else Map({}, NOWHERE)


def names_under(path: Path, key: str, files: Files) -> list[str]:
    """The names that a file has under one of its keys, in a mapping, in a list or alone."""
    entry = skim(path, files).entries.get(key)
    if entry is None or isinstance(entry.value, Map):
        return list(entry.body.entries) if entry else []
    nodes = [entry.value] if isinstance(entry.value, Scalar) else entry.value.items
    return [node.text for node in nodes if isinstance(node, Scalar)]


def _check_characters(source: Source) -> None:
    found = UNPRINTABLE.finditer(source.text)
    by_line = {(span := Span(source, *each.span())).line: span for each in reversed(list(islice(found, 10)))}
    if by_line:
        raise RulesetError(*(_control_character(source.text[span.start], span) for span in by_line.values()))


def _control_character(char: str, span: Span) -> Diagnostic:
    return Diagnostic("control-character", f"the control character U+{ord(char):04X} is not allowed", span, "delete it")


def _is_json(text: str) -> bool:
    # JSON's own parser recurses in C, so a file that starts by nesting deeply is left for the limit to refuse.
    if not text.lstrip().startswith("{"):
        return False
    try:
        depth = 0
        for found in re.finditer(r'"(?:[^"\\]|\\.)*+"?|[\[{]|[\]}]', text):
            depth += (found[0] in "[{") - (found[0] in "]}")
            if depth > limits.YAML_DEPTH:
                return False
        json.loads(text, parse_int=len, parse_float=len)
    except ValueError:
        return False
    return True


def _for_yaml(text: str, is_json: bool) -> str:
    """The text with what YAML needlessly refuses replaced, character for character."""
    if is_json:
        return _SURROGATE.sub(r"\\u0020", text.replace("\t", " "))
    if "\t" in text:
        return re.sub(r"(?m)^[ \t]++(?=#|$)", lambda found: " " * len(found[0]), text)
    return text


class _Reader:
    """One reading of a file. A value that is left out stands in the text as one `x`."""

    def __init__(self, source: Source, report: Report, left_out: dict[int, Span], is_json: bool) -> None:
        self.source = source
        self.left_out = left_out
        self.is_json = is_json
        self.values = 0
        # A reading that YAML gives up on may have taken one line for another, so its findings wait.
        self.kept, self.report = report, Report()
        self.events: Iterator[Any] = iter(())

    def span(self, first: Any, last: Any = None) -> Span:
        return Span(self.source, first.start_mark.index, (last or first).end_mark.index)

    def document(self, text: str) -> Node | None:
        self.events = yaml_loader.events(text)
        try:
            node = self.only_document()
        except RulesetError as error:
            raise RulesetError(*self.report.diagnostics, *error.diagnostics) from None
        self.kept.add(*self.report.diagnostics)
        self.kept.lost |= self.report.lost
        return node

    def only_document(self) -> Node | None:
        found = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                first = next(self.events)
                if first.start_mark.index == first.end_mark.index and isinstance(first, yaml.ScalarEvent):
                    continue
                if found is not None:
                    hint = "remove the `---`, or move what follows to a file of its own"
                    raise mistake("several-documents", "a second YAML document starts here", self.span(event), hint)
                found = self.node(first, 1)
        return found

    def node(self, event: Any, depth: int) -> Node:
        self.values += 1
        if self.values > limits.YAML_VALUES:
            message = f"this file holds more than the limit of {limits.YAML_VALUES:,} keys and values"
            raise mistake("limit", message, self.span(event))
        marked = event.anchor is not None or event.tag is not None
        if marked:
            self.refuse_mark(event)
        if isinstance(event, yaml.ScalarEvent | yaml.AliasEvent):
            return traps.lose(Scalar("", self.span(event)), self.report) if marked else self.scalar(event)
        if depth > limits.YAML_DEPTH:
            raise RulesetError(yaml_errors.too_deep(self.span(event)))
        nodes = []
        while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
            nodes.append(self.node(inner, depth + 1))
        span = self.span(event, inner)
        if type(event) is yaml.SequenceStartEvent:
            return Seq(tuple(traps.rejoin_items(nodes, self.report) if event.flow_style else nodes), span)
        pairs = list(zip(nodes[::2], nodes[1::2], strict=True))
        return self.mapping(traps.rejoin_pairs(pairs, self.report) if event.flow_style else pairs, span)

    def refuse_mark(self, event: Any) -> None:
        start = event.start_mark.index
        span = Span(self.source, start, start + len(self.source.text[start : start + 40].split()[0]))
        if event.anchor is not None:
            what = "an alias" if isinstance(event, yaml.AliasEvent) else "an anchor"
            hint = f"{yaml_errors.USE_EXTENDS}; put a text in quotes"
            self.report.error("yaml-alias", f"YAML reads `{span.text}` as {what}, which is not allowed", span, hint)
        else:
            hint = f"for a negation write `not`; for a text, {yaml_errors.IN_QUOTES}"
            hint = "leave it out: the place gives the type" if span.text.startswith("!!") else hint
            self.report.error("yaml-tag", "YAML reads `!` as a tag, and tags are not allowed", span, hint)

    def scalar(self, event: Any) -> Scalar:
        value, span, style = event.value, self.span(event), event.style or ""
        if span.start in self.left_out:
            return traps.lose(Scalar("", self.left_out[span.start]), self.report)
        if not style and span.end - span.start == len(value):
            return Scalar(value, span)
        if style == '"' and "\\" in (written := self.source.text[span.start : span.end]):
            value = json.loads(written) if self.is_json else value
            if control := UNPRINTABLE.search(value):
                self.report.add(_control_character(control[0], span))
                return Scalar("", span, broken=True)
            if (normal := composed(value, span)) != value:
                return Scalar(normal, span, True, align(value, span, style)[: len(normal)])
        return Scalar(value, span, bool(style), align(value, span, style))

    def mapping(self, pairs: list[tuple[Node, Node]], span: Span) -> Map:
        entries: dict[str, Entry] = {}
        broken = False
        for key, value in pairs:
            name = self.name(key, value)
            if name is not None and isinstance(key, Scalar) and name not in entries:
                entries[name] = Entry(key, value)
                continue
            if name is not None and isinstance(key, Scalar):
                repeated(name, key, entries[name], self.report)
            broken = broken or name is None
            traps.lose(value, self.report)
        return Map(entries, span, broken=broken)

    def name(self, key: Node, value: Node) -> str | None:
        if isinstance(key, Map):
            message = "YAML reads a text that starts with `{` as a mapping"
            self.report.error("yaml-brace", message, key.span, yaml_errors.IN_QUOTES)
        elif isinstance(key, Seq):
            self.report.error("wrong-shape", "a key must be a name, not a list", key.span, "give each its own line")
        elif key.text.startswith(tuple(yaml_errors.ODD_SPACES)) and not key.quoted and self.starts_line(key.span):
            raise RulesetError(yaml_errors.odd_indentation(key.within(0, 1)))
        elif "{" in key.text and "}" not in key.text and (lacking := yaml_errors.colon_before_bracket(key.span)):
            self.report.add(lacking)
            traps.lose(key, self.report)
        elif key.text == "<<":
            if not (isinstance(value, Scalar) and value.broken):
                self.report.error("yaml-alias", "YAML merge keys are not allowed", key.span, yaml_errors.USE_EXTENDS)
        elif not key.broken:
            return half_width(key.text).strip()
        return None

    def starts_line(self, span: Span) -> bool:
        return self.source.text[max(0, span.start - 200) : span.start].rstrip(" ")[-1:] in ("", "\n")


def repeated(name: str, key: Scalar, first: Entry, report: Report) -> None:
    notes = [Note("it first stands here", first.key.span)]
    report.error("duplicate", f"`{shorten(name)}` is repeated", key.span, "rename one, or join the two", notes)
