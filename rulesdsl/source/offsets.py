"""Finds where each character of a quoted or folded scalar stands in the file."""

from array import array
from collections.abc import Sequence

from rulesdsl.diagnostics import Span

_ESCAPE_LENGTHS = {"x": 4, "u": 6, "U": 10}


def align(value: str, span: Span, style: str) -> Sequence[int]:
    text, place, end = span.source.text, span.start, span.end
    if style in ("|", ">"):
        place = text.find("\n", place, end) + 1 or end
    elif style:
        place += 1
    if text.startswith(value, place) and "\\" not in value and not (style == "'" and "'" in value):
        return range(place, place + len(value))
    offsets = array("l")
    for char in value:
        while place < end:
            if style == '"' and text.startswith("\\\n", place):
                place += 2
            elif text[place].isspace() and not char.isspace():
                place += 1
            else:
                break
        offsets.append(min(place, end - 1))
        if style == '"' and text.startswith("\\", place):
            surrogate_pair = ord(char) > 0xFFFF and text[place + 1] == "u"
            place += 12 if surrogate_pair else _ESCAPE_LENGTHS.get(text[place + 1 : place + 2], 2)
        elif style == "'" and char == "'":
            place += 2
        elif place < end and (text[place].isspace() or not char.isspace()):
            place += 1
    return offsets
