"""The closures that judge a move and that choose a bot's, shared by all the games of a program."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from rulesdsl.evaluate.expressions import Evaluator, new_frame
from rulesdsl.evaluate.loops import passes
from rulesdsl.evaluate.runtime import Code, Fault, Frame, State
from rulesdsl.program import ir
from rulesdsl.program.model import Action, Argument, Choice, Decision, Program, Requirement
from rulesdsl.program.text import holes
from rulesdsl.program.walk import walk

Reason = Argument | Requirement
Refuse = Callable[[State, Frame], Reason | None]


class Question(NamedTuple):
    """A decision that waits for its answer. The frame starts with the player and the decision's parameters."""

    decision: Decision
    frame: Frame

    @property
    def player(self) -> int:
        return int(self.frame[0])


# An action and its frame.
Answer = tuple[int, Frame]
Choose = Callable[[State, Frame], Answer]


class StagedRequirement(NamedTuple):
    """A requirement, with how many of the action's arguments it takes to judge it and to word its refusal."""

    requirement: Requirement
    holds: Code
    to_judge: int
    to_word: int


class Moves:
    """Makes, on first use, the closures for each action's domains and refusals and for each decision's bots."""

    def __init__(self, program: Program, evaluator: Evaluator) -> None:
        self.program = program
        self.evaluator = evaluator
        self.domains = cache(self._domains)
        self.requirements = cache(self._requirements)
        self.refuser = cache(self._refuser)
        self.chooser = cache(self._chooser)

    def frame(self, question: Question, action: int, args: Sequence[Any]) -> Frame:
        """The frame for an action on offer. An argument that is left out is None until it has been checked."""
        bound = [question.frame[slot] for slot in question.decision.offers[action]]
        return new_frame([*bound, *args], self.program.routines[self.program.actions[action].routine].frame)

    def _domains(self, action: int) -> list[Code]:
        """For each argument, a closure that gives a set or the two ends of a range."""

        def domain(source: ir.Expr | ir.Range) -> Code:
            if not isinstance(source, ir.Range):
                return self.evaluator.code(source)
            low, high = self.evaluator.code(source.low), self.evaluator.code(source.high)
            return lambda s, f: (low(s, f), high(s, f))

        return [domain(arg.domain) for arg in self.program.actions[action].args]

    def _requirements(self, id: int, action: Action) -> list[StagedRequirement]:
        """`action` is as the checker left it, where every read of an argument is still in plain sight."""
        return [
            StagedRequirement(
                each,
                self.evaluator.code(each.holds),
                _arguments_read(action, written.holds),
                _arguments_read(action, written.holds, *holes(written.about)),
            )
            for each, written in zip(self.program.actions[id].requires, action.requires, strict=True)
        ]

    def _refuser(self, id: int) -> Refuse:
        """A closure that names the first thing wrong with a move, and fills in the arguments left out."""
        action = self.program.actions[id]
        slots = range(action.bound, action.bound + len(action.args))
        args = list(zip(slots, action.args, self.domains(id), strict=True))
        requires = [(self.evaluator.code(each.holds), each) for each in action.requires]

        def refuse(s: State, f: Frame) -> Reason | None:
            for slot, arg, domain in args:
                allowed = domain(s, f)
                if f[slot] is None:
                    f[slot] = allowed[0] if arg.type.kind == "int" else arg.type.zero
                if not admits(arg, allowed, f[slot]):
                    return arg
            for holds, requirement in requires:
                if not holds(s, f):
                    return requirement
            return None

        return refuse

    def _chooser(self, decision: Decision, tactics: bool) -> Choose:
        """A closure that takes the first legal candidate of the tactics, if wanted, and then of the defaults."""
        choices = decision.tactics + decision.defaults if tactics else decision.defaults
        lines = [(*passes(each.loop, self.evaluator.code), self._candidate(decision, each), each) for each in choices]

        def choose(s: State, f: Frame) -> Answer:
            for slot, values, candidate, choice in lines:
                try:
                    for f[slot] in values(s, f):
                        if frame := candidate(s, f):
                            return choice.action, frame
                except Fault as fault:
                    fault.through("choice line", choice.name, (), f, choice.span)
                    raise
            message = f"no line of the `default` of `{decision.name}` is legal here"
            hint = "end `default` with an action that can always be taken"
            raise Fault("no-default", decision.defaults[-1].span, message, hint=hint)

        return choose

    def _candidate(self, decision: Decision, choice: Choice) -> Code:
        """A closure that gives the frame of the line's move, if it is legal."""
        action, span = self.program.actions[choice.action], choice.span
        bound = [ir.Local(slot, decision.params[slot].type, span) for slot in decision.offers[choice.action]]
        left_out: Any = None
        args = [arg or ir.Const(left_out, each.type, span) for arg, each in zip(choice.args, action.args, strict=True)]
        arguments = self.evaluator.arguments([*bound, *args], self.program.routines[action.routine].frame)
        if not action.args and not action.requires:
            return arguments
        refuse = self.refuser(choice.action)
        return lambda s, f: None if refuse(s, frame := arguments(s, f)) else frame


def _arguments_read(action: Action, *exprs: ir.Expr) -> int:
    places = (node.slot - action.bound for node in walk(*exprs) if isinstance(node, ir.Local))
    return max((place + 1 for place in places if 0 <= place < len(action.args)), default=0)


def arguments_of(program: Program, answer: Answer) -> list[int]:
    """The arguments of a move, without the rest of its frame."""
    action = program.actions[answer[0]]
    return answer[1][action.bound : action.bound + len(action.args)]


def admits(arg: Argument, allowed: Any, value: int) -> bool:
    if arg.type.kind == "int":
        return bool(allowed[0] <= value <= allowed[1])
    return bool(value >= 0 and allowed >> value & 1) if arg.type.kind == "row" else not value & ~allowed
