"""Writes one function of LLVM's text form, with structured control flow.

Only numbers and names made here go into that text, never anything that a ruleset wrote.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

I64, I1 = "i64", "i1"
# The first three metadata nodes of every module.
METADATA = ('!0 = !{!"memory"}', '!1 = !{!"branch_weights", i32 1, i32 4000}', "!2 = !{}")
# Marks a load of what never changes.
FIXED = ", !invariant.load !2"


class Ref(NamedTuple):
    """A typed value."""

    type: str
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


Operand = Ref | int
STATE, DEPTH = Ref("ptr", "%s"), Ref(I64, "%depth")
TRUE, FALSE = Ref(I1, "true"), Ref(I1, "false")


class StackSlot(NamedTuple):
    """A stack slot, which LLVM turns back into registers."""

    type: str
    pointer: str


class Callee(NamedTuple):
    """A function that takes the state first. If it `aborts`, it returns that flag too, after any result."""

    name: str
    result: str = ""
    aborts: bool = False

    @property
    def returns(self) -> str:
        return (
            f"{{{self.result}, i1}}" if self.result and self.aborts else self.result or (I1 if self.aborts else "void")
        )


def typed(value: Operand, type: str = I64) -> Ref:
    return value if isinstance(value, Ref) else Ref(type, str(value))


def width(type: str) -> int:
    """How many words an integer type takes."""
    return max(1, int(type[1:]) // 64)


class Assembly:
    """Builds one function. To abort is to give up the turn: for a win, or for anything the interpreter must see."""

    def __init__(self, name: str, params: Sequence[Ref] = (), attributes: str = "") -> None:
        self.name = name
        self.params = params
        self.attributes = attributes
        self.entry: list[str] = []
        self.lines: list[str] = []
        self.aborts = False
        self.intrinsics: set[str] = set()
        # An upper bound on the words of stack that the function needs.
        self.words = 0
        # The depth of each loop; and each callee's name, with the number of loops around the call.
        self.loops: list[int] = []
        self.calls: list[tuple[str, int]] = []
        self._depth = 0
        self._count = 0

    def fresh(self, prefix: str = "b") -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def value(self, type: str, instruction: str) -> Ref:
        self._count += 1
        self.words += 1 if len(type) <= 3 else 16
        self.lines.append(f"%v{self._count} = {instruction}")
        return Ref(type, f"%v{self._count}")

    def op(self, op: str, a: Operand, b: Operand) -> Ref:
        a = typed(a, b.type if isinstance(b, Ref) else I64)
        return self.value(a.type, f"{op} {a}, {typed(b).name}")

    def test(self, how: str, a: Operand, b: Operand) -> Ref:
        a = typed(a, b.type if isinstance(b, Ref) else I64)
        return self.value(I1, f"icmp {how} {a}, {typed(b).name}")

    def select(self, test: Ref, a: Operand, b: Operand) -> Ref:
        a = typed(a, b.type if isinstance(b, Ref) else I64)
        return self.value(a.type, f"select {test}, {a}, {typed(b, a.type)}, !unpredictable !2")

    def resize(self, value: Ref, type: str, signed: bool = False) -> Ref:
        if value.type == type:
            return value
        how = "trunc" if int(value.type[1:]) > int(type[1:]) else "sext" if signed else "zext"
        return self.value(type, f"{how} {value} to {type}")

    def intrinsic(self, name: str, result: str, *args: Ref) -> Ref:
        self.intrinsics.add(f"declare {result} @llvm.{name}({', '.join(arg.type for arg in args)})")
        call = f"call {result} @llvm.{name}({', '.join(map(str, args))})"
        if result == "void":
            self.lines.append(call)
            return FALSE
        return self.value(result, call)

    def part(self, pair: Ref, position: int, type: str) -> Ref:
        return self.value(type, f"extractvalue {pair}, {position}")

    def pair(self, a: Ref, b: Ref) -> Ref:
        type = f"{{{a.type}, {b.type}}}"
        return self.value(type, f"insertvalue {self.value(type, f'insertvalue {type} poison, {a}, 0')}, {b}, 1")

    def checked(self, op: str, a: Ref, b: Operand) -> Ref:
        """`add`, `sub` or `mul`, aborting on overflow."""
        both = self.intrinsic(f"s{op}.with.overflow.i64", "{i64, i1}", a, typed(b))
        self.abort_if(self.part(both, 1, I1))
        return self.part(both, 0, I64)

    def bit(self, row: Ref, type: str = I64) -> Ref:
        """The set of one row, which is not `none`."""
        if type == I64:
            return self.op("shl", 1, row)
        words = self._spilled(Ref(type, "0"))
        word, bit = self._place_in(words, row, type)
        self.store(word, bit)
        return self.load(words, type)

    def has(self, rows: Ref, row: Ref) -> Ref:
        """Whether a set has a row. For `none` the result means nothing."""
        if rows.type == I64:
            return self.resize(self.op("lshr", rows, row), I1)
        word, bit = self._place_in(self._spilled(rows), row, rows.type)
        return self.test("ne", self.op("and", self.load(word), bit), 0)

    def _spilled(self, rows: Ref) -> Ref:
        """A wide set as words on the stack. Shifting or counting through it whole takes many times as long."""
        words = self.buffer(width(rows.type))
        self.store(words, rows)
        return words

    def _place_in(self, words: Ref, row: Ref, type: str) -> tuple[Ref, Ref]:
        """The word that has a row, and the row's bit in it. Whatever the row, the word is within the set."""
        number = self.intrinsic("umin.i64", I64, self.op("lshr", row, 6), typed(width(type) - 1))
        return self.word(words, number), self.bit(self.op("and", row, 63))

    def size(self, rows: Ref) -> Ref:
        return self.resize(self.intrinsic(f"ctpop.{rows.type}", rows.type, rows), I64)

    def lowest(self, rows: Ref) -> Ref:
        """The first member of a set that is not empty."""
        return self.resize(self.intrinsic(f"cttz.{rows.type}", rows.type, rows, TRUE), I64)

    def word(self, base: Ref, offset: Operand) -> Ref:
        return self.value("ptr", f"getelementptr inbounds i64, {base}, {typed(offset)}")

    def load(self, pointer: Ref, type: str = I64, tag: str = "") -> Ref:
        return self.resize(
            self.value(stored := I64 if type == I1 else type, f"load {stored}, {pointer}, align 8{tag}"), type
        )

    def store(self, pointer: Ref, value: Operand, tag: str = "") -> None:
        value = typed(value)
        self.lines.append(f"store {self.resize(value, I64) if value.type == I1 else value}, {pointer}, align 8{tag}")

    def copy(self, target: Ref, source: Ref, words: Operand) -> None:
        self.intrinsic("memmove.p0.p0.i64", "void", target, source, self.op("shl", words, 3), FALSE)

    def buffer(self, words: int) -> Ref:
        self.words += words
        self.entry.append(f"{(name := self.fresh('%a'))} = alloca [{words} x i64], align 8")
        return Ref("ptr", name)

    def variable(self, initial: Operand, type: str = I64) -> StackSlot:
        initial = typed(initial, type)
        variable = StackSlot(initial.type, self.fresh("%a"))
        self.entry.append(f"{variable.pointer} = alloca {variable.type}")
        self.set(variable, initial)
        return variable

    def get(self, variable: StackSlot) -> Ref:
        return self.value(variable.type, f"load {variable.type}, ptr {variable.pointer}")

    def set(self, variable: StackSlot, value: Operand) -> None:
        self.lines.append(f"store {typed(value, variable.type)}, ptr {variable.pointer}")

    def call(self, callee: Callee, *args: Operand) -> Ref:
        self.calls.append((callee.name, self._depth))
        call = f"call fastcc {callee.returns} @{callee.name}({', '.join(str(typed(arg)) for arg in (STATE, *args))})"
        if callee.returns == "void":
            self.lines.append(call)
            return FALSE
        result = self.value(callee.returns, call)
        if callee.aborts:
            self.abort_if(self.part(result, 1, I1) if callee.result else result)
        return self.part(result, 0, callee.result) if callee.result and callee.aborts else result

    def place(self, label: str) -> None:
        """Start a block, into which the one before falls."""
        self.lines += [f"br label %{label}", f"{label}:"]

    def jump(self, label: str) -> None:
        self.lines += [f"br label %{label}", f"{self.fresh()}:"]

    def jump_if(self, test: Ref, label: str, rarely: bool = False) -> None:
        otherwise = self.fresh()
        self.lines += [f"br {test}, label %{label}, label %{otherwise}{', !prof !1' * rarely}", f"{otherwise}:"]

    def jump_unless(self, test: Ref, label: str) -> None:
        then = self.fresh()
        self.lines += [f"br {test}, label %{then}, label %{label}", f"{then}:"]

    def abort_if(self, test: Ref) -> None:
        self.aborts = True
        self.jump_if(test, "abort", rarely=True)

    @contextmanager
    def when(self, test: Ref, rarely: bool = False) -> Iterator[None]:
        then, end = self.fresh(), self.fresh()
        self.lines += [f"br {test}, label %{then}, label %{end}{', !prof !1' * rarely}", f"{then}:"]
        yield
        self.place(end)

    def choose(self, test: Ref, type: str, then: Callable[[], Ref], otherwise: Callable[[], Ref]) -> Ref:
        result, other, end = self.variable(Ref(type, "poison")), self.fresh(), self.fresh()
        self.jump_unless(test, other)
        self.set(result, then())
        self.lines += [f"br label %{end}", f"{other}:"]
        self.set(result, otherwise())
        self.place(end)
        return self.get(result)

    @contextmanager
    def forever(self) -> Iterator[str]:
        """Gives the label that leaves the loop."""
        head, end = self.fresh(), self.fresh()
        self.place(head)
        self._depth += 1
        self.loops.append(self._depth)
        yield end
        self._depth -= 1
        self.lines += [f"br label %{head}", f"{end}:"]

    @contextmanager
    def counting(self, start: Operand, stop: Operand) -> Iterator[Ref]:
        counter = self.variable(start)
        with self.forever() as end:
            number = self.get(counter)
            self.jump_unless(self.test("slt", number, stop), end)
            self.set(counter, self.op("add nsw", number, 1))
            yield number

    @contextmanager
    def members(self, rows: Ref) -> Iterator[Ref]:
        """Each member of a set, in declared order."""
        if rows.type != I64:
            words, count = self._spilled(rows), width(rows.type)
            vector = self.value(f"<{count} x i64>", f"bitcast {rows} to <{count} x i64>")
            flags = self.value(f"<{count} x i1>", f"icmp ne {vector}, zeroinitializer")
            occupied = self.resize(self.value(f"i{count}", f"bitcast {flags} to i{count}"), I64)
            with self.members(occupied) as word, self.members(self.load(self.word(words, word))) as bit:
                yield self.op("or", self.op("shl", word, 6), bit)
            return
        rest = self.variable(rows)
        with self.forever() as end:
            bits = self.get(rest)
            self.jump_if(self.test("eq", bits, 0), end)
            self.set(rest, self.op("and", bits, self.op("sub", bits, 1)))
            yield self.lowest(bits)

    def finish(self, result: Ref | None = None, aborts: bool = False) -> Callee:
        """End the function. `aborts` gives it the flag even if it never needs it."""
        self.callee = callee = Callee(self.name, result.type if result else "", aborts or self.aborts)
        if not callee.aborts:
            self.lines.append(f"ret {result or 'void'}")
        elif result:
            self.lines += [
                f"ret {self.pair(result, FALSE)}",
                "abort:",
                f"ret {callee.returns} {{{result.type} poison, i1 true}}",
            ]
        else:
            self.lines += ["ret i1 false", "abort:", "ret i1 true"]
        return callee
