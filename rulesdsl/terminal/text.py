"""Styled text, measured in terminal cells."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from rulesdsl.diagnostics import printable, width
from rulesdsl.evaluate.wording import Piece
from rulesdsl.terminal.style import Paint, player_style

# Stretches of one line, each with its style.
Text = list[tuple[str, str]]

# A line may break after spaces, and after any wide character but for those that closing punctuation follows.
# It is left uncompiled, since a game between bots never needs it.
_WORD = r"(?:[\u2e80-\uffef]|[^ \u2e80-\uffef]+)[、。，）」？！ー]* *| +"


def styled(words: str, style: str = "") -> Text:
    return [(printable(words).replace("\n", " ").replace("\t", " "), style)]


def coloured(pieces: Iterable[Piece]) -> Text:
    """A sentence with each player's name in their colour."""
    return [each for text, who in pieces for each in styled(text, "" if who is None else player_style(who))]


def size(text: Text) -> int:
    return sum(width(words) for words, _ in text)


def bare(text: Text) -> str:
    return "".join(words for words, _ in text)


def painted(text: Text, paint: Paint) -> str:
    return "".join(paint(words, style) for words, style in text if words)


def cut(words: str, room: int) -> str:
    used = 0
    for position, char in enumerate(words):
        used += width(char)
        if used > room:
            return words[:position]
    return words


def crop(text: Text, room: int) -> Text:
    kept = []
    for words, style in text:
        part = cut(words, room)
        kept.append((part, style))
        room -= width(part)
        if part != words:
            break
    return kept


def fit(text: Text, room: int, style: str = "") -> Text:
    """Cropped or padded to exactly `room` cells."""
    text = crop(text, room)
    return [*text, (" " * (room - size(text)), style)]


def joined(texts: Iterable[Text], gap: str) -> Text:
    return [each for text in texts for each in [(gap, ""), *text]][1:]


def wrap(text: Text, room: int, indent: int = 0) -> list[Text]:
    """Lines of at most `room` cells; those after the first are indented."""
    indent = min(indent, room // 2)
    chars = [(char, style) for words, style in text for char in words]
    lines: list[Text] = [[]]
    used = 0
    for word in re.finditer(_WORD, bare(text)):
        if used + width(word[0].rstrip()) > room and used > indent:
            lines.append([(" " * indent, "")])
            used = indent
        for char, style in chars[word.start() : word.end()]:
            if used + width(char) > room:
                if char == " ":
                    break
                lines.append([(" " * indent, "")])
                used = indent
            lines[-1].append((char, style))
            used += width(char)
    return [
        [("".join(char for char, _ in run), style) for style, run in groupby(line, itemgetter(1))] for line in lines
    ]


def flow(items: Sequence[Text], room: int, gap: str = "   ") -> list[Text]:
    """Items side by side, each whole on one line if it can be."""
    lines: list[Text] = []
    for item in items:
        if lines and size(lines[-1]) + len(gap) + size(item) <= room:
            lines[-1] += [(gap, ""), *item]
        else:
            lines += wrap(item, room, 2)
    return lines


def beside(left: Sequence[Text], room: int, right: Sequence[Text]) -> list[Text]:
    rows = max(len(left), len(right))
    return [fit(a, room) + b for a, b in zip(padded(left, rows), padded(right, rows), strict=True)]


def padded(lines: Sequence[Text], rows: int) -> list[Text]:
    """Exactly `rows` lines."""
    return [*lines[: max(rows, 0)], *([] for _ in range(rows - len(lines)))]
