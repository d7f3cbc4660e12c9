"""Standing maximums: a person's order to answer one question again and again, as in an auction, up to an amount."""

from contextlib import suppress
from typing import Any, NamedTuple

from rulesdsl.engine.moves import Question
from rulesdsl.engine.records import IllegalMove, Move
from rulesdsl.table.table import Table

# Two orders would outbid each other a unit at a time. After so many answers, each raise is a fortieth more.
_SMALL_RAISES, _LARGE_RAISE = 40, 40


class StandingOrder(NamedTuple):
    """`question` is the decision's name and arguments, and `place` how many inputs the game had by then."""

    action: str
    most: int
    question: list[Any]
    place: int


def takes_an_amount(table: Table, action: str) -> bool:
    """Whether the open decision offers this action as its answer, with one amount that everybody hears."""
    pending = table.session.pending
    offers = pending.decision.offers if isinstance(pending, Question) else ()
    actions = (table.session.naming.program.actions[id] for id in offers)
    found = next((each for each in actions if each.name == action and not (each.secret or each.again)), None)
    return found is not None and [arg.type.kind for arg in found.args] == ["int"]


def new_order(table: Table, action: str, most: int) -> StandingOrder:
    """An order for the open decision."""
    return StandingOrder(action, most, _question(table), len(table.session.inputs))


def _question(table: Table) -> list[Any]:
    decision, frame = table.session.question
    return [decision.name, *frame[1 : len(decision.params)]]


def holds(table: Table, order: StandingOrder) -> bool:
    """Whether its question is still going round: it is open, and nothing but answers to it has happened since."""
    session = table.session
    if not isinstance(session.pending, Question) or _question(table) != order.question:
        return False
    offers, since = session.pending.decision.offers, session.inputs[order.place :]
    return order.place <= len(session.inputs) and all(
        each.kind == "move" and each.values[0] in offers for each in since
    )


def carry_out(table: Table, seat: int, order: StandingOrder) -> bool:
    """Answer for the asked seat with the least amount that is allowed. False if that is too much, or is refused."""
    domain = table.domain(seat, order.action)
    if domain and domain.values and (least := domain.values[0]) <= order.most:
        hurried = len(table.session.inputs) - order.place > _SMALL_RAISES
        amount = min(least + hurried * abs(least) // _LARGE_RAISE, order.most, domain.values[-1])
        with suppress(IllegalMove):
            table.submit(seat, Move(order.action, {domain.name: amount}))
            return True
    return False
