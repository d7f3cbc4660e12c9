"""Turns a filter such as `s.price <= player.cash` into one look-up in a table of sets.

The table has an entry for each value of the number, from just below the least constant to the greatest, in steps of the
constants' greatest common divisor. The number is clamped to that range.
"""

from itertools import accumulate
from math import gcd
from operator import or_

from rulesdsl.optimise.facts import FREE, fits
from rulesdsl.optimise.nodes import NodeBuilder
from rulesdsl.program import ir
from rulesdsl.program.types import INT, Type, members

_MOST_THRESHOLDS = 1024
_COMPARISONS = ("<", "<=", ">", ">=")


def may_pass(builder: NodeBuilder, test: ir.Expr, slot: int) -> int:
    """A set that has every row in `slot` for which the test can hold, going by constant tables alone."""
    match test:
        case ir.Lookup(table, ir.Local(used)) if used == slot:
            return sum(1 << row for row, entry in enumerate(builder.tables[table]) if entry)
        case ir.Binary("and", left, right):
            return may_pass(builder, left, slot) & may_pass(builder, right, slot)
        case ir.Call(function, [ir.Local(used)]) if used == slot and builder.of[test].weight <= FREE:
            return may_pass(builder, builder.functions[function].body, 0)
        case _:
            return -1


def threshold_mask(builder: NodeBuilder, test: ir.Expr, slot: int, type: Type, possible: int) -> ir.Expr | None:
    """The mask for a comparison of a row's constant with a number, from a table of masks by that number.

    The constant may fail for rows that are not `possible`.
    """
    span = test.span
    if not isinstance(test, ir.Binary) or test.op not in _COMPARISONS:
        return None
    flipped = builder.varies(test.right, slot)
    constant, number = (test.right, test.left) if flipped else (test.left, test.right)
    of_row, of_number = builder.of[constant], builder.of[number]
    if of_row.uses != 1 << slot or of_row.reads or of_row.metered:
        return None
    if builder.varies(number, slot) or not of_number.harmless:
        return None
    rows = members(possible)
    values = builder.results(constant, of_row.weight, slot, rows)
    if not values:
        return None
    # `constant <= number` holds from the constant up, and `constant < number` from one more.
    below, strict = (test.op[0] == "<") != flipped, len(test.op) == 1
    edges = [value + (below == strict) for value in values]
    first, step = min(edges), gcd(*(edge - edges[0] for edge in edges)) or 1
    size = (max(edges) - first) // step + 2
    if size > _MOST_THRESHOLDS or not fits((first - step, first + size * step)) or not fits((0, size * step)):
        return None
    if not builder.afford(size * (8 + possible.bit_length() // 8)):
        return None
    reached = [0] * size
    for row, edge in zip(rows, edges, strict=True):
        reached[(edge - first) // step + 1] |= 1 << row
    masks = [mask if below else possible & ~mask for mask in accumulate(reached, or_)]
    least, most, unit = (builder.const(each, INT, span) for each in (first - step, max(edges), step))
    within = builder.binary("min", builder.binary("max", number, least, INT), most, INT)
    place = builder.binary("/", builder.binary("-", within, least, INT), unit, INT)
    return builder.make(ir.Lookup(builder.table(type, (*masks, 0)), place, type, span))
