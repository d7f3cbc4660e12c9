"""Which moves a person can make now. They cannot all be listed, so a search looks for the first two."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.moves import Answer
from rulesdsl.engine.session import Session
from rulesdsl.evaluate.runtime import Fault
from rulesdsl.program import ir
from rulesdsl.program.model import Action, Argument, Decision, Program, Requirement
from rulesdsl.program.text import holes
from rulesdsl.program.types import members
from rulesdsl.program.walk import Node, statements, walk

# How many moves are tried where one argument is open, and where several are.
_TRIES_OF_ONE, _TRIES_OF_MANY = 2500, 200


class Survey(NamedTuple):
    """Up to two legal moves. With fewer, `whole` is whether there is surely no other."""

    found: list[Answer]
    whole: bool

    @property
    def possible(self) -> bool:
        return bool(self.found) or not self.whole

    @property
    def only(self) -> Answer | None:
        return self.found[0] if self.whole and len(self.found) == 1 else None


class _Enough(Exception):
    pass


def survey(session: Session, id: int, earlier: Sequence[int] = ()) -> Survey:
    """The moves of one action that begin with the arguments `earlier`."""
    action, found = session.naming.program.actions[id], list[Answer]()
    tries = _TRIES_OF_ONE if len(action.args) - len(earlier) == 1 else _TRIES_OF_MANY

    def search(args: list[int]) -> None:
        nonlocal tries
        tries -= 1
        if tries < 0 or len(found) == 2:
            raise _Enough
        if len(args) == len(action.args):
            if not session.refusal(answer := session.move(id, args)):
                found.append(answer)
        elif not early_refusal(session, id, args):
            for value in _values(action.args[len(args)], session.domain(id, args)):
                search([*args, value])

    try:
        search(list(earlier))
    except (_Enough, RulesetError):
        # A mistake in the rules is reported when somebody makes the move that meets it.
        return Survey(found, False)
    return Survey(found, True)


def _values(arg: Argument, domain: int | tuple[int, int]) -> Iterable[int]:
    if isinstance(domain, tuple):
        return range(domain[0], domain[1] + 1)
    return members(domain) if arg.type.kind == "row" else _subsets(domain)


def _subsets(rows: int) -> Iterator[int]:
    subset = 0
    yield subset
    while subset := subset - rows & rows:
        yield subset


def early_refusal(session: Session, id: int, args: Sequence[int]) -> Requirement | None:
    """A requirement that reads no argument after these, and fails."""
    action = session.naming.program.actions[id]
    for requirement in action.requires:
        # One that cannot be worked out may rely on an earlier one, which needs more arguments.
        with suppress(Fault), limits.deep_stack():
            if _needs(action, requirement) <= len(args):
                frame = session.move(id, args)[1]
                if not session.naming.evaluate(requirement.holds, session.s, frame):
                    return requirement
    return None


@cache
def _needs(action: Action, requirement: Requirement) -> int:
    """How many arguments it takes to judge a requirement and to word its refusal."""
    nodes = walk(requirement.holds, *holes(requirement.about))
    read = {node.slot - action.bound for node in nodes if isinstance(node, ir.Local)}
    return max((position + 1 for position in range(len(action.args)) if position in read), default=0)


@cache
def puts_out(program: Program, id: int) -> bool:
    """Whether an action can eliminate the player who takes it, with no further question."""
    pending, seen = [(program.actions[id].routine, 0)], set()
    while pending:
        if (entry := pending.pop()) not in seen:
            seen.add(entry)
            routine, player = entry
            for statement in statements(program.routines[routine].body):
                match statement:
                    case ir.Eliminate(ir.Local(slot)) if slot == player:
                        return True
                    case ir.Fire(fired, args):
                        passed = [at for at, arg in enumerate(args) if isinstance(arg, ir.Local) and arg.slot == player]
                        pending += [(fired, slot) for slot in passed]
    return False


def is_grave(program: Program, id: int) -> bool:
    return program.actions[id].name in program.view.confirm or puts_out(program, id)


class Menu:
    """The actions that the asked player can take, and what can be settled without asking."""

    def __init__(self, session: Session) -> None:
        self.program = program = session.naming.program
        surveys = {id: survey(session, id) for id in session.question.decision.offers}
        self.surveys = {id: found for id, found in surveys.items() if found.possible}
        # What ends the question comes first, and what ends the player's game last.
        self.actions = sorted(self.surveys, key=lambda id: (is_grave(program, id), program.actions[id].again))
        self.default = session.default()

    @property
    def harmless(self) -> bool:
        """Whether Enter may take the default unconfirmed. One that keeps the question open gives something up."""
        return not is_grave(self.program, self.default[0]) and not self.program.actions[self.default[0]].again

    @property
    def forced(self) -> Answer | None:
        """The one answer, if there is no other but a way out of the game that other questions offer too."""
        real = [id for id in self.actions if id == self.default[0] or not self._standing_exit(id)]
        return self.surveys[real[0]].only if len(real) == 1 and not is_grave(self.program, real[0]) else None

    def _standing_exit(self, id: int) -> bool:
        return puts_out(self.program, id) and sum(id in each.offers for each in self.program.decisions) > 1


@cache
def reads_secrets(program: Program, decision: Decision, tactics: bool) -> bool:
    """Whether a decision's prompt, defaults or arguments, or else its tactics, can tell of a secret field."""
    pending: list[Node] = [*holes(decision.prompt)]
    pending += [arg.domain for id in decision.offers for arg in program.actions[id].args]
    for choice in decision.defaults + (decision.tactics if tactics else ()):
        pending += [choice.loop, *filter(None, choice.args)]
    return reaches_secret(program, pending)


def reaches_secret(program: Program, nodes: Iterable[Node]) -> bool:
    pending, called = list(nodes), set[int]()
    while pending:
        for node in walk(pending.pop()):
            if isinstance(node, ir.Load | ir.Where) and node.field.secret:
                return True
            if isinstance(node, ir.Call) and node.function not in called:
                called.add(node.function)
                pending.append(program.functions[node.function].body)
    return False
