"""Turns the filters of a loop over a set into operations on the set itself."""

from collections.abc import Hashable
from dataclasses import replace

from rulesdsl.optimise.facts import FREE, cost, joined
from rulesdsl.optimise.nodes import NodeBuilder
from rulesdsl.optimise.thresholds import may_pass, threshold_mask
from rulesdsl.program import ir
from rulesdsl.program.layout import Field
from rulesdsl.program.model import Function, Param
from rulesdsl.program.types import BOOL, Type
from rulesdsl.program.walk import Node, rewritten, walk

# A cached filter is paid for in advance, as if it knew no row yet. One that is heavier pays for the rows it tests.
_FILTER_WEIGHT = 4 * FREE
_MOST_FILTERS = 32


def conjuncts(test: ir.Expr) -> list[ir.Expr]:
    if isinstance(test, ir.Binary) and test.op == "and":
        return conjuncts(test.left) + conjuncts(test.right)
    return [] if isinstance(test, ir.Const) and test.value else [test]


def _as_function(test: ir.Expr, slot: int, row: Type) -> Function:
    """A test as a function of the row in `slot`, with its slots numbered afresh."""
    slots = {slot: 0}

    def renumbered(node: Node) -> Node:
        if isinstance(node, ir.Local | ir.Let | ir.For):
            return replace(node, slot=slots.setdefault(node.slot, len(slots)))
        return node

    return Function("filter", (Param("row", row),), rewritten(test, renumbered), len(slots), test.span, 0)


def _shape(function: Function) -> Hashable:
    """What two functions have in common if they mean the same, wherever they are written."""
    shape: list[object] = [function.params]
    for node in walk(function.body):
        shape.append((type(node), *(_own_part(part) for name, part in vars(node).items() if name != "span")))
    return tuple(shape)


def _own_part(part: object) -> Hashable:
    """A part of a node, without the nodes under it."""
    return tuple(map(_own_part, part)) if type(part) is tuple else None if isinstance(part, Node) else part


