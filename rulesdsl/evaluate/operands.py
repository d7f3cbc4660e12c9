"""Operators whose operands are read in place.

In the interpreter a call costs more than any operator, and most operands are a constant, a local, or a field or
column of a local. Each pairing of those has a closure that reads both without a further call.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from rulesdsl.evaluate.runtime import Code

Operator = Callable[[Any, Any], Any]


class Operand(NamedTuple):
    """Where to read a value.

    A `constant` is `at`; a `local` is `f[slot]`, `state` is `s[at + f[slot]]` and `table` is `at[f[slot]]`.
    Any other is `code`, whose closure is `at`. The spare slot -1 of every frame holds 0.
    """

    kind: Literal["constant", "local", "state", "table", "code"]
    at: Any
    slot: int = -1


def closure(operand: Operand) -> Code:
    kind, a, i = operand
    match kind:
        case "constant":
            return lambda s, f: a
        case "local":
            return lambda s, f: f[i]
        case "state":
            return (lambda s, f: s[a]) if i < 0 else lambda s, f: s[a + f[i]]
        case "table":
            return lambda s, f: a[f[i]]
        case "code":
            code: Code = a
            return code


def fused(op: Operator, left: Operand, right: Operand) -> Code:
    (_, a, i), (_, b, j) = left, right
    match left.kind, right.kind:
        case "state", "constant":
            return lambda s, f: op(s[a + f[i]], b)
        case "state", "state":
            return lambda s, f: op(s[a + f[i]], s[b + f[j]])
        case "local", "constant":
            return lambda s, f: op(f[i], b)
        case "local", "local":
            return lambda s, f: op(f[i], f[j])
        case "local", "state":
            return lambda s, f: op(f[i], s[b + f[j]])
        case "state", "local":
            return lambda s, f: op(s[a + f[i]], f[j])
        case "local", "code":
            return lambda s, f: op(f[i], b(s, f))
        case "table", "constant":
            return lambda s, f: op(a[f[i]], b)
        case "table", "state":
            return lambda s, f: op(a[f[i]], s[b + f[j]])
        case "state", "table":
            return lambda s, f: op(s[a + f[i]], b[f[j]])
        case "constant", "state":
            return lambda s, f: op(a, s[b + f[j]])
        case "constant", _:
            y = closure(right)
            return lambda s, f: op(a, y(s, f))
        case "state", _:
            y = closure(right)
            return lambda s, f: op(s[a + f[i]], y(s, f))
        case "table", _:
            y = closure(right)
            return lambda s, f: op(a[f[i]], y(s, f))
    x = closure(left)
    match right.kind:
        case "constant":
            return lambda s, f: op(x(s, f), b)
        case "local":
            return lambda s, f: op(x(s, f), f[j])
        case "state":
            return lambda s, f: op(x(s, f), s[b + f[j]])
        case "table":
            return lambda s, f: op(x(s, f), b[f[j]])
        case "code":
            return lambda s, f: op(x(s, f), b(s, f))
