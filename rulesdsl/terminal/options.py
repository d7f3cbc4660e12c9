"""Which moves a person can make now."""

from collections.abc import Iterable
from functools import cache

from rulesdsl.engine.moves import Answer
from rulesdsl.engine.session import Session
from rulesdsl.program import ir
from rulesdsl.program.model import Decision, Program
from rulesdsl.program.text import holes
from rulesdsl.program.walk import Node, statements, walk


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
        surveys = {id: session.legal.listing(id) for id in session.question.decision.offers}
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
