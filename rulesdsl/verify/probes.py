"""Rewrites a program so that each game records how near it came to each of the author's conditions.

A goal is something that a game may do: run a rule, make a condition true or false, or push a number to an extreme.
Each has a metric of its own, in which an `ir.Probe` keeps the best score. A score packs the distance from the goal,
which is 0 once it is met, with the turn in which the game came that near. For `player.cash > 3000` the distance is
the cash that is missing. Probes stand in place, so a condition is read only where its guards let it be.

The rewritten program plays as the original does. Its state is the original's, then a set of decisions at which the
bots leave out their tactics, which is empty unless the caller fills it, and then the scores.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeVar

from rulesdsl.diagnostics import NOWHERE, Source, Span
from rulesdsl.program import ir, layout
from rulesdsl.program.layout import Field
from rulesdsl.program.model import TURN, Decision, Invariant, Metric, Program, Routine
from rulesdsl.program.types import BOOL, INT, PLAYER
from rulesdsl.program.walk import Node, children, statements, walk
from rulesdsl.verify.causes import inputs, lines_of, tests_of
from rulesdsl.verify.coverage import Part

_N = TypeVar("_N", bound=Node)
_TURNS, _FAR, _LARGE = 2**22, 2**40, 2**38
# The least score of a goal that was met.
MET = _FAR * _TURNS
# Past this many goals there are fewer kinds of them, since each slows the games and lengthens the compile.
_MANY_GOALS, _MOST_GOALS = 200, 600
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_BRANCHES, _STATEMENTS, _EVERYTHING = range(3)


class Goal(NamedTuple):
    """Something that a game may do.

    It may run a `part` of the author's or another `routine`, give a `condition` or a `constant` one some value, bring a
    number to a `hazard` at which it may fail or toward an `extreme`, or break an invariant that is only a `warning`.
    `detail` tells apart the goals of one span: the part's kind and name, or the operator and the value wanted.
    """

    kind: Literal["part", "routine", "condition", "constant", "hazard", "extreme", "warning", "count"]
    span: Span
    detail: tuple[object, ...]


# The first metric is no goal, but the number of moves made.
MOVES = Goal("count", NOWHERE, ())


class ConditionValue(NamedTuple):
    """A condition having the value `holds`, which leads somewhere that the other value does not."""

    span: Span
    holds: bool


class Probed(NamedTuple):
    """`program.metrics` has one metric for each of `goals`. `branches` gives the place of each one's goal.

    It is `whole` unless some kinds of goal had to be left out.
    """

    program: Program
    goals: list[Goal]
    branches: dict[ConditionValue, int]
    whole: bool


def decision_bit(decision: int) -> int:
    """The decision's place in a set of them. In a very large ruleset several share one."""
    return 1 << decision % 62


def distance_of(score: int) -> int:
    return _FAR - score // _TURNS


def turn_of(score: int) -> int:
    return score % _TURNS


def least_score(distance: int) -> int:
    return (_FAR - distance) * _TURNS


def probed(program: Program, sources: frozenset[Source], parts: Sequence[Part]) -> Probed:
    """Needs `limits.deep_stack`."""
    for depth in (_EVERYTHING, _STATEMENTS, _BRANCHES):
        result = _Prober(program, sources, parts, depth).run()
        if len(result.goals) <= _MANY_GOALS:
            break
    return result


def unlimited_funds(program: Program) -> list[Field]:
    """The players' holdings of each resource that the bank has without limit."""
    held = [each for each in program.fields if each.role == "resource" and each.owner == "player"]
    return [each for each in held if program.resources[each.name].supply is None]


def _formulas_in_play(program: Program) -> set[int]:
    """Not those that only texts, the view or reports use, whose conditions no game would be seen to meet."""
    roots: list[Node] = [each for routine in program.routines for each in statements(routine.body)]
    roots += [test for action in program.actions for test in tests_of(action)]
    roots += [part for decision in program.decisions for part in lines_of(decision)]
    roots += [part for each in program.invariants for part in (each.loop, each.holds)]
    return {node.function for node in inputs(program, roots) if isinstance(node, ir.Call)}


