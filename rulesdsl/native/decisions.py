"""Decisions answered by the bots' choice lines, and the invariants that are checked before each."""

from collections.abc import Callable, Sequence

from rulesdsl import limits
from rulesdsl.native.assembly import DEPTH, TRUE, Assembly, Callee, Ref, StackSlot
from rulesdsl.native.expressions import ExpressionEmitter, parameters
from rulesdsl.native.memory import Control
from rulesdsl.native.statements import RoutineEmitter
from rulesdsl.native.store import StateEmitter
from rulesdsl.program import ir
from rulesdsl.program.model import Action, Choice, Decision, Invariant

# Gives an argument's value from its position and its domain: a set, or the two ends of a range.
ArgumentSource = Callable[[int, Sequence[Ref]], Ref]


class DecisionEmitter:
    """Writes the function of one decision: a search of its choice lines, and then the action that one of them gave."""

    def __init__(self, routines: RoutineEmitter, name: str, id: int) -> None:
        self.routines, self.store, self.id = routines, routines.store, id
        self.decision = routines.program.decisions[id]
        self.params = parameters(self.store, self.decision.params)
        self.f = Assembly(name, [DEPTH, *self.params])
        # For each action that can be taken, its label and the variables of its arguments.
        self._taken: dict[int, tuple[str, list[StackSlot]]] = {}

    def write(self) -> None:
        f, store, arena = self.f, self.store, self.store.module.control(Control.ARENA_USED)
        used = arena.load(f)
        f.place("ask")
        f.jump_if(store.is_out(f, self.params[0]), "return", rarely=True)
        check_invariants(store, f)
        self.before_tactics()
        for choice in self.decision.tactics:
            self._line(choice, used)
        f.place("defaults")
        for choice in self.decision.defaults:
            self._line(choice, used)
        self.no_line_left()
        for id, (label, variables) in self._taken.items():
            f.place(label)
            self.run(id, [f.get(variable) for variable in variables])
            f.jump("ask" if store.program.actions[id].again else "return")
        f.place("return")
        store.module.add(f, aborts=True)

    def before_tactics(self) -> None:
        """The player is about to be asked."""

    def line_is_legal(self, refused: str) -> None:
        """A line has a legal move, which is taken unless this jumps to `refused`."""

    def no_line_left(self) -> None:
        self.f.abort_if(TRUE)
        self.f.jump("return")

    def bound(self, action: int) -> list[Ref]:
        """The decision's parameters that the action's frame begins with."""
        return [self.params[slot] for slot in self.decision.offers[action]]

    def take(self, action: int, args: Sequence[Ref]) -> None:
        """Jump to the one place where this action is run."""
        f = self.f
        if action not in self._taken:
            self._taken[action] = f.fresh(), [f.variable(arg) for arg in args]
        label, variables = self._taken[action]
        for variable, arg in zip(variables, args, strict=True):
            f.set(variable, arg)
        f.jump(label)

    def run(self, action: int, args: Sequence[Ref]) -> None:
        _answered(self.store, self.f, self.decision)
        self.routines.run(self.f, self.store.program.actions[action].routine, DEPTH, *self.bound(action), *args)

    def _line(self, choice: Choice, arena_used: Ref) -> None:
        f, line = self.f, ExpressionEmitter(self.store, self.f, self.params)
        action = self.store.program.actions[choice.action]
        with line.loops.passes(choice.loop):
            refused, given = f.fresh(), [line.value(arg) if arg else None for arg in choice.args]

            def argument(position: int, domain: Sequence[Ref]) -> Ref:
                return given[position] or (domain[0] if len(domain) == 2 else Ref(domain[0].type, "0"))

            args = legal_arguments(self.store, f, action, self.bound(choice.action), argument, refused)
            self.line_is_legal(refused)
            if choice.loop.keys:
                self.store.module.control(Control.ARENA_USED).store(f, arena_used)
            self.take(choice.action, args)
            f.place(refused)


def legal_arguments(
    store: StateEmitter, f: Assembly, action: Action, bound: Sequence[Ref], argument: ArgumentSource, refused: str
) -> list[Ref]:
    """An action's arguments, past a jump to `refused` for each thing that can be wrong with them."""
    args: list[Ref] = []
    tests = ExpressionEmitter(store, f, bound)
    for position, arg in enumerate(action.args):
        if isinstance(arg.domain, ir.Range):
            low, high = tests.value(arg.domain.low), tests.value(arg.domain.high)
            value = argument(position, (low, high))
            within = f.op("and", f.test("sle", low, value), f.test("sle", value, high))
        else:
            rows = tests.value(arg.domain)
            value = argument(position, (rows,))
            if arg.type.kind == "set":
                within = f.test("eq", f.op("and", value, rows), value)
            else:
                within = f.select(f.test("slt", value, 0), 0, f.has(rows, value))
        f.jump_unless(within, refused)
        tests.slots[len(bound) + position] = value
        args.append(value)
    for requirement in action.requires:
        f.jump_unless(tests.value(requirement.holds), refused)
    return args


def _answered(store: StateEmitter, f: Assembly, decision: Decision) -> None:
    control = store.module.control
    answers = control(Control.ANSWERS).update(f, "add", 1)
    steps = control(Control.TURN_STEPS).update(f, "add", f.op("sub", limits.STEPS, control(Control.STEPS).load(f)))
    control(Control.STEPS).store(f, store.module.constant(limits.STEPS - decision.cost))
    f.abort_if(f.op("or", f.test("sgt", answers, limits.TURN_ANSWERS), f.test("sgt", steps, limits.TURN_STEPS)))


def check_invariants(store: StateEmitter, caller: Assembly) -> None:
    for word in range(store.stale_words):
        with caller.when(caller.test("ne", store.stale.load(caller, word), 0)):
            caller.call(_checker(store, word))


def _checker(store: StateEmitter, word: int) -> Callee:
    def write(name: str) -> Callee:
        f = Assembly(name, (), "noinline")
        stale = store.stale.load(f, word)
        store.stale.store(f, 0, word)
        for position, invariant in enumerate(store.program.invariants[64 * word : 64 * word + 64]):
            with f.when(f.test("ne", f.op("and", stale, 1 << position), 0)):
                _check(store, f, invariant)
        return store.module.add(f)

    return store.module.function(("invariants", word), write)


def _check(store: StateEmitter, f: Assembly, invariant: Invariant) -> None:
    expressions, done = ExpressionEmitter(store, f, ()), f.fresh()
    store.charge(f, store.module.constant(invariant.cost))
    with expressions.loops.passes(invariant.loop):
        broken = f.op("xor", expressions.value(invariant.holds), 1)
        if invariant.fatal:
            f.abort_if(broken)
        else:
            f.jump_if(broken, done)
    f.place(done)
