"""Rewrites a program so that play works out the holes of the author's texts, which native code otherwise never does.

A text that the author did not write is included if it uses one of the author's formulas.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesdsl.diagnostics import NOWHERE, Source
from rulesdsl.program import ir, layout
from rulesdsl.program.model import TURN, Choice, Decision, Function, Param, Program, Routine
from rulesdsl.program.text import Template, holes
from rulesdsl.program.types import BOOL, INT, PLAYERS, Type
from rulesdsl.verify.causes import inputs

# The view has a line for every square, so it is worked out in one turn of this many.
VIEW_TURNS = 16
_FALSE = ir.Const(0, BOOL, NOWHERE)


def with_texts_checked(program: Program, written: Program, sources: frozenset[Source]) -> Program:
    """`written` is the program as it was before it was given probes."""
    return _TextChecks(program, written, sources).run()


def is_own(program: Program, sources: frozenset[Source], *values: ir.Expr) -> bool:
    """Whether the author wrote any of these values, or a formula that they use."""
    read = (node for node in inputs(program, values) if not isinstance(node, ir.Loop | ir.Range))
    return any(node.span.source in sources for node in read)


def _locals(params: Sequence[Param]) -> tuple[ir.Local, ...]:
    return tuple(ir.Local(slot, param.type, NOWHERE) for slot, param in enumerate(params))


class _TextChecks:
    """Each check is a call that is false, unless it fails."""

    def __init__(self, program: Program, written: Program, sources: frozenset[Source]) -> None:
        self.program, self.written, self.sources = program, written, sources
        self.functions = list(program.functions)

    def run(self) -> Program:
        program, actions = self.program, []
        for action in program.actions:
            args, requires = _locals(program.routines[action.routine].params), []
            for each in action.requires:
                check = self._text(each.about, args)
                holds = ir.Binary("or", each.holds, check, BOOL, each.holds.span) if check else each.holds
                requires.append(replace(each, holds=holds))
            actions.append(replace(action, requires=tuple(requires)))
        routines = tuple(self._routine(id, routine) for id, routine in enumerate(program.routines))
        decisions = tuple(map(self._decision, program.decisions))
        functions = tuple(self.functions)
        return replace(program, routines=routines, decisions=decisions, actions=tuple(actions), functions=functions)

    def _text(self, template: Template, args: Sequence[ir.Local]) -> ir.Expr | None:
        values = [hole for hole in holes(template) if not isinstance(hole, ir.Local | ir.Const)]
        values = [hole for hole in values if is_own(self.written, self.sources, hole)]
        body: ir.Expr = _FALSE
        for slot, hole in enumerate(reversed(values), template.frame):
            body = ir.Let(slot, hole, body, BOOL, hole.span)
        if not values:
            return None
        given = tuple(args[: template.params])
        params = tuple(Param("", arg.type) for arg in given)
        self.functions.append(Function("text", params, body, template.frame + len(values), NOWHERE))
        return ir.Call(len(self.functions) - 1, given, BOOL, body.span)

    def _routine(self, id: int, routine: Routine) -> Routine:
        row, unused = routine.frame, routine.frame + 1
        checks = [self._text(routine.sentence, _locals(routine.params)), self._view(row) if id == TURN else None]
        first = [ir.Bind(unused + n, check, NOWHERE) for n, check in enumerate(checks) if check]
        return replace(routine, body=(*first, *routine.body), frame=routine.frame + 4) if first else routine

    def _decision(self, decision: Decision) -> Decision:
        check = self._text(decision.prompt, _locals(decision.params))
        if check is None:
            return decision
        last = decision.defaults[-1]
        never = Choice("prompt", ir.Loop((check,)), last.action, (None,) * len(last.args), NOWHERE)
        return replace(decision, tactics=(never, *decision.tactics))

    def _view(self, slot: int) -> ir.Expr | None:
        check: ir.Expr = _FALSE
        for each in self._view_checks(slot):
            check = ir.Binary("or", check, each, BOOL, NOWHERE)
        turn, every, last = ir.Load(layout.TURN, _number(0), INT, NOWHERE), _number(VIEW_TURNS), _number(1)
        due = ir.Binary("==", ir.Binary("%", turn, every, INT, NOWHERE), last, BOOL, NOWHERE)
        return None if check is _FALSE else ir.Binary("and", due, check, BOOL, NOWHERE)

    def _view_checks(self, slot: int) -> Iterator[ir.Expr]:
        view, functions = self.program.view, self.written.functions
        players = ir.Load(layout.REMAINING, _number(0), PLAYERS, NOWHERE)
        squares = ir.Const((1 << len(self.program.rows["square"].ids)) - 1, Type("set", "square"), NOWHERE)
        for rows, lines in ((players, (*view.standings, *view.holdings)), (squares, view.details), (None, view.stock)):
            args = (ir.Local(slot, Type("row", rows.type.row), NOWHERE),) if rows else ()
            for line in lines:
                check = self._text(line.show, args)
                if line.when is not None and (check or is_own(self.written, self.sources, functions[line.when].body)):
                    check = ir.Binary("and", ir.Call(line.when, args, BOOL, NOWHERE), check or _FALSE, BOOL, NOWHERE)
                if check:
                    yield (
                        ir.Fold("any", ir.Loop((ir.For(slot, rows, NOWHERE),)), check, BOOL, NOWHERE) if rows else check
                    )


def _number(value: int) -> ir.Expr:
    return ir.Const(value, INT, NOWHERE)
