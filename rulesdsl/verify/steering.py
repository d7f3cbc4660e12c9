"""Finds the turns that come nearest to what a file's own conditions ask for, so that play can go on from there.

Each comparison in the file's rules is read whenever its event fires. A turn is kept if it shows a new combination of
their results, or brings the two sides of one closer than ever. Play then returns to the rarest of the kept turns.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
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

_MOST_PROBES = 12
_PROBE_STEPS = 2_000
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class _Probe(NamedTuple):
    """A condition, and for a comparison of numbers the difference between its sides."""

    holds: Code
    gap: Code | None


@dataclass
class _Find:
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


class Steering:
    def __init__(self, interpreter: Interpreter, sources: frozenset[Source]) -> None:
        self._code = interpreter.evaluator.code
        self._finds: dict[Hashable, _Find] = {}
        # By the routine that runs: the frame of the one that the checker made, and its conditions.
        self.probes: dict[Routine, tuple[int, list[_Probe]]] = {}
        for running, routine in zip(interpreter.program.routines, interpreter.original.routines, strict=True):
            found = {each.span.text: each for node in routine.body for each in _conditions(node, routine, sources)}
            if found:
                self.probes[running] = routine.frame, [self._probe(e) for e in list(found.values())[:_MOST_PROBES]]

    def _probe(self, node: ir.Expr) -> _Probe:
        if isinstance(node, ir.Binary) and node.op in _COMPARISONS and node.left.type == INT:
            return _Probe(self._code(node), self._code(ir.Binary("sub", node.left, node.right, INT, node.span)))
        return _Probe(self._code(node), None)

    def observe(self, routine: Routine, values: Frame, s: State, position: Sequence[int]) -> int:
        """`position` is where the turn began. Gives the number of conditions read."""
        size, probes = self.probes[routine]
        frame, steps, results = new_frame(values[: len(routine.params)], size), s[STEPS], []
        for probe in probes:
            s[STEPS] = _PROBE_STEPS
            try:
                results.append(int(probe.holds(s, frame)))
                if probe.gap:
                    self._note((probe, results[-1]), abs(probe.gap(s, frame)), position)
            except Fault:
                results.append(-1)
        s[STEPS] = steps
        self._note((routine, *results), 0, position)
        return len(probes)

    def _note(self, key: Hashable, gap: int, position: Sequence[int]) -> None:
        find = self._finds.get(key)
        if find is None or gap < find.gap:
            self._finds[key] = _Find(position, gap)
        elif gap == find.gap:
            find.hits += 1
            if find.hits.bit_count() == 1:
                find.position = position

    def promising(self, random: Random) -> Sequence[int] | None:
        """The start of a turn that showed something rare."""
        if not self._finds:
            return None
        find = min(self._finds.values(), key=lambda each: each.hits.bit_length() + each.tries / 3 + 2 * random.random())
        find.tries += 1
        return find.position
