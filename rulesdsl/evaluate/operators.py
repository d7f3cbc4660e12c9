"""The closures of the unary and binary operators."""

import operator
from collections.abc import Callable
from typing import Any

from rulesdsl.evaluate.runtime import Code, Fault, Frame, State
from rulesdsl.limits import LEAST, MOST
from rulesdsl.program import ir

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}

# A call costs more than the operator, so each has a closure of its own, and another for a constant on its right.
_PLAIN: dict[str, Callable[[Code, Code], Code]] = {
    "add": lambda a, b: lambda s, f: a(s, f) + b(s, f),
    "sub": lambda a, b: lambda s, f: a(s, f) - b(s, f),
    "mul": lambda a, b: lambda s, f: a(s, f) * b(s, f),
    "min": lambda a, b: lambda s, f: min(a(s, f), b(s, f)),
    "max": lambda a, b: lambda s, f: max(a(s, f), b(s, f)),
    "==": lambda a, b: lambda s, f: a(s, f) == b(s, f),
    "!=": lambda a, b: lambda s, f: a(s, f) != b(s, f),
    "<": lambda a, b: lambda s, f: a(s, f) < b(s, f),
    "<=": lambda a, b: lambda s, f: a(s, f) <= b(s, f),
    ">": lambda a, b: lambda s, f: a(s, f) > b(s, f),
    ">=": lambda a, b: lambda s, f: a(s, f) >= b(s, f),
    "and": lambda a, b: lambda s, f: a(s, f) and b(s, f),
    "or": lambda a, b: lambda s, f: a(s, f) or b(s, f),
    "|": lambda a, b: lambda s, f: a(s, f) | b(s, f),
    "&": lambda a, b: lambda s, f: a(s, f) & b(s, f),
    "without": lambda a, b: lambda s, f: a(s, f) & ~b(s, f),
    "in": lambda a, b: lambda s, f: (1 << a(s, f) + 1 >> 1) & b(s, f) != 0,
}
_WITH_CONSTANT: dict[str, Callable[[Code, Any], Code]] = {
    "add": lambda a, k: lambda s, f: a(s, f) + k,
    "sub": lambda a, k: lambda s, f: a(s, f) - k,
    "mul": lambda a, k: lambda s, f: a(s, f) * k,
    "==": lambda a, k: lambda s, f: a(s, f) == k,
    "!=": lambda a, k: lambda s, f: a(s, f) != k,
    "<": lambda a, k: lambda s, f: a(s, f) < k,
    "<=": lambda a, k: lambda s, f: a(s, f) <= k,
    ">": lambda a, k: lambda s, f: a(s, f) > k,
    ">=": lambda a, k: lambda s, f: a(s, f) >= k,
    "&": lambda a, k: lambda s, f: a(s, f) & k,
}
_UNARY: dict[str, Callable[[Code], Code]] = {
    "not": lambda a: lambda s, f: not a(s, f),
    "count": lambda a: lambda s, f: a(s, f).bit_count(),
    "length": lambda a: lambda s, f: len(a(s, f)),
    "bit": lambda a: lambda s, f: 1 << a(s, f) + 1 >> 1,
    "lowest": lambda a: lambda s, f: ((bits := a(s, f)) & -bits).bit_length() - 1,
}


def overflow(node: ir.Expr | ir.Stmt, sum_: str) -> Fault:
    return Fault("overflow", node.span, f"{sum_} does not fit in a 64-bit number")


def unary(node: ir.Unary, operand: Code) -> Code:
    if node.op != "abs":
        return _UNARY[node.op](operand)

    def absolute(s: State, f: Frame) -> Any:
        value = operand(s, f)
        if value == LEAST:
            raise overflow(node, f"abs({value})")
        return abs(value)

    return absolute


def binary(node: ir.Binary, left: Code, right: Code) -> Code:
    op = node.op
    if isinstance(node.right, ir.Const) and op in _WITH_CONSTANT:
        return _WITH_CONSTANT[op](left, node.right.value)
    if op in _PLAIN:
        return _PLAIN[op](left, right)
    return _item(node, left, right) if op == "item" else _checked(node, left, right)


def _checked(node: ir.Binary, left: Code, right: Code) -> Code:
    apply = _ARITHMETIC[node.op]

    def checked(s: State, f: Frame) -> int:
        a, b = left(s, f), right(s, f)
        try:
            result = apply(a, b)
        except ZeroDivisionError:
            message = f"{a} {node.op} 0 divides by zero: `{node.right.span.text}` is 0"
            raise Fault("division-by-zero", node.span, message, hint="divide by `max(1, ...)`, or test first") from None
        if LEAST <= result <= MOST:
            return result
        raise overflow(node, f"{a} {node.op} {b}")

    return checked


def _item(node: ir.Binary, left: Code, right: Code) -> Code:
    def item(s: State, f: Frame) -> Any:
        numbers, position = left(s, f), right(s, f)
        if 0 <= position < len(numbers):
            return numbers[position]
        has = f"its positions run from 0 to {len(numbers) - 1}" if numbers else "it is empty"
        raise Fault("index-out-of-range", node.span, f"`{node.left.span.text}` has no position {position}: {has}")

    return item
