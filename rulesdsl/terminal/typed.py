"""Makes sense of what people type: any letter case, either width, an id, a name or a unique beginning."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from rulesdsl.table.seating import fold

_T = TypeVar("_T")
_NUMBER = re.compile(r"(-?)[^\w\s-]?(-?\d{1,3}(?:,\d{3}){1,5}|-?\d{1,18})(?:[^\w\s]|ドル|円|ポンド|番|軒|個|回)?")
# A comma parts words, but not the thousands of a number.
_GAP = re.compile(r"(?:[\s、;]|,(?!\d{3}(?!\d))|(?<!\d),)+")
# Japanese puts no space between a word and its number.
_JOINT = re.compile(r"(?<=[\u3041-\u9fff])(?=\$?\d+(?:軒|個|回|ドル)?(?:ずつ)?$)|(?<=[\d軒個回])(?=ずつ$)")
_MOST_WORDS = 200


class Unclear(Exception):
    """What was typed is no answer to the question, though it may be a command. The message says what is wrong."""


class Refused(Exception):
    """What was typed is an answer, but one that cannot be taken."""


def split(line: str) -> list[str]:
    words = _GAP.split(unicodedata.normalize("NFKC", line))
    return [part for word in words if word for part in _JOINT.split(word)][:_MOST_WORDS]


def number(word: str) -> int | None:
    """A whole number, with or without a currency sign and commas."""
    found = _NUMBER.fullmatch(word)
    return int(found[2].replace(",", "")) * (-1 if found[1] else 1) if found else None


def menu_number(word: str, length: int) -> int | None:
    """The position in a menu that the word picks."""
    return int(word) - 1 if word.isdecimal() and len(word) < 6 and 1 <= int(word) <= length else None


def among(word: str, options: Iterable[str]) -> bool:
    return fold(word) in map(fold, options)


class Match(NamedTuple, Generic[_T]):
    """What the first `used` words may mean: one thing, several or nothing."""

    found: list[_T]
    used: int = 0
    exact: bool = False


def match(words: Sequence[str], names: Mapping[_T, Iterable[str]], inside: bool = False) -> Match[_T]:
    """The longest run of first words that is a name or begins one. With `inside`, failing that, any part of one."""
    folded = {key: [fold(name) for name in each] for key, each in names.items()}
    runs = [(used, fold("".join(words[:used]))) for used in range(min(len(words), 16), 0, -1)]
    for used, run in runs:
        if found := [key for key, each in folded.items() if run in each]:
            return Match(found, used, True)
        # A number is never the beginning of a longer one.
        if not run.isdecimal() and (found := [k for k, each in folded.items() if any(n.startswith(run) for n in each)]):
            return Match(found, used)
    for used, run in runs if inside else ():
        if len(run) > run.isascii() * 2 and (found := [k for k, each in folded.items() if any(run in n for n in each)]):
            return Match(found, used)
    return Match([])
