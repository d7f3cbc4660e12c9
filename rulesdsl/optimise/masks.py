"""Turns the filters of a loop over a set into operations on the set itself."""

from rulesdsl.optimise.facts import FREE, joined
from rulesdsl.optimise.nodes import Maker
from rulesdsl.program import ir
from rulesdsl.program.layout import Field
from rulesdsl.program.model import Function, Param
from rulesdsl.program.types import BOOL, Type

# A sieve is paid for as if it knew no row yet, so a heavier filter would use up steps that it does not take.
_SIEVE_WEIGHT = 4 * FREE


def conjuncts(test: ir.Expr) -> list[ir.Expr]:
    if isinstance(test, ir.Binary) and test.op == "and":
        return conjuncts(test.left) + conjuncts(test.right)
    return [] if isinstance(test, ir.Const) and test.value else [test]


class Masks:
    def __init__(self, maker: Maker) -> None:
        self.maker = maker
        self._sieves: dict[int, int] = {}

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
        return self.maker.binary("and", self._all_of(tests[:half]), self._all_of(tests[half:]), BOOL)

    def _absorb(self, source: ir.Expr, slot: int, tests: list[ir.Expr]) -> tuple[ir.Expr, list[ir.Expr]]:
        maker, kept, sieved = self.maker, [], []
        for position, test in enumerate(tests):
            facts = maker.of[test]
            if facts.fails or facts.metered or position > 32:
                # Later filters must not spare this one a row on which it would have failed.
                kept += tests[position:]
                break
            if mask := self._mask(test, slot, source.type):
                source = self._both(source, mask)
            elif facts.uses == 1 << slot and facts.weight * maker.count(source.type.row) <= _SIEVE_WEIGHT:
                sieved.append(test)
            else:
                kept.append(test)
        left_over = []
        for test in sieved:
            narrowed = self._sieve(source, slot, test)
            source = narrowed or source
            left_over += [] if narrowed else [test]
        return source, left_over + kept

    def _both(self, a: ir.Expr, b: ir.Expr) -> ir.Expr:
        if isinstance(b, ir.Binary) and b.op == "without" and self.maker.is_everything(b.left):
            return self.maker.binary("without", a, b.right, a.type)
        return self.maker.binary("&", a, b, a.type)

    def _mask(self, test: ir.Expr, slot: int, type: Type) -> ir.Expr | None:
        """The set of all rows for which a test of the row in `slot` holds."""
        maker, span, rows = self.maker, test.span, range(self.maker.count(type.row))
        everything = maker.const((1 << len(rows)) - 1, type, span)
        if not self._varies(test, slot):
            return maker.make(ir.If(test, everything, maker.const(0, type, span), type, span))
        match test:
            case ir.Lookup(table, ir.Local()):
                return maker.const(sum(1 << row for row in rows if maker.tables[table][row]), type, span)
            case ir.Load(field, ir.Local()):
                return self._where(field, maker.const(1, BOOL, span), type)
            case ir.Unary("not", operand):
                mask = self._mask(operand, slot, type)
                return mask and self._complement(everything, mask)
            case ir.Binary("and" | "or" as op, left, right):
                a, b = self._mask(left, slot, type), self._mask(right, slot, type)
                return a and b and (self._both(a, b) if op == "and" else maker.binary("|", a, b, type))
            case ir.Binary("in", ir.Local(), right) if not self._varies(right, slot):
                return right
            case ir.Binary("==" | "!=" as op, left, right):
                mask = self._equal(left, right, slot, type) or self._equal(right, left, slot, type)
                return mask if op == "==" or mask is None else self._complement(everything, mask)
            case _:
                return None

    def _complement(self, everything: ir.Expr, mask: ir.Expr) -> ir.Expr:
        if isinstance(mask, ir.Binary) and mask.op == "without" and self.maker.is_everything(mask.left):
            return mask.right
        return self.maker.binary("without", everything, mask, everything.type)

    def _varies(self, node: ir.Expr, slot: int) -> bool:
        return bool(self.maker.of[node].uses >> slot & 1)

    def _equal(self, varying: ir.Expr, fixed: ir.Expr, slot: int, type: Type) -> ir.Expr | None:
        maker = self.maker
        if self._varies(fixed, slot) or varying.type.kind not in ("row", "bool"):
            return None
        match varying:
            case ir.Local():
                return maker.make(ir.Unary("bit", fixed, type, fixed.span))
            case ir.Load(field, ir.Local()):
                return self._where(field, fixed, type)
            case ir.Lookup(table, ir.Local()) if varying.type.row:
                holders = [0] * (maker.count(varying.type.row) + 1)
                for row, value in enumerate(maker.tables[table][: maker.count(type.row)]):
                    assert isinstance(value, int)
                    holders[value] |= 1 << row
                return maker.make(ir.Lookup(maker.table(type, tuple(holders)), fixed, type, fixed.span))
            case _:
                return None

    def _where(self, field: Field, held: ir.Expr, type: Type) -> ir.Expr | None:
        if field.role != "state" or not self.maker.index(field):
            return None
        return self.maker.make(ir.Where(field, held, type, held.span))

    def _sieve(self, source: ir.Expr, slot: int, test: ir.Expr) -> ir.Expr | None:
        maker, facts, row = self.maker, self.maker.of[test], Type("row", source.type.row)
        plain_call = isinstance(test, ir.Call) and [type(arg) for arg in test.args] == [ir.Local]
        key = test.function if isinstance(test, ir.Call) and plain_call else -len(maker.functions)
        if key not in self._sieves:
            memo = maker.memo(test, slot, row.row, sieve=True)
            if memo is None:
                return None
            # The test keeps its slots, so the function first moves its parameter into the loop variable's.
            body = ir.Let(slot, ir.Local(0, row, test.span), test, BOOL, test.span)
            self._sieves[key] = len(maker.functions)
            maker.functions.append(Function("filter", (Param("row", row),), body, maker.frame, test.span, 0, memo))
        each = facts._replace(uses=0, weight=facts.weight * maker.count(row.row))
        return maker.make(ir.Sieve(self._sieves[key], source, source.type, test.span), joined([maker.of[source], each]))
