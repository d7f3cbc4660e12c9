"""The AST. `start` and `end` count characters of the parsed text; the checker turns them into spans."""

from __future__ import annotations

from typing import Literal

from rulesdsl.program.types import frozen

KEYWORDS = frozenset(
    {"and", "or", "not", "in", "if", "then", "else", "for", "while", "by", "let", "transfer", "from", "to", "ask"}
    | {"draw", "shuffle", "eliminate", "win", "subset", "of", "as", "true", "false", "none", "base"}
)


@frozen
class Number:
    """`12`"""

    value: int
    start: int
    end: int


@frozen
class String:
    """`"the bank"`"""

    value: str
    start: int
    end: int


@frozen
class Name:
    """`baltic`, and also `true`, `false`, `none` and `base`."""

    id: str
    start: int
    end: int


@frozen
class FieldAccess:
    """`square.owner`"""

    base: Expr
    name: Name
    start: int
    end: int


@frozen
class Item:
    """`dice[0]`"""

    base: Expr
    index: Expr
    start: int
    end: int


@frozen
class Unary:
    """`not a`, `-a`"""

    op: str
    operand: Expr
    start: int
    end: int


@frozen
class Binary:
    """`a + b`, and also `a .. b` and `a not in b`."""

    op: str
    left: Expr
    right: Expr
    start: int
    end: int


@frozen
class Conditional:
    """`if c then a else b`"""

    test: Expr
    then: Expr
    otherwise: Expr
    start: int
    end: int


@frozen
class Call:
    """`f(a, name = b)`. `names` has an entry for each argument, None where it goes by position."""

    function: Name
    args: tuple[Expr, ...]
    names: tuple[Name | None, ...]
    start: int
    end: int


@frozen
class Suffix:
    """`for variable in value`, `if value` or `while value`."""

    word: str
    variable: Name | None
    value: Expr
    start: int
    end: int


@frozen
class Phrase:
    """A head with its suffixes and `by` keys. Inside brackets it is a comprehension."""

    head: Expr | Statement
    suffixes: tuple[Suffix, ...]
    keys: tuple[Expr, ...]
    start: int
    end: int


Expr = Number | String | Name | FieldAccess | Item | Unary | Binary | Conditional | Call | Phrase


Verb = Literal["let", "=", "+=", "-=", "transfer", "ask", "draw", "shuffle", "eliminate", "win", "subset"]


def name_of(node: Name | Call) -> Name:
    """What a call calls. One without arguments is written as a bare name."""
    return node.function if isinstance(node, Call) else node


@frozen
class Statement:
    """A form that is no value. `parts` are its operands in written order."""

    verb: Verb
    parts: tuple[Expr, ...]
    start: int
    end: int


@frozen
class WrittenSignature:
    """`scores(player, int amount)`: each parameter is a type and a name. `params` is None for a bare name."""

    name: Name
    params: tuple[tuple[Name, Name], ...] | None


Hole = tuple[tuple[Expr, Name | None], ...]
