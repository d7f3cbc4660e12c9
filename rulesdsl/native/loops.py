"""Loops, with the passes and the charges of `evaluate/loops.py`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import assert_never

from rulesdsl.native.assembly import I1, I64, TRUE, Assembly, Callee, Operand, Ref, StackSlot
from rulesdsl.native.memory import ARENA_WORDS, Control
from rulesdsl.native.store import StateEmitter
from rulesdsl.program import ir, layout
from rulesdsl.program.types import NO_ROW

Slots = dict[int, Ref | StackSlot]
# Sorting takes the least pass again and again, which suits short lists. Longer ones go to the interpreter.
_MOST_SORTED = 2048
_FEW_PASSES = 12


class LoopEmitter:
    """Writes loops into `f`. The `with` block of each is its body, with the loop's variables in `slots`."""

    def __init__(self, store: StateEmitter, f: Assembly, slots: Slots, value: Callable[[ir.Expr], Ref]) -> None:
        self.store, self.module, self.f, self.slots, self.value = store, store.module, f, slots, value

    @contextmanager
    def passes(self, loop: ir.Loop) -> Iterator[None]:
        with self._sorted(loop) if loop.keys else self._unsorted(loop):
            yield

    @contextmanager
    def _unsorted(self, loop: ir.Loop) -> Iterator[None]:
        with ExitStack() as nest:
            for clause in loop.clauses:
                if isinstance(clause, ir.For):
                    self.slots[clause.slot] = nest.enter_context(self._each(clause))
                else:
                    nest.enter_context(self.f.when(self.value(clause)))
            yield

    @contextmanager
    def _each(self, clause: ir.For) -> Iterator[Ref]:
        f, source = self.f, clause.source
        cost = self.module.constant(clause.cost)
        if isinstance(source, ir.Range):
            low, high = self.value(source.low), self.value(source.high)
            counter, more = f.variable(low), f.variable(f.test("sle", low, high))
            with f.forever() as end:
                f.jump_unless(f.get(more), end)
                number = f.get(counter)
                f.set(more, f.test("slt", number, high))
                f.set(counter, f.op("add", number, 1))
                self.store.charge(f, cost)
                yield number
        elif source.type.kind == "ints":
            numbers = self.value(source)
            with f.counting(0, f.part(numbers, 1, I64)) as position:
                if clause.cost:
                    self.store.charge(f, cost)
                yield f.load(f.word(f.part(numbers, 0, "ptr"), position))
        else:
            rows = self.value(source)
            with f.when(f.test("ne", rows, 0)):
                if clause.cost:
                    self.store.charge(f, f.op("mul", f.size(rows), cost))
                with self.rows(rows, source.type.row) as row:
                    yield row

    @contextmanager
    def rows(self, rows: Ref, row_type: str) -> Iterator[Ref]:
        f = self.f
        if row_type != "player":
            with f.members(rows) as row:
                yield row
            return
        rest = f.variable(f.op("and", rows, self.store.read(f, layout.EVERYONE)))
        order = f.variable(self.module.control(Control.ORDER).load(f))
        with f.forever() as end:
            f.jump_if(f.test("eq", f.get(rest), 0), end)
            player = f.op("and", f.get(order), 15)
            f.set(order, f.op("lshr", f.get(order), 4))
            with f.when(f.has(f.get(rest), player)):
                f.set(rest, f.op("xor", f.get(rest), f.bit(player)))
                yield player

    def _variables(self, loop: ir.Loop) -> list[int]:
        return [clause.slot for clause in loop.clauses if isinstance(clause, ir.For)]

    def _bound(self, slot: int) -> Ref:
        value = self.slots[slot]
        assert isinstance(value, Ref)
        return value

    def _precedes(self, f: Assembly, keys: list[Ref], others: list[Ref]) -> Ref:
        result = f.test("slt", keys[-1], others[-1])
        for key, other in zip(keys[-2::-1], others[-2::-1], strict=True):
            result = f.select(f.test("eq", key, other), result, f.test("slt", key, other))
        return result

    def _keep_least(self, f: Assembly, best: list[StackSlot], values: list[Ref], keys: list[Ref]) -> None:
        """Put some values and then their keys into `best`, if the keys precede those that are there."""
        better = self._precedes(f, keys, [f.get(each) for each in best[len(values) :]])
        for kept, value in zip(best, values + keys, strict=True):
            f.set(kept, f.select(better, value, f.get(kept)))

    @contextmanager
    def _sorted(self, loop: ir.Loop) -> Iterator[None]:
        """Each pass is listed in the arena: whether it has been taken, its keys and its variables."""
        f, variables, used = self.f, self._variables(loop), self.module.control(Control.ARENA_USED)
        stride, tag = 1 + len(loop.keys) + len(variables), self.module.tag("arena")
        count, before = f.variable(0), used.load(f)
        arena = f.value("ptr", f"inttoptr {self.module.control(Control.ARENA).load(f)} to ptr")
        first = f.word(arena, before)
        with self._unsorted(loop):
            words: list[Operand] = [0, *map(self.value, loop.keys), *map(self._bound, variables)]
            start = f.op("mul", f.get(count), stride)
            full = f.test("sgt", f.op("add", before, start), ARENA_WORDS - stride)
            f.abort_if(f.op("or", full, f.test("eq", f.get(count), _MOST_SORTED)))
            for position, word in enumerate(words):
                f.store(f.word(first, f.op("add", start, position)), word, tag)
            f.set(count, f.op("add", f.get(count), 1))
        listed = f.get(count)
        with f.when(f.test("ne", listed, 0)):
            used.store(f, f.op("add", before, f.op("mul", listed, stride)))
            with f.counting(0, listed):
                taken = f.call(self._least(len(loop.keys), stride), first, listed)
                for position, slot in enumerate(variables, 1 + len(loop.keys)):
                    self.slots[slot] = f.load(f.word(taken, position), I64, tag)
                yield
            used.store(f, before)

    def _least(self, keys: int, stride: int) -> Callee:
        """A function that takes the earliest of the least passes still to come."""

        def write(name: str) -> Callee:
            first, count, tag = Ref("ptr", "%first"), Ref(I64, "%count"), self.module.tag("arena")
            f = Assembly(name, [first, count])
            f.abort_if(self.store.stop_wanted(f))
            # Whether a pass is taken, 0 or 1, serves as its first key.
            best = [f.variable(first), f.variable(2), *(f.variable(0) for _ in range(keys))]
            with f.counting(0, count) as number:
                entry = f.word(first, f.op("mul", number, stride))
                self._keep_least(f, best, [entry], [f.load(f.word(entry, key), I64, tag) for key in range(1 + keys)])
            f.store(f.get(best[0]), 1, tag)
            return self.module.add(f, f.get(best[0]))

        return self.module.function(("least", keys, stride), write)

    def fold(self, node: ir.Fold) -> Ref:
        if node.kind == "first" and node.loop.keys:
            return self._first_by(node)
        f, kind, type = self.f, node.kind, self.module.type(node.type)
        result, done = f.variable({"first": NO_ROW, "all": 1}.get(kind, 0), type), f.fresh()
        begun, loop, last = f.variable(0, I1), node.loop, node.loop.clauses[-1]
        plain = not loop.keys and self.store.speculation.is_plain(node.body)
        # A plain last filter picks between two results, in place of a jump over the body.
        test = last if plain and type in (I1, I64) and not isinstance(last, ir.For) else None
        test = test if test and kind != "first" and self.store.speculation.is_plain(test) else None
        with self.passes(ir.Loop(loop.clauses[:-1]) if test else loop):
            counts, each, so_far = self.value(test) if test else TRUE, self.value(node.body), f.get(result)
            match kind:
                case "set":
                    new = f.op("or", so_far, singleton(f, each, type))
                case "count":
                    new = f.op("add", so_far, 1)
                case "sum":
                    new = f.checked("add", so_far, f.select(counts, each, 0))
                case "min" | "max":
                    new = f.select(f.get(begun), f.intrinsic(f"s{kind}.i64", I64, so_far, each), each)
                    f.set(begun, f.op("or", f.get(begun), counts))
                case "any" | "all":
                    new = f.op("or" if kind == "any" else "and", so_far, each)
                case "first":
                    new = each
                case _:
                    assert_never(kind)
            new = f.select(counts, new, so_far) if test else new
            f.set(result, new)
            if kind == "first":
                f.jump(done)
            elif kind in ("any", "all") and not (plain and self._is_short(loop)):
                f.jump_if(new if kind == "any" else f.op("xor", new, 1), done)
        f.place(done)
        return f.get(result)

    def _is_short(self, loop: ir.Loop) -> bool:
        """Whether a loop has few passes and no filter, so that it is quicker run to its end than left early."""
        match loop.clauses:
            case [ir.For(_, ir.Lookup(table, _, type), _, 0)] if type.kind == "set":
                sets = self.module.program.tables[table][:-1]
                return all(isinstance(rows, int) and rows.bit_count() <= _FEW_PASSES for rows in sets)
            case _:
                return False

    def _first_by(self, node: ir.Fold) -> Ref:
        """One pass over the candidates, keeping the best."""
        f, variables = self.f, self._variables(node.loop)
        # A first key of 0 puts every pass before the 1 that stands for none yet.
        rows, none_yet = [f.variable(0) for _ in variables], f.variable(1)
        best = [*rows, none_yet, *(f.variable(0) for _ in node.loop.keys)]
        with self._unsorted(node.loop):
            keys = [Ref(I64, "0"), *map(self.value, node.loop.keys)]
            self._keep_least(f, best, list(map(self._bound, variables)), keys)
        self.slots.update({slot: f.get(kept) for slot, kept in zip(variables, rows, strict=True)})
        found = f.test("eq", f.get(none_yet), 0)
        return f.choose(found, I64, lambda: self.value(node.body), lambda: Ref(I64, str(NO_ROW)))


def singleton(f: Assembly, row: Ref, type: str) -> Ref:
    """The set of one row, or the empty set for `none`."""
    return f.select(f.test("slt", row, 0), 0, f.bit(row, type))
