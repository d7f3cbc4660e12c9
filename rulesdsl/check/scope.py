"""The names that one piece of code can see, and the frame that holds their values."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulesdsl.check.bindings import DeclaredParam, Definition, Role
from rulesdsl.check.context import CodeSummary, Context, Deferred
from rulesdsl.diagnostics import NOWHERE, Span
from rulesdsl.program import ir
from rulesdsl.program.model import Param
from rulesdsl.program.types import Type
from rulesdsl.source.tree import Scalar, half_width
from rulesdsl.syntax import nodes


class Variable(NamedTuple):
    """A local name. `kind` is `let`, `parameter` or `loop variable`."""

    slot: int
    type: Type
    kind: str
    span: Span = NOWHERE


class Scope:
    """The local names of one piece of code. Each gets a slot of its own, which means one thing throughout a frame."""

    def __init__(self, context: Context, params: Iterable[Param] = ()) -> None:
        self.context = context
        self.names: dict[str, Variable] = {}
        # What each binding has hidden, so that leaving a block costs no more than the block's own names.
        self._hidden: list[tuple[dict[str, Variable], str, Variable | None]] = []
        self.size = 0
        self.facts = CodeSummary()
        self.first_depth = context.depth
        # The scalar that the nodes being checked were parsed from.
        self.scalar = Scalar("", NOWHERE)
        self.in_do = False
        # Why a name that is bound elsewhere is not bound here.
        self.sees = ""
        # The type that the place of the node being checked calls for, if it is known. Only hints depend on it.
        self.wanted: Type | None = None
        # The slot of the player whose going out stops this code.
        self.owner: int | None = None
        # In a formula that replaces another: that one's function, and its parameters.
        self.base: tuple[Deferred[int], tuple[Param, ...]] | None = None
        # In a scenario or a query: the players by name.
        self.players: dict[str, int] = {}
        # The name that the statement being checked assigns.
        self.target = NOWHERE
        for param in params:
            self.bind(param.name, param.type, "parameter", param.span if isinstance(param, DeclaredParam) else NOWHERE)

    def span(self, node: nodes.Expr | nodes.Statement | nodes.Suffix) -> Span:
        return self.scalar.within(node.start, node.end)

    def name_span(self, node: nodes.Name) -> Span:
        """The place of a name, without any brackets round it."""
        start, end = node.start, node.end
        if end - start != len(node.id):
            start = max(start, half_width(self.scalar.text).find(node.id, start, end))
            end = start + len(node.id)
        return self.scalar.within(start, end)

    def role(self, span: Span) -> Role:
        return "assigned" if span == self.target else "used"

    def slot(self) -> int:
        self.size += 1
        return self.size - 1

    def bind(self, name: str, type: Type, kind: str, span: Span = NOWHERE) -> int:
        self._hidden.append((self.names, name, self.names.get(name)))
        self.names[name] = Variable(self.slot(), type, kind, span)
        if span is not NOWHERE:
            self.context.record(span, Definition("local", name, span), type, "declared")
        return self.size - 1

    def once(self, value: ir.Expr) -> ir.Local:
        """A fresh slot to hold `value`, for code that needs it twice."""
        return ir.Local(self.slot(), value.type, value.span)

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Names bound inside are forgotten at the end."""
        outer, mark = self.names, len(self._hidden)
        try:
            yield
        finally:
            while len(self._hidden) > mark:
                names, name, hidden = self._hidden.pop()
                if hidden is None:
                    del names[name]
                else:
                    names[name] = hidden
            self.names = outer

    def reads_state(self, span: Span) -> None:
        self.facts.changing = self.facts.changing or span
