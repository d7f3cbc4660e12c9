"""Turns the filters of a loop over a set into operations on the set itself."""

from rulesdsl.optimise.facts import FREE, joined
from rulesdsl.optimise.nodes import NodeBuilder
from rulesdsl.program import ir
from rulesdsl.program.layout import Field
from rulesdsl.program.model import Function, Param
from rulesdsl.program.types import BOOL, Type

# A cached filter is paid for as if it knew no row yet, so a heavier filter would use up steps that it does not take.
_FILTER_WEIGHT = 4 * FREE


def conjuncts(test: ir.Expr) -> list[ir.Expr]:
    if isinstance(test, ir.Binary) and test.op == "and":
        return conjuncts(test.left) + conjuncts(test.right)
    return [] if isinstance(test, ir.Const) and test.value else [test]


class Masks:
    """Moves a loop's filters into the set that it runs over."""

    def __init__(self, builder: NodeBuilder) -> None:
        self.builder = builder
        self._filters: dict[int, int] = {}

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

    def _all_of(self, tests: list[ir.Expr]) -> ir.Expr:
        if len(tests) == 1:
            return tests[0]
        half = len(tests) // 2
        return self.builder.binary("and", self._all_of(tests[:half]), self._all_of(tests[half:]), BOOL)

    def _absorb(self, source: ir.Expr, slot: int, tests: list[ir.Expr]) -> tuple[ir.Expr, list[ir.Expr]]:
        builder, kept, cached = self.builder, [], []
        for position, test in enumerate(tests):
            facts = builder.of[test]
            if facts.fails or facts.metered or position > 32:
                # Later filters must not spare this one a row on which it would have failed.
                kept += tests[position:]
                break
            if mask := self._mask(test, slot, source.type):
                source = self._both(source, mask)
            elif facts.uses == 1 << slot and facts.weight * builder.count(source.type.row) <= _FILTER_WEIGHT:
                cached.append(test)
            else:
                kept.append(test)
        left_over = []
        for test in cached:
            narrowed = self._cached_filter(source, slot, test)
            source = narrowed or source
            left_over += [] if narrowed else [test]
        return source, left_over + kept

    def _both(self, a: ir.Expr, b: ir.Expr) -> ir.Expr:
        if isinstance(b, ir.Binary) and b.op == "without" and self.builder.is_everything(b.left):
            return self.builder.binary("without", a, b.right, a.type)
        return self.builder.binary("&", a, b, a.type)

    def _mask(self, test: ir.Expr, slot: int, type: Type) -> ir.Expr | None:
        """The set of all rows for which a test of the row in `slot` holds."""
        builder, span, rows = self.builder, test.span, range(self.builder.count(type.row))
        everything = builder.const((1 << len(rows)) - 1, type, span)
        if not self._varies(test, slot):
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
            case ir.Binary("in", ir.Local(), right) if not self._varies(right, slot):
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

    def _varies(self, node: ir.Expr, slot: int) -> bool:
        return bool(self.builder.of[node].uses >> slot & 1)

    def _equal(self, varying: ir.Expr, fixed: ir.Expr, slot: int, type: Type) -> ir.Expr | None:
        builder = self.builder
        if self._varies(fixed, slot) or varying.type.kind not in ("row", "bool"):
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
        builder, facts, row = self.builder, self.builder.of[test], Type("row", source.type.row)
        plain_call = isinstance(test, ir.Call) and [type(arg) for arg in test.args] == [ir.Local]
        key = test.function if isinstance(test, ir.Call) and plain_call else -len(builder.functions)
        if key not in self._filters:
            memo = builder.memo(test, slot, row.row, is_filter=True)
            if memo is None:
                return None
            # The test keeps its slots, so the function first moves its parameter into the loop variable's.
            body = ir.Let(slot, ir.Local(0, row, test.span), test, BOOL, test.span)
            self._filters[key] = len(builder.functions)
            builder.functions.append(Function("filter", (Param("row", row),), body, builder.frame, test.span, 0, memo))
        each = facts._replace(uses=0, weight=facts.weight * builder.count(row.row))
        return builder.make(
            ir.CachedFilter(self._filters[key], source, source.type, test.span), joined([builder.of[source], each])
        )
