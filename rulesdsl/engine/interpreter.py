"""The closures of one program's routines, decisions and invariants. They are shared by all its games."""

from functools import cache, cached_property
from typing import Any

from rulesdsl import limits
from rulesdsl.engine.blocks import Closure, Waiting, is_out
from rulesdsl.engine.moves import Choose, Moves, Question
from rulesdsl.engine.statements import StatementCompiler
from rulesdsl.engine.store import StateStore
from rulesdsl.evaluate.expressions import Evaluator, new_frame
from rulesdsl.evaluate.invariants import breach, breaches
from rulesdsl.evaluate.runtime import DECLARED, MACHINE, STALE, STEPS, Code, Fault, Frame, State, charge, out_of_steps
from rulesdsl.program import ir, layout
from rulesdsl.program.effects import Reach
from rulesdsl.program.model import Decision, Program, Routine

_REMAINING, _EVERYONE = layout.REMAINING.start, layout.EVERYONE.start


class Interpreter:
    """Runs a program's routines. `program` may be `original` optimised, whose own invariants explain a breach."""

    def __init__(self, program: Program, original: Program, bots_only: bool = False) -> None:
        self.program = program
        self.original = original
        self.evaluator = Evaluator(program.functions, program.tables, program.indexes)
        self.store = StateStore(program)
        self.moves = Moves(program, self.evaluator)
        self._asks = Reach(program, lambda statement: isinstance(statement, ir.Ask) and not bots_only)
        self.statements = StatementCompiler(self)
        self._calls: dict[int, Closure] = {}
        self._bodies: list[Code | None] = [None] * len(program.routines)
        self._askers: dict[int, Code] = {}
        self._breaches = cache(lambda position: breaches(program.invariants[position], self.evaluator))

    @cached_property
    def for_bots(self) -> "Interpreter":
        """A faster one for games with a bot in every seat, in which no statement ever waits."""
        return Interpreter(self.program, self.original, bots_only=True)

    def waits(self, statement: ir.Stmt) -> bool:
        return self._asks.block([statement])

    def perform(self, s: State, routine: int, *args: Any) -> Waiting:
        run, waits = self.call(routine)
        result = run(s, new_frame(args, self.program.routines[routine].frame))
        if waits:
            yield from result

    def call(self, routine: int) -> Closure:
        """Runs a routine in the frame that it is given."""
        if routine not in self._calls:
            self._calls[routine] = self.call_with(routine, None)
        return self._calls[routine]

    def call_with(self, id: int, arguments: Code | None) -> Closure:
        """Runs a routine in the frame that `arguments` makes from the caller's."""
        routine, bodies = self.program.routines[id], self._bodies
        owner, cost, has_body = routine.owner, routine.cost, bool(routine.body)

        def enter(s: State, f: Frame) -> Code | None:
            if s[_EVERYONE] != s[_REMAINING] and owner is not None and is_out(s, f[owner]):
                return None
            machine = s[MACHINE]
            machine.depth += 1
            s[STEPS] -= cost
            if machine.depth > limits.EVENT_DEPTH:
                raise _too_deep(routine)
            if s[STEPS] < 0:
                raise out_of_steps(routine.span)
            if machine.watch:
                machine.watch.enter(routine, f, s)
            return bodies[id] or self._body(id)

        def leave(s: State) -> None:
            machine = s[MACHINE]
            machine.depth -= 1
            if machine.watch:
                machine.watch.leave(s)

        def plain(s: State, f: Frame) -> None:
            f = arguments(s, f) if arguments else f
            machine = s[MACHINE]
            try:
                if machine.watch or machine.depth >= limits.EVENT_DEPTH or s[STEPS] < cost:
                    if run := enter(s, f):
                        run(s, f)
                        leave(s)
                # The usual case does the same in place, which saves two calls for each event.
                elif owner is None or f[owner] < 0 or s[_REMAINING] >> f[owner] & 1 or not is_out(s, f[owner]):
                    s[STEPS] -= cost
                    if has_body:
                        machine.depth += 1
                        (bodies[id] or self._body(id))(s, f)
                        machine.depth -= 1
            except Fault as fault:
                fault.through(routine.kind, routine.name, routine.params, f, routine.span)
                raise

        def waiting(s: State, f: Frame) -> Waiting:
            f = arguments(s, f) if arguments else f
            try:
                if run := enter(s, f):
                    yield from run(s, f)
                    leave(s)
            except Fault as fault:
                fault.through(routine.kind, routine.name, routine.params, f, routine.span)
                raise

        return Closure(waiting, True) if self._asks.routine(id) else Closure(plain)

    def _body(self, routine: int) -> Code:
        """Compiled at the first call, which also lets events fire each other in a circle."""
        body = self._bodies[routine] = self.statements.block(self.program.routines[routine].body).run
        return body

    def asking(self, decision: int) -> Code:
        if decision not in self._askers:
            self._askers[decision] = self._asker(self.program.decisions[decision])
        return self._askers[decision]

    def _asker(self, decision: Decision) -> Code:
        actions = self.program.actions
        answers = {id: (*self.call(actions[id].routine), actions[id].again) for id in decision.offers}
        choose: Choose | None = None

        def ask(s: State, f: Frame) -> Waiting:
            nonlocal choose
            machine, again = s[MACHINE], True
            try:
                while again and s[_REMAINING] >> f[0] & 1:
                    if s[STALE]:
                        self.check_invariants(s)
                    if machine.bots >> f[0] & 1:
                        choose = choose or self.moves.chooser(decision, True)
                        action, frame = choose(s, f)
                    else:
                        action, frame = yield Question(decision, f)
                    machine.answers += 1
                    machine.steps += limits.STEPS - s[STEPS]
                    s[STEPS] = limits.STEPS - decision.cost
                    if machine.answers > limits.TURN_ANSWERS or machine.steps > limits.TURN_STEPS:
                        raise _endless(decision, actions[action].name, machine.answers > limits.TURN_ANSWERS)
                    run, waits, again = answers[action]
                    if waits:
                        yield from run(s, frame)
                    else:
                        run(s, frame)
            except Fault as fault:
                fault.through("decision", decision.name, decision.params, f, decision.span)
                raise

        return ask

    def check_invariants(self, s: State) -> None:
        """Check those that read something which has changed."""
        stale, s[STALE] = s[STALE], 0
        for position in DECLARED[stale]:
            invariant = self.program.invariants[position]
            charge(s, invariant.cost, invariant.span)
            frame = [0] * (invariant.frame + 1)
            try:
                broken = any(self._breaches(position)(s, frame))
            except Fault as fault:
                fault.through("invariant", invariant.name, (), frame, invariant.span)
                raise
            if broken and (invariant.fatal or invariant.name not in s[MACHINE].warnings):
                found = breach(self.original.invariants[position], self.evaluator, s[:], frame)
                if invariant.fatal:
                    raise found
                s[MACHINE].warnings[invariant.name] = found


def _too_deep(routine: Routine) -> Fault:
    message = f"events nest deeper than the limit of {limits.EVENT_DEPTH}, at `{routine.name}`"
    return Fault("limit", routine.span, message, hint="a rule probably fires the event that it is on; give it a `when`")


def _endless(decision: Decision, action: str, by_answers: bool) -> Fault:
    limit = f"{limits.TURN_ANSWERS:,} answers" if by_answers else f"{limits.TURN_STEPS:,} steps"
    hint = f"the last answer was `{action}`; an action with `again` needs a requirement that it uses up"
    return Fault(
        "limit", decision.span, f"this turn does not end: it is past the limit of {limit} in one turn", hint=hint
    )
