"""Replays a failure on the unoptimised program, with every statement marked, to see what led to it."""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rulesdsl.diagnostics import RulesetError, Span
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import MACHINE, STEPS, Fault, Frame, State, Watcher
from rulesdsl.program import ir, layout
from rulesdsl.program.model import Program, Routine, Rule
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
    """`writes` run from the oldest. The last `unchecked` of them came after the invariants last held."""

    def __init__(self, program: Program, limited: bool) -> None:
        super().__init__(limited)
        self.writes: deque[FieldWrite] = deque(maxlen=500)
        self.unchecked = 0
        self.taken: Counter[str] = Counter()
        self.fault: Fault | None = None
        self._open: list[tuple[Routine, Span]] = []
        self._marks: dict[Rule, ir.Stmt] = {}
        self._first_mark = len(program.rules)
        routines = tuple(replace(routine, body=self._marked(routine.body)) for routine in program.routines)
        self.program = replace(program, routines=routines, rules=(*program.rules, *self._marks))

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
        if routine.kind == "action":
            self.taken[routine.name] += 1
            self.unchecked = 0

    def leave(self, s: State) -> None:
        self._open.pop()

    def rule(self, rule: Rule, s: State) -> None:
        node = self._marks.get(rule)
        if node is None:
            return
        self._open[-1] = self._open[-1][0], node.span
        for field in written_by(node):
            self.writes.append(FieldWrite(field, tuple(span for _, span in reversed(self._open)), self.actions))
            self.unchecked += 1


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


def trace(naming: Naming, fault: Fault, replay: Replay) -> WriteTrace:
    """The trace's `fault` is None if the replay does not meet the same mistake."""
    traced = WriteTrace(naming.interpreter.original, fault.code == "limit")
    again = Naming(Interpreter(traced.program, traced.program), naming.players)
    traced.render_check = RenderCheck(again)
    try:
        replay(again, traced)
    except Fault as again:
        traced.fault = again if identity(again) == identity(fault) else None
    except RulesetError:
        pass
    return traced
