"""What a piece of code depends on: the formulas, parameters, cells and fields that it reads."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping

from rulesdsl.diagnostics import Span
from rulesdsl.program import ir
from rulesdsl.program.model import Action, Decision, Program
from rulesdsl.program.text import holes
from rulesdsl.program.walk import Node, children, statements, walk

_STATEMENTS = ir.Stmt.__args__


def tests_of(action: Action) -> list[Node]:
    """What decides whether the action is legal."""
    return [*(arg.domain for arg in action.args), *(each.holds for each in action.requires)]


def lines_of(decision: Decision) -> list[Node]:
    """The code of its choice lines."""
    lines = decision.tactics + decision.defaults
    return [*(line.loop for line in lines), *(arg for line in lines for arg in line.args if arg)]


def inputs(program: Program, roots: Iterable[Node], lets: Mapping[Node, list[ir.Expr]] | None = None) -> Iterator[Node]:
    """The nodes and all that they read, nearest first, through formulas and `lets` but not into blocks."""
    pending, seen = deque(roots), set()
    while pending:
        node = pending.popleft()
        if node not in seen:
            seen.add(node)
            yield node
            pending += [child for child in children(node) if not isinstance(child, _STATEMENTS)]
            pending += lets.get(node, ()) if lets else ()
            if isinstance(node, ir.Call):
                pending.append(program.functions[node.function].body)


class CodeIndex:
    """Finds the nodes of an unoptimised program by their spans."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.at: defaultdict[Span, list[Node]] = defaultdict(list)
        self._bound: dict[Node, list[ir.Expr]] = {}
        roots: list[Node] = [function.body for function in program.functions]
        for routine in program.routines:
            roots += [*routine.body, *holes(routine.sentence)]
            self._link_lets(routine.body)
        for action in program.actions:
            roots += [*tests_of(action), *(hole for each in action.requires for hole in holes(each.about))]
        for decision in program.decisions:
            roots += [*lines_of(decision), *holes(decision.prompt)]
        for node in walk(*roots, *(part for each in program.invariants for part in (each.loop, each.holds))):
            if not isinstance(node, ir.Loop | ir.Range | ir.RunRule):
                self.at[node.span].append(node)

    def _link_lets(self, body: ir.Block) -> None:
        values: defaultdict[int, list[ir.Expr]] = defaultdict(list)
        for statement in statements(body):
            if isinstance(statement, ir.Bind):
                values[statement.slot].append(statement.value)
        self._bound.update({node: values[node.slot] for node in walk(*body) if isinstance(node, ir.Local)})

    def inputs(self, roots: Iterable[Node]) -> Iterator[Node]:
        return inputs(self.program, roots, self._bound)

    def fields(self, roots: Iterable[Node]) -> set[int]:
        return {node.field.id for node in self.inputs(roots) if isinstance(node, ir.Load)}