def _number(value: int) -> ir.Expr:
    return ir.Const(value, INT, NOWHERE)


def _of(op: ir.BinaryOp, left: ir.Expr, right: ir.Expr | int) -> ir.Expr:
    return ir.Binary(op, left, _number(right) if isinstance(right, int) else right, INT, NOWHERE)


def _clamped(value: ir.Expr) -> ir.Expr:
    return _of("max", _of("min", value, _LARGE), -_LARGE)


def _built_in(field: Field) -> ir.Expr:
    return ir.Load(field, _number(0), field.type, NOWHERE)


def _distance(op: str, gap: ir.Expr, period: int) -> ir.Expr:
    """How far `gap`, the left side less the right, is from making the comparison true. It may be below 0."""
    back = _of("sub", _number(0), gap)
    match op:
        case ">" | ">=":
            return _of("add", back, int(op == ">"))
        case "<" | "<=":
            return _of("add", gap, int(op == "<"))
        case "==":
            # What is divided mostly grows, so a remainder comes to its value from below.
            return _of("%", back, period) if period else _of("max", gap, back)
        case _:
            return _of("sub", _number(1), _of("max", gap, back))


class _Prober:
    def __init__(self, program: Program, sources: frozenset[Source], parts: Sequence[Part], depth: int) -> None:
        self.program, self.sources, self.depth = program, sources, depth
        self.parts = {part[:2]: part.span for part in parts}
        self.fields: dict[Goal, Field] = {}
        self.branches: dict[ConditionValue, int] = {}
        self._rule_spans = {rule.span for rule in program.rules}
        self._untactical = Field(len(program.fields), "", "game", INT, program.state_size)
        self._frame = 0
        self._probe(MOVES, _number(0))
        # Where the code being rewritten stands.
        self._in_statement = self._in_fold = False
        # The slots into which the routine has read its rules' `when`s.
        self._whens: set[int] = set()

    def run(self) -> Probed:
        program = self.program
        routines = [self._routine(id, routine) for id, routine in enumerate(program.routines)]
        self._in_statement, self._whens = False, set()
        functions, actions = [], []
        in_play = _formulas_in_play(program)
        for id, function in enumerate(program.functions):
            self._frame = function.frame
            body = self._rewritten(function.body) if id in in_play else None
            functions.append(
                replace(function, body=self._number_watched(body), frame=self._frame) if body else function
            )
        for action in program.actions:
            self._frame = routines[action.routine].frame
            requires = tuple(replace(each, holds=self._rewritten(each.holds)) for each in action.requires)
            actions.append(replace(action, requires=requires))
            routines[action.routine] = replace(routines[action.routine], frame=self._frame)
        invariants = tuple(map(self._invariant, program.invariants))
        rewritten = replace(
            program,
            routines=tuple(routines),
            functions=tuple(functions),
            actions=tuple(actions),
            invariants=invariants,
            decisions=tuple(self._decision(id, decision) for id, decision in enumerate(program.decisions)),
            fields=(*program.fields, self._untactical, *self.fields.values()),
            metrics=tuple(Metric("", "", field, "") for field in self.fields.values()),
            state_size=program.state_size + 1 + len(self.fields),
            size=program.size + 1 + len(self.fields),
        )
        return Probed(rewritten, list(self.fields), self.branches, self.depth == _EVERYTHING)

    def _invariant(self, invariant: Invariant) -> Invariant:
        self._frame, self._in_fold = invariant.frame, True
        holds = self._rewritten(invariant.holds)
        self._in_fold = False
        if not invariant.fatal:
            # Native code passes over such a breach, so the interpreter has to be told where there was one.
            breach = self._probe(Goal("warning", invariant.span, ()), ir.Const(0, BOOL, holds.span))
            holds = ir.Binary("or", holds, breach, BOOL, holds.span)
        return replace(invariant, holds=holds, frame=self._frame)

    def _decision(self, id: int, decision: Decision) -> Decision:
        left_out = _of("%", _of("/", _built_in(self._untactical), decision_bit(id)), 2)
        wanted = ir.Binary("==", left_out, _number(0), BOOL, NOWHERE)
        lines = (replace(each, loop=ir.Loop((wanted, *each.loop.clauses), each.loop.keys)) for each in decision.tactics)
        return replace(decision, tactics=tuple(lines))

    def _routine(self, id: int, routine: Routine) -> Routine:
        self._frame, self._in_statement, self._whens = routine.frame, True, set()
        first = list(self._extremes()) if id == TURN else []
        if span := self.parts.get((routine.kind, routine.name)):
            first.append(self._passing(Goal("part", span, (routine.kind, routine.name))))
        elif routine.kind != "card" and self.depth > _BRANCHES:
            first.append(self._passing(Goal("routine", routine.span, (id,))))
        if routine.kind == "action":
            first.append(self._counting())
        body = (*first, *map(self._rewritten, routine.body))
        return replace(routine, body=body, frame=self._frame)

    def _extremes(self) -> Iterator[ir.Stmt]:
        """Long games, rich players and poor tables, as each turn begins."""
        yield self._passing(Goal("extreme", NOWHERE, ("long",)), _of("sub", _number(_LARGE), _built_in(layout.TURN)))
        for field in unlimited_funds(self.program):
            held = _clamped(ir.Load(field, ir.Local(0, PLAYER, NOWHERE), INT, NOWHERE))
            yield self._passing(Goal("extreme", NOWHERE, ("rich", field.id)), _of("sub", _number(_LARGE + 1), held))
            # Where every player is poor, one debt can lead to another.
            each, players = ir.Local(self._slot(), PLAYER, NOWHERE), _built_in(layout.REMAINING)
            loop = ir.Loop((ir.For(each.slot, players, NOWHERE),))
            most = ir.Fold("max", loop, _clamped(ir.Load(field, each, INT, NOWHERE)), INT, NOWHERE)
            yield self._passing(Goal("extreme", NOWHERE, ("poor", field.id)), most)

    def _counting(self) -> ir.Stmt:
        """Adds a move to the count, which tells what a game has cost."""
        field = self.fields[MOVES]
        return ir.Store(field, _number(0), _of("add", _built_in(field), 1), NOWHERE)

    def _slot(self) -> int:
        self._frame += 1
        return self._frame - 1

    def _probe(self, goal: Goal, then: ir.Expr, distance: ir.Expr | None = None) -> ir.Expr:
        if goal not in self.fields:
            if len(self.fields) >= _MOST_GOALS and goal.kind != "part":
                return then
            id, start = (first + 1 + len(self.fields) for first in (self._untactical.id, self._untactical.start))
            self.fields[goal] = Field(id, "", "game", INT, start, role="metric")
        score = _number(MET)
        if distance:
            score = _of("sub", score, _of("mul", _of("min", _of("max", distance, 0), _FAR - 1), _TURNS))
        turn = _of("min", _built_in(layout.TURN), _TURNS - 1)
        return ir.Probe(self.fields[goal], _of("add", score, turn), then, then.type, then.span)

    def _passing(self, goal: Goal, distance: ir.Expr | None = None) -> ir.Stmt:
        return ir.Bind(self._slot(), self._probe(goal, _number(0), distance), NOWHERE)

    def _is_own(self, node: ir.Expr) -> bool:
        """Whether the author wrote it, and it can have more than one value."""
        if node.span.source not in self.sources or node.span in self._rule_spans:
            return False
        return any(isinstance(each, ir.Load | ir.Local | ir.Call | ir.Roll | ir.Pick) for each in walk(node))

    @property
    def _steers(self) -> bool:
        """Whether the code being rewritten gets more goals than its branches."""
        return self.depth >= (_STATEMENTS if self._in_statement and not self._in_fold else _EVERYTHING)

    def _rewritten(self, node: _N) -> _N:
        result: Any
        match node:
            case ir.Const() | ir.Local():
                return node
            case ir.If(test) | ir.Branch(test) | ir.While(test):
                has_else = isinstance(node, ir.If) or (isinstance(node, ir.Branch) and bool(node.otherwise))
                # A rule that is replaced is chosen by an `If`, whose other side is no branch of the author's.
                result = self._below(node, test=self._branch(test, has_else and node.span not in self._rule_spans))
            case ir.Bind(_, value, span) if span in self._rule_spans and value.type == BOOL:
                result = replace(node, value=self._branch(value, False))
                self._whens.add(node.slot)
            case ir.RunRule(rule) if (part := ("rule", self.program.rules[rule].name)) in self.parts:
                body = self._below(node).body
                result = replace(node, body=(self._passing(Goal("part", self.parts[part], part)), *body))
            case ir.Loop(clauses) if self._in_statement and (not self._in_fold or self._steers):
                filters = [self._rewritten(c) if isinstance(c, ir.For) else self._branch(c, False) for c in clauses]
                result = self._below(node, clauses=tuple(filters))
            case ir.Fold():
                outer, self._in_fold = self._in_fold, True
                result = self._below(node)
                self._in_fold = outer
                result = self._condition(node, result)
            case ir.Binary("or", left, right) if not self._in_fold and self._is_own(node):
                result = replace(node, left=self._alternative(left), right=self._alternative(right))
            case ir.Binary() | ir.Unary() | ir.Load() | ir.Lookup() | ir.Call() if node.type == BOOL:
                result = self._condition(node, self._below(node))
            case _:
                result = self._hazards(self._below(node))
        return result  # type: ignore[no-any-return]

    def _below(self, node: _N, **given: Any) -> _N:
        """The node with its children rewritten, but for those that are `given`."""
        below = set(children(node))
        for key, part in vars(node).items():
            if key not in given and type(part) is tuple and part and part[0] in below:
                given[key] = tuple(map(self._rewritten, part))
            elif key not in given and not isinstance(part, tuple) and part in below:
                given[key] = self._rewritten(part)
        return replace(node, **given)

    def _alternative(self, side: ir.Expr) -> ir.Expr:
        chained = isinstance(side, ir.Binary) and side.op == "or"
        return self._rewritten(side) if chained or not self._steers else self._branch(side, False)

    def _branch(self, test: ir.Expr, has_else: bool) -> ir.Expr:
        rewritten = self._rewritten(test)
        stands_for_when = isinstance(test, ir.Local) and test.slot in self._whens
        if stands_for_when or test.span.source not in self.sources or test.span in self._rule_spans:
            return rewritten
        goals = _goals_of(test, "condition" if self._is_own(test) else "constant")
        if (
            not isinstance(rewritten, ir.If | ir.Let)
            or goals[True] not in self.fields
            or isinstance(test, ir.If | ir.Let)
        ):
            rewritten = self._outcomes(goals, rewritten)
        for holds in (True, False)[: 1 + has_else]:
            if goals[holds] in self.fields:
                self.branches[ConditionValue(test.span, holds)] = self.fields[goals[holds]].id - self._untactical.id - 1
        return rewritten

    def _outcomes(self, goals: dict[bool, Goal], test: ir.Expr) -> ir.Expr:
        yes, no = (ir.Const(value, BOOL, test.span) for value in (1, 0))
        sides = (self._probe(goals[False], yes, _number(1)), self._probe(goals[True], no, _number(1)))
        return ir.If(test, self._probe(goals[True], sides[0]), self._probe(goals[False], sides[1]), BOOL, test.span)

    def _condition(self, written: ir.Expr, node: ir.Expr) -> ir.Expr:
        """Goals for both values of a condition that is not made of others."""
        if node.type != BOOL or not self._steers or not self._is_own(written):
            return node
        goals = _goals_of(written)
        match written, node:
            case ir.Binary(_, plain), ir.Binary(op, left, right) if op in _OPPOSITE and left.type == INT:
                a, b, gap = (ir.Local(self._slot(), INT, side.span) for side in (left, right, node))
                result: ir.Expr = replace(node, left=a, right=b)
                for holds, wanted in ((True, op), (False, _OPPOSITE[op])):
                    result = self._probe(goals[holds], result, _distance(wanted, gap, _period(plain)))
                for local, value in ((gap, _of("sub", _clamped(a), _clamped(b))), (b, right), (a, left)):
                    result = ir.Let(local.slot, value, result, BOOL, node.span)
                return result
            case _, ir.Binary("and" | "or") | ir.Unary("not"):
                return node
        # The filters of a formula's loops are its hottest code, and without a probe they become operations on sets.
        return node if self._in_fold and not self._in_statement else self._outcomes(goals, node)

    def _hazards(self, node: Any) -> Any:
        """Goals for the values at which a statement or an operator fails, and for what the author's fields hold."""
        match node:
            case ir.Transfer(amount, giver, _, overdraws, span) if self._steers and span.source in self.sources:
                amount, place = self._number_watched(amount), giver.offset
                if not overdraws and isinstance(
                    place.operand if isinstance(place, ir.Some) else place, ir.Const | ir.Local
                ):
                    amount = self._watched(
                        amount, span, "left", lambda n: _of("add", _of("sub", _clamped(giver), n), 1)
                    )
                return replace(node, amount=amount)
            case ir.Fire(_, args):
                return replace(node, args=tuple(map(self._number_watched, args)))
            case ir.Store(field, _, value, span) if field.role == "state" and field.span.source in self.sources:
                if field.type == INT and self._steers and not isinstance(value, ir.Const):
                    high = self._watched(value, span, "high", lambda n: _of("sub", _number(_LARGE + 1), n))
                    return replace(node, value=self._watched(high, span, "low", lambda n: _of("add", n, _LARGE + 1)))
            case ir.Binary("/" | "%", _, right) if self._steers and self._is_own(right):
                return replace(node, right=self._watched(right, right.span, "zero", lambda n: _distance("==", n, 0)))
            case ir.Binary("item", _, right) if self._steers and self._is_own(right):
                high = self._watched(right, right.span, "high", lambda n: _of("sub", _number(_LARGE + 1), n))
                return replace(node, right=self._number_watched(high))
        return node

    def _number_watched(self, value: ir.Expr) -> ir.Expr:
        """A goal for a number that the author works out going below 0, which few rules expect."""
        if value.type != INT or isinstance(value, ir.Local) or not self._steers or not self._is_own(value):
            return value
        return self._watched(value, value.span, "negative", lambda n: _of("add", n, 1))

    def _watched(self, value: ir.Expr, span: Span, name: str, distance: Any) -> ir.Expr:
        held = ir.Local(self._slot(), INT, value.span)
        probe = self._probe(
            Goal("extreme" if name in ("high", "low") else "hazard", span, (name,)), held, distance(_clamped(held))
        )
        return ir.Let(held.slot, value, probe, INT, value.span)


def _goals_of(test: ir.Expr, kind: Literal["condition", "constant"] = "condition") -> dict[bool, Goal]:
    op = test.op if isinstance(test, ir.Binary | ir.Unary) else ""
    return {holds: Goal(kind, test.span, (op, holds)) for holds in (True, False)}


def _period(side: ir.Expr) -> int:
    """What a remainder is taken by, or 0."""
    match side:
        case ir.Binary("%", _, ir.Const(int(divisor))) if 0 < divisor < _LARGE:
            return divisor
    return 0
