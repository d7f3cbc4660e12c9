"""Loops as closures. Comprehensions, statements, choice lines and invariants all run through `passes`."""

from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from typing import Any, assert_never

from rulesdsl.evaluate.operators import overflow
from rulesdsl.evaluate.runtime import DECLARED, ORDER, STEPS, Code, Frame, State, charge, out_of_steps
from rulesdsl.limits import LEAST, MOST
from rulesdsl.program import ir
from rulesdsl.program.types import NO_ROW

Compile = Callable[[ir.Expr], Code]
Values = Callable[[State, Frame], Iterable[Any]]
Then = Callable[[State, Frame, Iterable[int]], Iterable[int]]
_LAST = itemgetter(-1)


def passes(loop: ir.Loop, code: Compile) -> tuple[int, Values]:
    """A slot, and the values for it: `for f[slot] in values(s, f)` runs the loop with all its variables bound.

    A loop with no `for` gives slot -1, so every frame has a spare slot at its end.
    """
    slot, values = _nest(loop.clauses, code)
    return (slot, _sorted(loop, slot, values, code)) if loop.keys else (slot, values)


def _nest(clauses: tuple[ir.For | ir.Expr, ...], code: Compile) -> tuple[int, Values]:
    if not clauses:
        return -1, lambda s, f: (0,)
    first, rest = clauses[0], clauses[1:]
    if not isinstance(first, ir.For):
        test = code(first)
        if not rest:
            return -1, lambda s, f: (0,) if test(s, f) else ()
        slot, guarded = _nest(rest, code)
        return slot, lambda s, f: guarded(s, f) if test(s, f) else ()
    outer_slot = first.slot
    if not rest:
        return outer_slot, _source(first, code)
    if len(rest) == 1 and not isinstance(rest[0], ir.For):
        keep = code(rest[0])

        def kept(s: State, f: Frame, values: Iterable[int]) -> Iterator[int]:
            for f[outer_slot] in values:
                if keep(s, f):
                    yield f[outer_slot]

        return outer_slot, _source(first, code, kept)
    slot, inner = _nest(rest, code)

    def nested(s: State, f: Frame, values: Iterable[int]) -> Iterator[int]:
        for f[outer_slot] in values:
            yield from inner(s, f)

    return slot, _source(first, code, nested)


def _source(clause: ir.For, code: Compile, then: Then | None = None) -> Values:
    """The members of a `for`, passed through `then` if there are any."""
    source, cost, span = clause.source, clause.cost, clause.span
    if isinstance(source, ir.Range) or source.type.kind == "ints":
        numbers = _numbers(clause, code)
        return (lambda s, f: (values := numbers(s, f)) and then(s, f, values)) if then else numbers
    value, in_turn_order = code(source), source.type.row == "player"

    def rows(s: State, f: Frame) -> Iterable[int]:
        bits = value(s, f)
        if not bits:
            return ()
        found: tuple[int, ...] = (s[ORDER] if in_turn_order else DECLARED)[bits]
        if cost:
            s[STEPS] -= cost * len(found)
            if s[STEPS] < 0:
                raise out_of_steps(span)
        return then(s, f, found) if then else found

    return rows


def _numbers(clause: ir.For, code: Compile) -> Values:
    def metered(s: State, numbers: Iterable[int]) -> Iterator[int]:
        for number in numbers:
            charge(s, clause.cost, clause.span)
            yield number

    if isinstance(clause.source, ir.Range):
        low, high = code(clause.source.low), code(clause.source.high)
        return lambda s, f: (numbers := range(low(s, f), high(s, f) + 1)) and metered(s, numbers)
    value = code(clause.source)
    return (lambda s, f: metered(s, value(s, f))) if clause.cost else value


def _sorted(loop: ir.Loop, slot: int, values: Values, code: Compile) -> Values:
    keys = [code(key) for key in loop.keys]
    outer_slots = [clause.slot for clause in loop.clauses if isinstance(clause, ir.For) and clause.slot != slot]

    def in_order(s: State, f: Frame, unsorted: Iterable[int]) -> Iterator[int]:
        found = []
        for f[slot] in unsorted:
            found.append(([key(s, f) for key in keys], f[slot], outer_slots and [f[each] for each in outer_slots]))
        found.sort(key=itemgetter(0))
        for _, value, outer_values in found:
            for each, outer_value in zip(outer_slots, outer_values, strict=True):
                f[each] = outer_value
            yield value

    def by_one_key(s: State, f: Frame) -> Iterable[int]:
        found: list[tuple[int, int, int]] = []
        for f[slot] in values(s, f):
            found.append((only_key(s, f), len(found), f[slot]))
        return map(_LAST, sorted(found)) if found else ()

    only_key = keys[0]
    if len(keys) == 1 and not outer_slots:
        return by_one_key
    return lambda s, f: (unsorted := values(s, f)) and in_order(s, f, unsorted)


def fold(node: ir.Fold, code: Compile) -> Code:
    slot, values = passes(node.loop, code)
    body = code(node.body)

    def each(s: State, f: Frame) -> Iterator[Any]:
        for f[slot] in values(s, f):
            yield body(s, f)

    def total(s: State, f: Frame) -> int:
        result = 0
        for f[slot] in values(s, f):
            term = body(s, f)
            result += term
            if not LEAST <= result <= MOST:
                raise overflow(node, f"{result - term} + {term}")
        return result

    def union(s: State, f: Frame) -> int:
        bits = 0
        for f[slot] in values(s, f):
            bits |= 1 << body(s, f) + 1
        return bits >> 1

    def some_pass(s: State, f: Frame) -> bool:
        for f[slot] in values(s, f):  # noqa: SIM110  (a generator is slower, and this is the commonest fold)
            if body(s, f):
                return True
        return False

    match node.kind:
        case "set":
            return union
        case "sum":
            return total
        case "count":
            return lambda s, f: sum(1 for _ in each(s, f))
        case "min" | "max":
            best = min if node.kind == "min" else max
            return lambda s, f: best(each(s, f), default=0)
        case "any":
            return some_pass
        case "all":
            return lambda s, f: all(each(s, f))
        case "first":
            return lambda s, f: next(each(s, f), NO_ROW)
        case _:
            assert_never(node.kind)
