"""The kinds of thing that a place in a ruleset can hold. `schema.py` builds the format from them."""

from __future__ import annotations

from typing import Literal

from rulesdsl.program.types import frozen


@frozen
class Leaf:
    """One scalar: `code` in the expression language, a `template`, plain `prose`, a `word` or a `flag`."""

    kind: Literal["code", "template", "prose", "word", "flag"]
    about: str = ""
    choices: tuple[str, ...] = ()


@frozen
class Many:
    """A list, or one item standing alone. A layer replaces it whole."""

    item: Shape
    about: str = ""


@frozen
class Record:
    """Fixed keys, and any others as `others`. A lone scalar stands for the key `short`."""

    noun: str
    keys: dict[str, Shape]
    about: str = ""
    short: str = ""
    others: Shape | None = None


@frozen
class Names:
    """Entries that the author names, merged by name. A lone scalar stands for one entry named `short`.

    Keys are `id`s that expressions can name, `rows` (ids, which a bare list may give), `signature`s or any `label`.
    Under a row, `or_cell` leaves the key free as a column's name: it has this shape only where it holds a mapping.
    """

    item: Shape
    keys: Literal["id", "rows", "signature", "label"]
    about: str = ""
    short: str = ""
    newest_first: bool = False
    or_cell: bool = False


@frozen
class Free:
    """Anything. A layer replaces it whole, and whoever reads it checks it."""

    about: str = ""


Shape = Leaf | Many | Record | Names | Free


def shape_under(shape: Shape | None, key: str, is_mapping: bool = True) -> Shape | None:
    """The shape of what stands under a key, or None if no such key is allowed."""
    if isinstance(shape, Names):
        return shape.item
    if not isinstance(shape, Record):
        return None
    inner = shape.keys.get(key, shape.others)
    is_cell = shape.others and isinstance(inner, Names) and inner.or_cell and not is_mapping
    return shape.others if is_cell else inner
