"""Decisions answered by the bots' choice lines, and the invariants that are checked before each."""

from rulesdsl import limits
from rulesdsl.native.assembly import DEPTH, TRUE, Assembly, Callee, Ref
from rulesdsl.native.expressions import Expressions, parameters
from rulesdsl.native.memory import Control
from rulesdsl.native.statements import Routines
from rulesdsl.native.store import Store
from rulesdsl.program import ir
from rulesdsl.program.model import Action, Choice, Decision, Invariant


def write_decision(routines: Routines, name: str, decision: Decision) -> None:
    store, params = routines.store, parameters(routines.store, decision.params)
    f = Assembly(name, [DEPTH, *params])
    arena = store.module.control(Control.ARENA_USED)
    used = arena.load(f)
    f.place("ask")
    f.jump_if(store.is_out(f, params[0]), "return", rarely=True)
    check_invariants(store, f)
    for choice in decision.tactics + decision.defaults:
        action, line = store.program.actions[choice.action], Expressions(store, f, params)
        with line.loops.passes(choice.loop):
            refused = f.fresh()
            frame = _legal(line, [params[slot] for slot in decision.offers[choice.action]], choice, action, refused)
            if choice.loop.keys:
                arena.store(f, used)
            _answered(store, f, decision)
            routines.run(f, action.routine, DEPTH, *frame)
            f.jump("ask" if action.again else "return")
            f.place(refused)
    f.abort_if(TRUE)
    f.place("return")
    store.module.add(f, aborts=True)


def _legal(line: Expressions, bound: list[Ref], choice: Choice, action: Action, refused: str) -> list[Ref]:
    """The action's parameters, past a jump to `refused` for each thing that can be wrong with them."""
    f, given = line.f, [line.value(arg) if arg else None for arg in choice.args]
    frame, tests = bound[:], Expressions(line.store, f, bound)
    for arg, value in zip(action.args, given, strict=True):
        if isinstance(arg.domain, ir.Range):
            low, high = tests.value(arg.domain.low), tests.value(arg.domain.high)
            value = value or low
            within = f.op("and", f.test("sle", low, value), f.test("sle", value, high))
        else:
            rows = tests.value(arg.domain)
            value = value or Ref(rows.type, "0")
            if arg.type.kind == "set":
                within = f.test("eq", f.op("and", value, rows), value)
            else:
                within = f.select(f.test("slt", value, 0), 0, f.has(rows, value))
        f.jump_unless(within, refused)
        tests.slots[len(frame)] = value
        frame.append(value)
    for requirement in action.requires:
        f.jump_unless(tests.value(requirement.holds), refused)
    return frame


def _answered(store: Store, f: Assembly, decision: Decision) -> None:
    control = store.module.control
    answers = control(Control.ANSWERS).update(f, "add", 1)
    steps = control(Control.TURN_STEPS).update(f, "add", f.op("sub", limits.STEPS, control(Control.STEPS).load(f)))
    control(Control.STEPS).store(f, store.module.constant(limits.STEPS - decision.cost))
    f.abort_if(f.op("or", f.test("sgt", answers, limits.TURN_ANSWERS), f.test("sgt", steps, limits.TURN_STEPS)))
    f.abort_if(store.stop_wanted(f))


def check_invariants(store: Store, caller: Assembly) -> None:
    for word in range(store.stale_words):
        with caller.when(caller.test("ne", store.stale.load(caller, word), 0)):
            caller.call(_checker(store, word))


def _checker(store: Store, word: int) -> Callee:
    def write(name: str) -> Callee:
        f = Assembly(name, (), "noinline")
        stale = store.stale.load(f, word)
        store.stale.store(f, 0, word)
        for position, invariant in enumerate(store.program.invariants[64 * word : 64 * word + 64]):
            with f.when(f.test("ne", f.op("and", stale, 1 << position), 0)):
                _check(store, f, invariant)
        return store.module.add(f)

    return store.module.function(("invariants", word), write)


def _check(store: Store, f: Assembly, invariant: Invariant) -> None:
    expressions, done = Expressions(store, f, ()), f.fresh()
    store.charge(f, store.module.constant(invariant.cost))
    with expressions.loops.passes(invariant.loop):
        broken = f.op("xor", expressions.value(invariant.holds), 1)
        if invariant.fatal:
            f.abort_if(broken)
        else:
            f.jump_if(broken, done)
    f.place(done)
