"""Finds the turns that come nearest to what a file's own conditions ask for, so that play can go on from there.

Each comparison in the file's rules is read whenever its event fires. A turn is kept if it shows a new combination of
their results, or brings the two sides of one closer than ever. Play then returns to the rarest of the kept turns.
Where a rule asks for one particular row, the comparisons are also read as if the event had been for that row. A
combination that only this shows is a near miss: the position is right, and only the throw was wrong.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from random import Random
from typing import NamedTuple

from rulesdsl.diagnostics import Source
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.evaluate.expressions import new_frame
from rulesdsl.evaluate.runtime import STEPS, Code, Fault, Frame, State
from rulesdsl.program import ir
from rulesdsl.program.model import Routine
from rulesdsl.program.types import BOOL, INT
from rulesdsl.program.walk import Node, children, walk

_MOST_PROBES, _MOST_ROWS, _NEAR_MISS_TRIES = 12, 3, 40
_PROBE_STEPS = 2_000
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class AlteredPosition(list[int]):
    """A state that follows from one whose funds were changed, and so may be out of the rules' reach."""


class _Condition(NamedTuple):
    """A condition, and for a comparison of numbers the difference between its sides."""

    holds: Code
    gap: Code | None


class _RoutineConditions(NamedTuple):
    """`frame` is the size that the conditions need. `rows` has each parameter and row that one asks for."""

    frame: int
    conditions: list[_Condition]
    rows: list[tuple[int, int]]


@dataclass
class _KeptTurn:
    position: Sequence[int]
    gap: int
    hits: int = 0
    tries: int = 0


def _conditions(node: Node, routine: Routine, sources: frozenset[Source]) -> Iterator[ir.Expr]:
    """The smallest conditions that can be read as the routine starts."""
    joins = isinstance(node, ir.Binary | ir.Unary) and node.op in ("and", "or", "not")
    if isinstance(node, ir.Expr) and node.type == BOOL and not joins and not isinstance(node, ir.Const):
        nodes = list(walk(node))
        bound = {each.slot for each in nodes if isinstance(each, ir.For | ir.Let)} | set(range(len(routine.params)))
        closed = all(each.slot in bound for each in nodes if isinstance(each, ir.Local))
        if closed and node.span.source in sources and not any(isinstance(each, ir.Roll | ir.Pick) for each in nodes):
            yield node
            return
    for child in children(node):
        yield from _conditions(child, routine, sources)


def _rows_asked_for(conditions: Sequence[ir.Expr]) -> Iterator[tuple[int, int]]:
    for node in conditions:
        match node:
            case ir.Binary("==", ir.Local(slot), ir.Const(int(row), type)) | ir.Binary(
                "==", ir.Const(int(row), type), ir.Local(slot)
            ) if type.kind == "row" and row >= 0:
                yield slot, row


def _results(conditions: Sequence[_Condition], s: State, frame: Frame) -> list[int]:
    """1 or 0 for each, or -1 where it cannot be read: out of its place, a condition has lost its guards."""
    results = []
    for probe in conditions:
        s[STEPS] = _PROBE_STEPS
        try:
            results.append(int(probe.holds(s, frame)))
        except Fault:
            results.append(-1)
    return results


class Steering:
    """Watches the interpreter's games, and says which turns to play again."""

    def __init__(self, interpreter: Interpreter, sources: frozenset[Source]) -> None:
        self._code = interpreter.evaluator.code
        self._finds: dict[Hashable, _KeptTurn] = {}
        self._near_misses: dict[tuple[object, ...], _KeptTurn] = {}
        self.probes: dict[Routine, _RoutineConditions] = {}
        for running, routine in zip(interpreter.program.routines, interpreter.original.routines, strict=True):
            found = {each.span.text: each for node in routine.body for each in _conditions(node, routine, sources)}
            if conditions := list(found.values())[:_MOST_PROBES]:
                rows = list(_rows_asked_for(conditions))[:_MOST_ROWS] if len(conditions) > 1 else []
                self.probes[running] = _RoutineConditions(routine.frame, list(map(self._probe, conditions)), rows)

    def _probe(self, node: ir.Expr) -> _Condition:
        if isinstance(node, ir.Binary) and node.op in _COMPARISONS and node.left.type == INT:
            return _Condition(self._code(node), self._code(ir.Binary("sub", node.left, node.right, INT, node.span)))
        return _Condition(self._code(node), None)

    def observe(self, routine: Routine, values: Frame, s: State, position: Sequence[int]) -> int:
        """`position` is where the turn began. Gives the number of conditions read."""
        size, conditions, rows = self.probes[routine]
        frame, steps = new_frame(values[: len(routine.params)], size), s[STEPS]
        results = _results(conditions, s, frame)
        self._note((routine, *results), 0, position)
        self._near_misses.pop((routine, *results), None)
        for probe, result in zip(conditions, results, strict=True):
            if probe.gap and result >= 0:
                s[STEPS] = _PROBE_STEPS
                self._note((probe, result), abs(probe.gap(s, frame)), position)
        for slot, row in rows:
            key = routine, *_results(conditions, s, [*frame[:slot], row, *frame[slot + 1 :]])
            if key not in self._finds:
                self._near_misses.setdefault(key, _KeptTurn(position, 0)).position = position
        s[STEPS] = steps
        return len(conditions) * (1 + len(rows))

    def _note(self, key: Hashable, gap: int, position: Sequence[int]) -> None:
        find = self._finds.get(key)
        is_better = isinstance(find and find.position, AlteredPosition) and not isinstance(position, AlteredPosition)
        if find is None or gap < find.gap or (gap == find.gap and is_better):
            self._finds[key] = _KeptTurn(position, gap)
        elif gap == find.gap:
            find.hits += 1
            if find.hits.bit_count() == 1 and not isinstance(position, AlteredPosition):
                find.position = position

    def near_miss(self) -> Sequence[int] | None:
        """The start of a turn that needs only another throw. The more conditions it meets, the sooner it comes."""
        waiting = [
            (find.tries - 4 * key.count(1), find)
            for key, find in self._near_misses.items()
            if find.tries < _NEAR_MISS_TRIES
        ]
        if not waiting:
            return None
        find = min(waiting, key=itemgetter(0))[1]
        find.tries += 1
        return find.position

    def promising(self, random: Random) -> Sequence[int] | None:
        """The start of a turn that showed something rare."""
        if not self._finds:
            return None
        find = min(self._finds.values(), key=lambda each: each.hits.bit_length() + each.tries / 3 + 2 * random.random())
        find.tries += 1
        return find.position
