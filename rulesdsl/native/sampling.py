"""Native code that tests a move from outside, or draws moves of one action until it has a legal one.

It is the counterpart of `LegalMoves.sample` in `engine/legal.py`, and favours the same values: small subsets, and
numbers at or near the ends of their range.
"""

from collections.abc import Sequence

from rulesdsl import limits
from rulesdsl.native.assembly import FALSE, I64, TRUE, Assembly, Callee, Ref
from rulesdsl.native.chance import below
from rulesdsl.native.decisions import legal_arguments
from rulesdsl.native.expressions import parameters
from rulesdsl.native.memory import Control, Hook
from rulesdsl.native.playback import TapedState
from rulesdsl.native.tape import NoteWord
from rulesdsl.program import layout
from rulesdsl.program.model import Argument
from rulesdsl.program.types import NO_ROW

# The size of a subset is one of these, and -1 stands for the whole set.
_SIZES = (0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 3, -1)
_NEAR = 20


def try_move(store: TapedState, caller: Assembly, id: int, bound: Sequence[Ref]) -> Ref:
    """Whether the move in hand is legal. If it has any `TRIES`, its arguments are drawn first.

    This spends none of the game's steps or random numbers.
    """
    action, module, places = store.program.actions[id], store.module, store.format.places[id]
    if not action.args and not action.requires:
        return TRUE

    def write(name: str) -> Callee:
        params = parameters(store, store.program.routines[action.routine].params[: action.bound])
        f, steps = Assembly(name, params, "noinline"), module.control(Control.STEPS)
        tries, steps_left, legal = store.peek(f, Hook.MOVE, NoteWord.TRIES.value), steps.load(f), f.variable(FALSE)

        def argument(position: int, domain: Sequence[Ref]) -> Ref:
            with f.when(f.test("ne", tries, 0)):
                store.poke(f, Hook.MOVE, places[position], _draw(store, f, action.args[position], domain))
            store.poke(f, Hook.MOVE, NoteWord.DRAWN.value, position + 1)
            return store.peek(f, Hook.MOVE, places[position], module.type(action.args[position].type))

        with store.second_generator(f):
            with f.counting(0, f.intrinsic("smax.i64", I64, tries, Ref(I64, "1")) if action.args else 1):
                steps.store(f, limits.STEPS)
                store.poke(f, Hook.MOVE, NoteWord.DRAWN.value, 0)
                legal_arguments(store, f, action, params, argument, "refused")
                f.set(legal, TRUE)
                f.jump("done")
                f.place("refused")
            f.place("done")
        steps.store(f, steps_left)
        store.poke(f, Hook.MOVE, NoteWord.DRAWN.value, -1)
        return module.add(f, f.get(legal))

    return caller.call(module.function(("try", id), write), *bound)


def _draw(store: TapedState, f: Assembly, arg: Argument, domain: Sequence[Ref]) -> Ref:
    if arg.type.kind == "int":
        return f.call(store.module.function("draw number", lambda name: _number(store, name)), *domain)
    rows = f.op("and", domain[0], store.read(f, layout.EVERYONE)) if arg.type.row == "player" else domain[0]
    return f.call((_subset if arg.type.kind == "set" else _member)(store, rows.type), rows)


def _number(store: TapedState, name: str) -> Callee:
    """Of an empty range it gives the lower end, which is then refused."""
    low, high, module = Ref(I64, "%low"), Ref(I64, "%high"), store.module
    f = Assembly(name, [low, high], "noinline")
    anywhere, way = below(module, f, f.op("add", f.op("sub", high, low), 1)), below(module, f, 8)
    favourite, count = f.variable(high), store.peek(f, Hook.FAVOURITES, 0)
    with f.when(f.test("ne", count, 0)):
        chosen = store.peek(f, Hook.FAVOURITES, f.op("add", below(module, f, count), 1))
        f.set(favourite, f.op("add", chosen, f.op("sub", below(module, f, 3), 1)))
    offsets = (f.op("urem", anywhere, _NEAR + 1), anywhere, f.op("lshr", anywhere, f.op("add", below(module, f, 4), 1)))
    number = low
    for position, other in enumerate((high, f.get(favourite), *(f.op("add", low, offset) for offset in offsets))):
        number = f.select(f.test("eq", way, position), other, number)
    return module.add(f, f.intrinsic("smax.i64", I64, low, f.intrinsic("smin.i64", I64, high, number)))


def _member(store: TapedState, type: str) -> Callee:
    def write(name: str) -> Callee:
        rows = Ref(type, "%rows")
        f = Assembly(name, [rows], "noinline")
        rest = f.variable(rows)
        with f.counting(0, below(store.module, f, f.size(rows))):
            f.set(rest, f.op("and", f.get(rest), f.op("sub", f.get(rest), 1)))
        return store.module.add(f, f.select(f.test("eq", rows, 0), NO_ROW, f.lowest(f.get(rest))))

    return store.module.function(("draw member", type), write)


def _subset(store: TapedState, type: str) -> Callee:
    def write(name: str) -> Callee:
        rows, module = Ref(type, "%rows"), store.module
        f = Assembly(name, [rows], "noinline")
        size = f.load(f.word(module.table("subset sizes", lambda: _SIZES), below(module, f, len(_SIZES))))
        rest = f.variable(rows)
        with f.counting(0, size), f.when(f.test("ne", f.get(rest), 0)):
            f.set(rest, f.op("xor", f.get(rest), f.bit(f.call(_member(store, type), f.get(rest)), type)))
        return module.add(f, f.select(f.test("slt", size, 0), rows, f.op("xor", rows, f.get(rest))))

    return store.module.function(("draw subset", type), write)
