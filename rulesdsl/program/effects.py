"""What running a statement can lead to, and what a write makes out of date."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, assert_never

from rulesdsl.program import ir
from rulesdsl.program.layout import Index, Memo
from rulesdsl.program.model import DREW, ELIMINATED, Program
from rulesdsl.program.types import members
from rulesdsl.program.walk import statements


def _target(statement: ir.Stmt) -> Hashable:
    """What a statement starts: a routine, a decision, a card, or None."""
    match statement:
        case ir.Fire(routine):
            return routine
        case ir.Ask(decision):
            return "ask", decision
        case ir.Draw():
            return "draw"
        case ir.Eliminate():
            return ELIMINATED
        case ir.Bind() | ir.Store() | ir.Transfer() | ir.Shuffle() | ir.Win() | ir.SetTurnOrder() | ir.StopIfOut():
            return None
        case ir.Branch() | ir.Each() | ir.While() | ir.RunRule():
            return None
        case _:
            assert_never(statement)


class Reach:
    """Which statements and routines can come to a statement of some kind, at any remove."""

    def __init__(self, program: Program, sought: Callable[[ir.Stmt], bool]) -> None:
        self._sought = sought
        starters: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
        for routine in (DREW, *range(program.first_card, len(program.routines))):
            starters[routine].append("draw")
        for id, decision in enumerate(program.decisions):
            for action in decision.offers:
                starters[program.actions[action].routine].append(("ask", id))
        pending: list[Hashable] = []
        for id, each in enumerate(program.routines):
            for statement in statements(each.body):
                starters[_target(statement)].append(id)
                if sought(statement):
                    pending.append(id)
        self._found: set[Hashable] = set()
        while pending:
            if (found := pending.pop()) not in self._found:
                self._found.add(found)
                pending += starters[found]

    def routine(self, routine: int) -> bool:
        return routine in self._found

    def block(self, block: Iterable[ir.Stmt]) -> bool:
        return any(self._sought(each) or _target(each) in self._found for each in statements(tuple(block)))


class Dependents(NamedTuple):
    """What a change to one field calls for: a bit for each invariant to check, memos to forget, an index to move.

    `row_memos` forget only the rows that their `invalidates` gives for the row that is written.
    """

    invariants: int
    memos: tuple[Memo, ...]
    row_memos: tuple[Memo, ...]
    where: Index | None


def dependents(program: Program) -> list[Dependents]:
    """By field id."""
    everything = (1 << len(program.fields)) - 1
    invariants = [0] * len(program.fields)
    memos: list[list[Memo]] = [[] for _ in program.fields]
    row_memos: list[list[Memo]] = [[] for _ in program.fields]
    for position, invariant in enumerate(program.invariants):
        for field in members(invariant.reads & everything):
            invariants[field] |= 1 << position
    for function in program.functions:
        if function.memo:
            for field in members(function.memo.reads):
                (row_memos if field in function.memo.invalidates else memos)[field].append(function.memo)
    indexes = {index.field.id: index for index in program.indexes}
    return [
        Dependents(invariants[id], tuple(memos[id]), tuple(row_memos[id]), indexes.get(id))
        for id in range(len(program.fields))
    ]
