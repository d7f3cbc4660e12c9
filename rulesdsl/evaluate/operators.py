"""The closures of the unary and binary operators."""

import operator
from collections.abc import Callable
from typing import Any, assert_never

from rulesdsl.evaluate.operands import Operand, Operator, closure, fused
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

_IDENTITIES = {("add", 0), ("sub", 0), ("mul", 1), ("/", 1)}
_PLAIN: dict[str, Operator] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "min": min,
    "max": max,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "|": operator.or_,
    "&": operator.and_,
}


def overflow(node: ir.Expr | ir.Stmt, sum_: str) -> Fault:
    return Fault("overflow", node.span, f"{sum_} does not fit in a 64-bit number")


def unary(node: ir.Unary, operand: Code) -> Code:
    match node.op:
        case "not":
            return lambda s, f: not operand(s, f)
        case "count":
            return lambda s, f: operand(s, f).bit_count()
        case "length":
            return lambda s, f: len(operand(s, f))
        case "bit":
            return lambda s, f: 1 << operand(s, f) + 1 >> 1
        case "lowest":
            return lambda s, f: ((bits := operand(s, f)) & -bits).bit_length() - 1
        case "abs":
            return _absolute(node, operand)
        case _:
            assert_never(node.op)


def _absolute(node: ir.Unary, operand: Code) -> Code:
    def absolute(s: State, f: Frame) -> Any:
        value = operand(s, f)
        if value == LEAST:
            raise overflow(node, f"abs({value})")
        return abs(value)

    return absolute


def binary(node: ir.Binary, left: Operand, right: Operand) -> Code:
    a, b = closure(left), closure(right)
    match node.op:
        case "&" if left.kind == right.kind == "state":
            (_, first, i), (_, second, j) = left, right
            return lambda s, f: s[first + f[i]] & s[second + f[j]]
        case "min" if right.kind == "constant":
            most = right.at
            return lambda s, f: number if (number := a(s, f)) < most else most
        case "max" if right.kind == "constant":
            least = right.at
            return lambda s, f: number if (number := a(s, f)) > least else least
        case _ if right.kind == "constant" and (node.op, right.at) in _IDENTITIES:
            return a
        case "add" | "sub" | "mul" | "min" | "max" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "|" | "&":
            return fused(_PLAIN[node.op], left, right)
        case "and" if left.kind == "table":
            _, table, row = left
            return lambda s, f: table[f[row]] and b(s, f)
        case "and":
            return lambda s, f: a(s, f) and b(s, f)
        case "or":
            return lambda s, f: a(s, f) or b(s, f)
        case "narrow" if left.kind == "local":
            local = left.slot
            return lambda s, f: f[local] and f[local] & b(s, f)
        case "narrow":
            return lambda s, f: (rows := a(s, f)) and rows & b(s, f)
        case "without" if right.kind == "state" and left.kind == "table":
            (_, table, row), (_, start, slot) = left, right
            return lambda s, f: table[f[row]] & ~s[start + f[slot]]
        case "without" if right.kind == "state":
            _, start, slot = right
            return lambda s, f: a(s, f) & ~s[start + f[slot]]
        case "without":
            return lambda s, f: a(s, f) & ~b(s, f)
        case "in":
            return lambda s, f: (1 << a(s, f) + 1 >> 1) & b(s, f) != 0
        case "item":
            return _item(node, a, b)
        case "/" | "%" if right.kind == "constant" and right.at > 0:
            return fused(_ARITHMETIC[node.op], left, right)
        case "+" | "-" | "*" | "/" | "%":
            return _checked(node, a, b)
        case _:
            assert_never(node.op)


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
