"""Works out constants at load, with the same closures that run in play."""

from collections.abc import Callable
from typing import Any

from rulesdsl import limits
from rulesdsl.check import expressions
from rulesdsl.check.context import Context
from rulesdsl.check.scope import Scope
from rulesdsl.check.typing import sound
from rulesdsl.diagnostics import RulesetError, mistake
from rulesdsl.evaluate.expressions import new_frame
from rulesdsl.evaluate.runtime import Code, Fault, Frame, blank_state
from rulesdsl.program import ir
from rulesdsl.program.types import INT, INTS, Type, Value
from rulesdsl.program.walk import walk
from rulesdsl.source.tree import Map, Node, Scalar, Seq


def run(context: Context, code: Code, frame: Frame) -> Any:
    """One constant's worth of work. After one has run out of steps no other starts, so that the refusal is quick."""
    if context.exhausted:
        raise RulesetError()
    try:
        return code(blank_state(), frame)
    except Fault as fault:
        context.exhausted = fault.code == "limit"
        raise RulesetError(fault.diagnostic(context.wording().spell)) from None


def settle(context: Context, lower: Callable[[Scope], ir.Expr]) -> ir.Const:
    """The value of the expression that `lower` checks."""
    scope, errors = Scope(context), context.report.errors
    expr = lower(scope)
    sound(expr)
    if scope.facts.changing:
        message = f"`{scope.facts.changing.text}` changes during a game, so a constant cannot read it"
        raise mistake("not-constant", message, scope.facts.changing, "for a value that changes, write a formula")
    if isinstance(expr, ir.Const):
        return expr
    if context.report.errors > errors or has_mistake(context, expr):
        raise RulesetError()
    return ir.Const(run(context, context.evaluator.code(expr), new_frame((), scope.size)), expr.type, expr.span)


def has_mistake(context: Context, *parts: ir.Expr | ir.Loop) -> bool:
    """Whether code holds a part whose mistake is already reported, and so cannot be run."""
    return context.report.errors > 0 and any(getattr(node, "type", INT).kind == "error" for node in walk(*parts))


def constant(context: Context, scalar: Scalar, type: Type | None = None, place: str = "this") -> ir.Const:
    return settle(context, lambda scope: expressions.expression(scope, scalar, type, place))


def number(context: Context, scalar: Scalar, type: Type = INT, place: str = "this") -> int:
    result = constant(context, scalar, type, place).value
    assert isinstance(result, int)
    return result


def cell(context: Context, node: Node, type: Type, place: str) -> Value:
    """A column's or field's value. A list gives the numbers of `ints` or the rows of a set, and one may stand alone."""
    if isinstance(node, Scalar) and node.empty:
        return type.zero
    items = node.items if isinstance(node, Seq) else (node,)
    scalars = [item for item in items if isinstance(item, Scalar)]
    if len(scalars) < len(items) or (type.kind not in ("ints", "set") and len(items) != 1):
        shape = "a mapping" if isinstance(node, Map) else "a list"
        raise mistake("wrong-shape", f"{place} must be {type}, but YAML reads {shape} here", node.span)
    if type.kind not in ("ints", "set"):
        return number(context, scalars[0], type, place)
    if len(scalars) > limits.STEPS:
        raise mistake("limit", f"this list is longer than the limit of {limits.STEPS:,}", node.span)
    member = INT if type == INTS else Type("row", type.row)
    numbers: list[int] = []
    bits = 0
    for scalar in scalars:
        found = constant(context, scalar)
        if found.type.kind != type.kind or found.type.row not in ("", type.row):
            found = constant(context, scalar, member, f"each item of {place}") if found.type != member else found
        if isinstance(found.value, tuple):
            numbers += found.value
        elif type == INTS:
            numbers.append(found.value)
        else:
            bits |= found.value if found.type.kind == "set" else 1 << found.value + 1 >> 1
    return tuple(numbers) if type == INTS else bits
