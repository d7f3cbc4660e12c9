"""The functions and constant tables of one program, and the places of what it keeps beside the state."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from rulesdsl.native.assembly import FIXED, I1, I64, METADATA, STATE, Assembly, Callee, Operand, Ref, width
from rulesdsl.native.effort import limit_effort
from rulesdsl.native.memory import Control, Hook, Memory, words_of
from rulesdsl.program.effects import dependents
from rulesdsl.program.layout import Field
from rulesdsl.program.model import Program
from rulesdsl.program.types import Type

INTS = "{ptr, i64}"
# LLVM takes more than linear time on very long functions, and stack in step with their length.
_MOST_WORDS, _MOST_FUNCTION_WORDS = 1_500_000, 150_000
_CONSTANT = re.compile(r"#(\d+)")


class TooLarge(Exception):
    """The program is too large to be worth compiling."""


class Constant(NamedTuple):
    """A number, a set, or (of type `ptr`) a table."""

    type: str
    words: tuple[int, ...]


class ModuleText(NamedTuple):
    """A program's code with `#n` for each of its constants. Programs of one `shape` can share machine code."""

    shape: tuple[tuple[str, str], ...]
    constants: tuple[Constant, ...]
    block_words: int
    stack_words: int


class Module:
    """Collects the functions, constants and scratch memory of one program as they are written."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.memory = Memory(program)
        self.dependents = dependents(program)
        self.end = self.memory.end
        self.constants: list[Constant] = []
        self.functions: list[Assembly] = []
        self.words = 0
        self._places: dict[Hashable, int] = {}
        self._tags: dict[Hashable, int] = {}
        self._callees: dict[Hashable, Callee] = {}
        self._tables: dict[Hashable, Ref] = {}

    def type(self, type: Type) -> str:
        return {"bool": I1, "ints": INTS}.get(type.kind) or f"i{64 * self.memory.width(type)}"

    def constant(self, value: int, type: str = I64) -> Ref:
        self.constants.append(Constant(type, tuple(words_of(value, width(type)))))
        return Ref(type, f"#{len(self.constants) - 1}")

    def table(self, key: Hashable, words: Callable[[], Sequence[int]]) -> Ref:
        if key not in self._tables:
            self.constants.append(Constant("ptr", tuple(words())))
            self._tables[key] = Ref("ptr", f"#{len(self.constants) - 1}")
        return self._tables[key]

    def function(self, key: Hashable, write: Callable[[str], Callee]) -> Callee:
        """The function of this key, which `write` is asked for once, under the name that it is given."""
        if key not in self._callees:
            self._callees[key] = write(f"f{self.number(key)}")
        return self._callees[key]

    def add(self, assembly: Assembly, result: Ref | None = None, aborts: bool = False) -> Callee:
        self.functions.append(assembly)
        self.words += assembly.words
        self.check_size(assembly)
        return assembly.finish(result, aborts)

    def check_size(self, assembly: Assembly) -> None:
        if assembly.words > _MOST_FUNCTION_WORDS or self.words > _MOST_WORDS:
            raise TooLarge

    def number(self, key: Hashable) -> int:
        return self._tags.setdefault(key, len(self._tags))

    def tag(self, key: Hashable) -> str:
        """Tells LLVM that memory of one key never overlaps that of another."""
        return f", !tbaa !{len(METADATA) + 2 * self.number(key) + 1}"

    def scratch(self, key: Hashable, words: int) -> "Region":
        """Words after the state, which are all 0 as a game starts."""
        if key not in self._places:
            self._places[key] = self.end
            self.end += words
        return Region(self._places[key], self.tag(key))

    def control(self, word: Control | Hook) -> "Region":
        return Region(word.value, self.tag(word.name))

    def field(self, field: Field) -> "Region":
        return Region(self.memory.places[field.id], self.tag(("field", field.id)), self.type(field.type))

    def listing(self) -> ModuleText:
        limit_effort(self.functions)
        shape = []
        for each in self.functions:
            params = ", ".join(["ptr %s", *map(str, each.params)])
            linkage = "" if each.name == "play" else "internal fastcc "
            head = f"define {linkage}{each.callee.returns} @{each.name}({params}) nounwind {each.attributes} {{"
            shape.append(("\n".join([head, *each.entry]), "\n".join([*each.lines, "}"])))
        metadata = list(METADATA)
        for number in range(len(self._tags)):
            type = len(metadata)
            metadata += [f'!{type} = !{{!"m{number}", !0, i64 0}}', f"!{type + 1} = !{{!{type}, !{type}, i64 0}}"]
        declarations = sorted({line for each in self.functions for line in each.intrinsics})
        shape.append(("\n".join(declarations), "\n".join(metadata)))
        return ModuleText(tuple(shape), tuple(self.constants), self.end, self.words)


class Region(NamedTuple):
    """An array of values of one type in the game's block."""

    place: int
    tag: str
    type: str = I64

    def of(self, type: str) -> "Region":
        return self._replace(type=type)

    def address(self, f: Assembly, offset: Operand = 0) -> Ref:
        words = width(self.type)
        if isinstance(offset, int):
            return f.word(STATE, self.place + offset * words)
        return f.word(f.word(STATE, self.place), offset if words == 1 else f.op("mul", offset, words))

    def load(self, f: Assembly, offset: Operand = 0) -> Ref:
        return f.load(self.address(f, offset), self.type, self.tag)

    def store(self, f: Assembly, value: Operand, offset: Operand = 0) -> None:
        f.store(self.address(f, offset), value if isinstance(value, Ref) else Ref(self.type, str(value)), self.tag)

    def update(self, f: Assembly, op: str, operand: Operand, offset: Operand = 0) -> Ref:
        result = f.op(op, self.load(f, offset), operand)
        self.store(f, result, offset)
        return result


