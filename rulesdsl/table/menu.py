"""The menu of a decision: the actions that a person can take, and what need not be asked."""

from collections.abc import Iterable
from functools import cache

from rulesdsl.engine.moves import Answer
from rulesdsl.engine.secrets import may_know
from rulesdsl.engine.session import Session
from rulesdsl.program import ir
from rulesdsl.program.model import Decision, Program
from rulesdsl.program.text import holes
from rulesdsl.program.walk import Node, statements, walk


@cache
def eliminates(program: Program, id: int) -> bool:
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


def needs_confirmation(program: Program, id: int) -> bool:
    return program.actions[id].name in program.view.confirm or eliminates(program, id)


def is_harmless(program: Program, id: int) -> bool:
    """Whether a default may be taken unconfirmed. One that keeps the question open gives something up."""
    return not needs_confirmation(program, id) and not program.actions[id].again


class Menu:
    """The actions that the asked player can take, and what can be settled without asking."""

    def __init__(self, session: Session) -> None:
        self.program = program = session.naming.program
        listings = {id: session.legal.listing(id) for id in session.question.decision.offers}
        self.listings = {id: found for id, found in listings.items() if found.possible}
        # What ends the question comes first, and what ends the player's game last.
        self.actions = sorted(
            self.listings, key=lambda id: (needs_confirmation(program, id), program.actions[id].again)
        )
        self.default = session.default()

    @property
    def harmless(self) -> bool:
        return is_harmless(self.program, self.default[0])

    @property
    def forced(self) -> Answer | None:
        """The one answer, if there is no other but a way out of the game that other questions offer too."""
        real = [id for id in self.actions if id == self.default[0] or not self._is_general_exit(id)]
        return self.listings[real[0]].only if len(real) == 1 and not needs_confirmation(self.program, real[0]) else None

    def _is_general_exit(self, id: int) -> bool:
        return eliminates(self.program, id) and sum(id in each.offers for each in self.program.decisions) > 1


@cache
def reads_secrets(program: Program, decision: Decision, tactics: bool) -> bool:
    """Whether a decision's prompt, defaults or arguments, or else its tactics, can tell of a secret field."""
    pending: list[Node] = [*holes(decision.prompt)]
    pending += [arg.domain for id in decision.offers for arg in program.actions[id].args]
    for choice in decision.defaults + (decision.tactics if tactics else ()):
        pending += [choice.loop, *filter(None, choice.args)]
    return reaches_secret(program, pending)


def reaches_secret(program: Program, nodes: Iterable[Node]) -> bool:
    """Whether these expressions, or the formulas that they call, read what not everyone may know."""
    pending, called = list(nodes), set[int]()
    while pending:
        for node in walk(pending.pop()):
            if isinstance(node, ir.Load | ir.Where) and not may_know(None, node.field, None):
                return True
            if isinstance(node, ir.Call) and node.function not in called:
                called.add(node.function)
                pending.append(program.functions[node.function].body)
    return False
