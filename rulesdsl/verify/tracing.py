"""Replays a turn on the unoptimised program, with every statement marked, to see what led to it."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import RulesetError, Span
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.engine.moves import arguments_of
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.invariants import breaches
from rulesdsl.evaluate.runtime import MACHINE, STEPS, Fault, Frame, State, Watcher
from rulesdsl.program import ir, layout
from rulesdsl.program.model import Program, Routine, Rule
from rulesdsl.verify.biased_chance import MoveInput
from rulesdsl.verify.render_check import MOST_RENDERED, RenderCheck

Replay = Callable[[Naming, Watcher], object]
_REDUCED_STEPS, _REDUCED_ANSWERS = 20_000, 500
_ENDLESS = "this turn does not end"


def identity(fault: Fault) -> tuple[object, ...]:
    """What two faults share if they are one mistake. Where a limit is passed depends on how the turn began."""
    if fault.code == "limit":
        return fault.code, str(fault.message[0])[: len(_ENDLESS)]
    return fault.code, fault.span.source.name, fault.span.start


class ReplayWatcher(Watcher):
    """Counts what runs in a replay, and hands each sentence to `render_check`, if there is one.

    With `limited`, the limits are so near that passing them is quick.
    """

    def __init__(self, limited: bool, render_check: RenderCheck | None = None) -> None:
        self.limited, self.render_check = limited, render_check
        self.entered = 0

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        self.entered += 1
        machine = s[MACHINE]
        if self.render_check and self.entered < MOST_RENDERED:
            self.render_check.text(routine.sentence, s, frame)
        if self.limited:
            withheld = max(0, s[STEPS] - _REDUCED_STEPS)
            s[STEPS] -= withheld
            machine.steps -= withheld
            if machine.answers > _REDUCED_ANSWERS:
                raise Fault("limit", routine.span, _ENDLESS)


class FieldWrite(NamedTuple):
    """A statement changed a field. `trail` has it and those that led to it, and `actions` the actions among them."""

    field: int
    trail: tuple[Span, ...]
    actions: tuple[str, ...]


class WriteTrace(ReplayWatcher):
    """Replays a turn, and keeps its last `writes` and `moves`, the oldest first.

    The last `unchecked` writes came after the invariants last held. `fault` is set if the replay meets the one that is
    `expected`, and `s` is the state in which it stopped.
    """

    def __init__(self, program: Program, players: Sequence[str], expected: Fault | None) -> None:
        self._open: list[tuple[Routine, Span]] = []
        self._marks: dict[Rule, ir.Stmt] = {}
        self._first_mark = len(program.rules)
        routines = tuple(replace(routine, body=self._marked(routine.body)) for routine in program.routines)
        marked = replace(program, routines=routines, rules=(*program.rules, *self._marks))
        self.naming = Naming(Interpreter(marked, marked), players)
        super().__init__(expected is not None and expected.code == "limit", RenderCheck(self.naming))
        self.expected = expected
        self.fault: Fault | None = None
        self.s: State | None = None
        self.writes: deque[FieldWrite] = deque(maxlen=500)
        self.moves: deque[MoveInput] = deque(maxlen=_REDUCED_ANSWERS)
        self.unchecked = 0
        self._actions = {routines[action.routine]: id for id, action in enumerate(program.actions)}
        self.invariant = next((i for i in program.invariants if expected and i.holds.span == expected.span), None)
        self._breaches = self.invariant and breaches(self.invariant, self.naming.interpreter.evaluator)
        # For the values of the invariant's variables at each breach, the write that it followed.
        self._broken_by: dict[tuple[int, ...], FieldWrite | None] = {}
        self._unjudged: list[FieldWrite] | None = None

    def run(self, replay: Replay) -> None:
        try:
            replay(self.naming, self)
        except Fault as again:
            self.fault = again if self.expected and identity(again) == identity(self.expected) else None
        except RulesetError:
            pass

    def breaking_write(self) -> FieldWrite | None:
        """The last write before which the expected fault's invariant held, for the rows for which it does not."""
        if self.s and self.fault:
            self._judge(self.s)
        return next(iter(self._broken_by.values()), None) if self.fault else None

    def _judge(self, s: State) -> None:
        """Follow the invariant through the last statement's writes."""
        if self.invariant and self._breaches and self._unjudged != []:
            frame, s = [0] * (self.invariant.frame + 1), s[:]
            s[STEPS] = limits.STEPS
            with suppress(Fault):
                now = [tuple(frame[slot] for slot in self.invariant.variables) for _ in self._breaches(s, frame)]
                write = self._unjudged[-1] if self._unjudged else None
                self._broken_by = {rows: self._broken_by.get(rows, write) for rows in now}
        self._unjudged = []

    def _marked(self, block: ir.Block) -> ir.Block:
        """Each statement as a nameless rule of its own, so that watchers and faults are told of it."""
        return tuple(map(self._mark, block))

    def _mark(self, node: ir.Stmt) -> ir.Stmt:
        match node:
            case ir.StopIfOut():
                return node
            case ir.RunRule():
                return replace(node, body=self._marked(node.body))
            case ir.Branch():
                node = replace(node, then=self._marked(node.then), otherwise=self._marked(node.otherwise))
            case ir.Each() | ir.While():
                node = replace(node, body=self._marked(node.body))
        self._marks[Rule("", (), "", node.span)] = node
        return ir.RunRule(self._first_mark + len(self._marks) - 1, (node,), node.span)

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(routine.name for routine, _ in reversed(self._open) if routine.kind == "action")

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        super().enter(routine, frame, s)
        self._open.append((routine, routine.span))
        self.s = s
        if (id := self._actions.get(routine)) is not None:
            self.moves.append(MoveInput(frame[0], id, tuple(arguments_of(self.naming.program, (id, frame)))))
            self.unchecked = 0

    def leave(self, s: State) -> None:
        self._open.pop()

    def rule(self, rule: Rule, s: State) -> None:
        node = self._marks.get(rule)
        if node is None:
            return
        self._open[-1] = self._open[-1][0], node.span
        self._judge(s)
        trail = tuple(span for _, span in reversed(self._open)) if written_by(node) else ()
        self._unjudged = [FieldWrite(field, trail, self.actions) for field in written_by(node)]
        self.writes += self._unjudged
        self.unchecked += len(self._unjudged)


def written_by(node: ir.Stmt) -> tuple[int, ...]:
    match node:
        case ir.Store(field) if field.role != "metric":
            return (field.id,)
        case ir.Transfer(_, giver, taker):
            return giver.field.id, taker.field.id
        case ir.Eliminate():
            return (layout.REMAINING.id,)
        case _:
            return ()


def is_mark(phrase: object) -> bool:
    return phrase == ["in rule "]