class Masks:
    """Moves a loop's filters into the set that it runs over."""

    def __init__(self, builder: NodeBuilder) -> None:
        self.builder = builder
        self._filters: dict[Hashable, int] = {}

    def narrow(self, clauses: list[ir.For | ir.Expr]) -> list[ir.For | ir.Expr]:
        """The same passes with as few filters as can be, and no two in a row. The loop must write nothing."""
        groups: list[tuple[ir.For | None, list[ir.Expr]]] = [(None, [])]
        for clause in clauses:
            if isinstance(clause, ir.For):
                groups.append((clause, []))
            else:
                groups[-1][1].extend(conjuncts(clause))
        result: list[ir.For | ir.Expr] = []
        for head, tests in groups:
            if head and not isinstance(head.source, ir.Range) and head.source.type.kind == "set":
                source, tests = self._absorb(head.source, head.slot, tests)
                head = ir.For(head.slot, source, head.span)
            result += [head] if head else []
            result += [self._all_of(tests)] if tests else []
        return result

    def narrow_further(
        self, clauses: list[ir.For | ir.Expr], tests: list[ir.Expr], spare_slot: int
    ) -> list[ir.For | ir.Expr]:
        """Add filters to a narrowed loop. Their masks are read only if the loop has any pass, which is seldom."""
        builder, last = self.builder, clauses[-1]
        if not tests or not isinstance(last, ir.For) or isinstance(last.source, ir.Range):
            return self.narrow(clauses + tests)
        type, span = last.source.type, last.span
        if type.kind != "set":
            return self.narrow(clauses + tests)
        rows = builder.local(spare_slot, type, span, builder.bounds(type))
        source, kept = self._absorb(rows, last.slot, [each for test in tests for each in conjuncts(test)])
        source = builder.make(ir.Let(spare_slot, last.source, builder.binary("narrow", rows, source, type), type, span))
        return [*clauses[:-1], ir.For(last.slot, source, span), *([self._all_of(kept)] if kept else [])]

    def _all_of(self, tests: list[ir.Expr]) -> ir.Expr:
        if len(tests) == 1:
            return tests[0]
        half = len(tests) // 2
        return self.builder.binary("and", self._all_of(tests[:half]), self._all_of(tests[half:]), BOOL)

    def _absorb(self, source: ir.Expr, slot: int, tests: list[ir.Expr]) -> tuple[ir.Expr, list[ir.Expr]]:
        builder, kept, cached, thresholds = self.builder, [], [], []
        possible = (1 << builder.count(source.type.row)) - 1
        for position, test in enumerate(tests):
            facts = builder.of[test]
            mask = None if position > _MOST_FILTERS else threshold_mask(builder, test, slot, source.type, possible)
            if not mask and (not facts.harmless or position > _MOST_FILTERS):
                # Later filters must not spare this one a row on which it would have failed.
                kept += tests[position:]
                break
            possible &= may_pass(builder, test, slot)
            if mask:
                thresholds.append(mask)
            elif mask := self._mask(test, slot, source.type):
                source = self._both(source, mask)
            elif facts.weight <= FREE and facts.uses == 1 << slot:
                cached.append(test)
            else:
                kept.append(test)
        left_over = []
        for test in cached:
            narrowed = self._cached_filter(source, slot, test)
            source = narrowed or source
            left_over += [] if narrowed else [test]
        # Thresholds change often, and would make a cached filter learn its rows a few at a time.
        for mask in thresholds:
            source = builder.binary("narrow", source, mask, source.type)
        return source, left_over + kept

    def _both(self, a: ir.Expr, b: ir.Expr) -> ir.Expr:
        if isinstance(b, ir.Binary) and b.op == "without" and self.builder.is_everything(b.left):
            return self.builder.binary("without", a, b.right, a.type)
        return self.builder.binary("&", a, b, a.type)

    def _mask(self, test: ir.Expr, slot: int, type: Type) -> ir.Expr | None:
        """The set of all rows for which a test of the row in `slot` holds."""
        builder, span, rows = self.builder, test.span, range(self.builder.count(type.row))
        everything = builder.const((1 << len(rows)) - 1, type, span)
        if not builder.varies(test, slot):
            return builder.make(ir.If(test, everything, builder.const(0, type, span), type, span))
        match test:
            case ir.Lookup(table, ir.Local()):
                return builder.const(sum(1 << row for row in rows if builder.tables[table][row]), type, span)
            case ir.Load(field, ir.Local()):
                return self._where(field, builder.const(1, BOOL, span), type)
            case ir.Unary("not", operand):
                mask = self._mask(operand, slot, type)
                return mask and self._complement(everything, mask)
            case ir.Binary("and" | "or" as op, left, right):
                a, b = self._mask(left, slot, type), self._mask(right, slot, type)
                return a and b and (self._both(a, b) if op == "and" else builder.binary("|", a, b, type))
            case ir.Binary("in", ir.Local(), right) if not builder.varies(right, slot):
                return right
            case ir.Binary("==" | "!=" as op, left, right):
                mask = self._equal(left, right, slot, type) or self._equal(right, left, slot, type)
                return mask if op == "==" or mask is None else self._complement(everything, mask)
            case _:
                return None

    def _complement(self, everything: ir.Expr, mask: ir.Expr) -> ir.Expr:
        if isinstance(mask, ir.Binary) and mask.op == "without" and self.builder.is_everything(mask.left):
            return mask.right
        return self.builder.binary("without", everything, mask, everything.type)

    def _equal(self, varying: ir.Expr, fixed: ir.Expr, slot: int, type: Type) -> ir.Expr | None:
        builder = self.builder
        if builder.varies(fixed, slot) or varying.type.kind not in ("row", "bool"):
            return None
        match varying:
            case ir.Local():
                return builder.make(ir.Unary("bit", fixed, type, fixed.span))
            case ir.Load(field, ir.Local()):
                return self._where(field, fixed, type)
            case ir.Lookup(table, ir.Local()) if varying.type.row:
                holders = [0] * (builder.count(varying.type.row) + 1)
                for row, value in enumerate(builder.tables[table][: builder.count(type.row)]):
                    assert isinstance(value, int)
                    holders[value] |= 1 << row
                return builder.make(ir.Lookup(builder.table(type, tuple(holders)), fixed, type, fixed.span))
            case _:
                return None

    def _where(self, field: Field, held: ir.Expr, type: Type) -> ir.Expr | None:
        if field.role != "state" or not self.builder.index(field):
            return None
        return self.builder.make(ir.Where(field, held, type, held.span))

    def _cached_filter(self, source: ir.Expr, slot: int, test: ir.Expr) -> ir.Expr | None:
        builder, row = self.builder, source.type.row
        function = _as_function(test, slot, Type("row", row))
        if (shape := _shape(function)) not in self._filters:
            memo = builder.memo(test, slot, row, is_filter=True)
            if memo is None:
                return None
            self._filters[shape] = len(builder.functions)
            builder.reads.filters[len(builder.functions)] = test, slot
            builder.functions.append(replace(function, memo=memo))
        facts = builder.of[test]
        weight = facts.weight * builder.most_members(source)
        price = 0 if weight <= _FILTER_WEIGHT else cost(facts.weight)
        facts = facts._replace(uses=0, weight=1 if price else weight, metered=bool(price))
        node = ir.CachedFilter(self._filters[shape], source, price, source.type, test.span)
        return builder.make(node, joined([builder.of[source], facts]))