def link(listings: Sequence[ModuleText]) -> tuple[str, list[list[int]]]:
    """One module for listings of one shape, and for each its own constants: those in which they differ."""
    first = listings[0]
    own_constants: list[list[int]] = [[] for _ in listings]
    places: dict[int, int] = {}
    for number, versions in enumerate(zip(*(listing.constants for listing in listings), strict=True)):
        if len(set(versions)) > 1:
            places[number], longest = len(own_constants[0]), max(len(version.words) for version in versions)
            for words, version in zip(own_constants, versions, strict=True):
                words += [*version.words, *[0] * (longest - len(version.words))]

    def spelt(found: re.Match[str]) -> str:
        number = int(found[1])
        type, words = first.constants[number]
        if number in places:
            return f"%k{number}"
        if type == "ptr":
            return f"@t{number}"
        return str(words[0] if len(words) == 1 else sum(word % 2**64 << 64 * at for at, word in enumerate(words)))

    parts = [
        f"@t{number} = private constant [{len(words)} x i64] [{', '.join(f'i64 {word}' for word in words)}]"
        for number, (type, words) in enumerate(first.constants)
        if type == "ptr" and number not in places
    ]
    for head, body in first.shape:
        used = sorted({int(number) for number in _CONSTANT.findall(body)} & places.keys()) if places else []
        parts += [head, *_constant_loads(used, places, first.constants), _CONSTANT.sub(spelt, body)]
    return "\n".join(parts), own_constants


def _constant_loads(used: list[int], places: dict[int, int], constants: Sequence[Constant]) -> list[str]:
    fixed = f", align 8{FIXED}"
    lines = [
        f"%kp = getelementptr i64, ptr %s, i64 {Control.OWN_CONSTANTS.value}",
        f"%kb = load ptr, ptr %kp{fixed}",
    ] * bool(used)
    for number in used:
        type, address = constants[number].type, f"getelementptr i64, ptr %kb, i64 {places[number]}"
        if type == "ptr":
            lines.append(f"%k{number} = {address}")
        else:
            lines += [f"%ka{number} = {address}", f"%k{number} = load {type}, ptr %ka{number}{fixed}"]
    return lines
