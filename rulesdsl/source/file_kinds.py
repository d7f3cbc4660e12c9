"""Tells a ruleset from the other files that lie about in its folder: saved games, results and spreadsheets."""

import json
import re

from rulesdsl.diagnostics import Source, Span, mistake, nearest
from rulesdsl.source.schema import RULESET
from rulesdsl.source.tree import half_width

_KEY = re.compile(r"""^([ \t{]*+)["']?(\w++)["']?[ \t]*+:""", re.MULTILINE)
_KEYS_COMPARED = 50
# With fewer keys than this, a JSON file may well be a ruleset with the wrong ones.
_KEYS_OF_RESULTS = 4
_TWO_ROWS = re.compile(r"\s*+(?![#%{\[-]|//|/\*)[^\n:]*?([,;\t])[^\n:]*+\n\s*+[^\n]*?\1")
_SAMPLE = 4_000


def reads_as_ruleset(text: str) -> bool:
    """Whether a text is meant as a ruleset, mistakes and all: most of its outermost keys are sections, or nearly."""
    keys = _json_keys(text)
    if keys is None:
        found = _KEY.findall(half_width(text))
        outermost = min((len(indent) for indent, _ in found), default=0)
        keys = [key for indent, key in found if len(indent) == outermost]
    return _are_sections(keys)


def _are_sections(keys: list[str]) -> bool:
    keys = keys[:_KEYS_COMPARED]
    return 2 * sum(nearest(key, RULESET.keys) is not None for key in keys) > len(keys)


def _json_keys(text: str) -> list[str] | None:
    try:
        data = json.JSONDecoder(parse_int=len, parse_float=len).raw_decode(text.lstrip())[0]
    except (ValueError, RecursionError):
        return None
    return list(data) if isinstance(data, dict) else [] if isinstance(data, list) else None


def refuse_other_kinds(source: Source, is_json: bool) -> None:
    """Say what a file is, where mistakes in its YAML or its keys would only mislead."""
    text = source.text
    first_line = Span(source, 0, len(text[:_SAMPLE].partition("\n")[0]))
    keys = (_json_keys(text) if is_json else None) or []
    if {"kind", "ruleset", "inputs"} <= set(keys):
        hint = "to go on with it, use `monorules resume`"
        raise mistake("wrong-shape", "this is a saved game, not a ruleset", first_line, hint)
    if len(keys) >= _KEYS_OF_RESULTS and not _are_sections(keys):
        message = "this JSON is not a ruleset; it may hold the results of a command"
        raise mistake("wrong-shape", message, first_line, "name the `.yaml` file with the rules")
    is_table = source.name.lower().endswith((".csv", ".tsv")) or _TWO_ROWS.match(text[:_SAMPLE])
    if is_table and text.strip() and not reads_as_ruleset(text):
        hint = "a ruleset is YAML: `monorules new NAME` starts one, and squares go under its `board`"
        raise mistake("wrong-shape", "this is a spreadsheet's table, not a ruleset", first_line, hint)
