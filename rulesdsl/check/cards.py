"""Works out how people tell a card from the others: its aliases, and the amounts that it pays or charges."""

from collections.abc import Iterator, Sequence

from rulesdsl.check import templates
from rulesdsl.check.context import Context
from rulesdsl.evaluate.wording import amount
from rulesdsl.program import ir
from rulesdsl.program.model import Routine
from rulesdsl.program.text import CardWords
from rulesdsl.program.types import INT
from rulesdsl.program.walk import statements

_Around = tuple[str, str]
_DEEPEST = 3


def check_cards(context: Context, routines: Sequence[Routine]) -> tuple[CardWords, ...]:
    """Each card's words. Its amounts are read from its `do`, so a layer that changes them cannot leave them stale."""
    cards, units = context.rows["card"], _Units(context, routines)
    found = []
    for entry, routine in zip(cards.entries, routines[len(routines) - len(cards.ids) :], strict=True):
        amounts = (amount(each, around) for value, around in units.paid(routine.body) for each in _numbers(value))
        aliases = () if "aliases" in cards.columns else templates.aliases(context, entry.body)
        found.append(CardWords(aliases, tuple(dict.fromkeys(amounts))))
    return tuple(found)


class _Units:
    """Knows which values are amounts: those that are transferred, or that an event's sentence shows as a resource."""

    def __init__(self, context: Context, routines: Sequence[Routine]) -> None:
        self._context, self._routines = context, routines
        self._of_events: dict[tuple[int, int], dict[int, _Around]] = {}

    def paid(self, block: ir.Block, depth: int = 0) -> Iterator[tuple[ir.Expr, _Around]]:
        for statement in statements(block):
            if isinstance(statement, ir.Transfer) and statement.giver.field.name in self._context.resources:
                with self._context.attempt():
                    yield statement.amount, templates.around(self._context, statement.giver.field.name)
            elif isinstance(statement, ir.Fire) and depth < _DEEPEST:
                units = self._of_event(statement.routine, depth + 1)
                yield from ((arg, units[slot]) for slot, arg in enumerate(statement.args) if slot in units)

    def _of_event(self, event: int, depth: int) -> dict[int, _Around]:
        if (event, depth) not in self._of_events:
            routine = self._routines[event]
            shown = [each for part in routine.sentence.parts if not isinstance(part, str) for each in part]
            self._of_events[event, depth] = {
                value.slot: around
                for value, around in (*self.paid(routine.body, depth), *shown)
                if around and isinstance(value, ir.Local)
            }
        return self._of_events[event, depth]


def _numbers(value: ir.Expr) -> list[int]:
    """A constant amount, or the constant rates of one that varies: the 25 of `25 * count(shops)` or `dues(p, 25)`."""
    if (whole := _constant(value)) is not None:
        return [whole]
    parts: Sequence[ir.Expr] = ()
    if isinstance(value, ir.Binary) and value.op == "+":
        return _numbers(value.left) + _numbers(value.right)
    if isinstance(value, ir.Binary) and value.op == "*":
        parts = (value.left, value.right)
    # Beside another number, as in `percent_of(worth, 10)`, a constant is no amount.
    elif isinstance(value, ir.Call) and all(arg.type != INT or _constant(arg) is not None for arg in value.args):
        parts = value.args
    return [number for number in map(_constant, parts) if number is not None]


def _constant(value: ir.Expr) -> int | None:
    if isinstance(value, ir.Const) and value.type == INT and isinstance(value.value, int):
        return value.value
    if isinstance(value, ir.Binary) and value.op in ("+", "-", "*", "/"):
        left, right = _constant(value.left), _constant(value.right)
        if left is not None and right:
            return {"+": left + right, "-": left - right, "*": left * right, "/": left // right}[value.op]
    return None
