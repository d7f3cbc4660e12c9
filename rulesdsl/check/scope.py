"""The names that one piece of code can see, and the frame that holds their values."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulesdsl.check.context import Context, Deferred, Facts
from rulesdsl.diagnostics import NOWHERE, Span
from rulesdsl.program import ir
from rulesdsl.program.model import Param
from rulesdsl.program.types import Type
from rulesdsl.source.tree import Scalar
from rulesdsl.syntax import nodes


class Variable(NamedTuple):
    """A local name. `kind` is `let`, `parameter` or `loop variable`."""

    slot: int
    type: Type
    kind: str


class Scope:
    """Each binding gets a slot of its own, so a slot means one thing throughout a frame."""

    def __init__(self, context: Context, params: Iterable[Param] = ()) -> None:
        self.context = context
        self.names: dict[str, Variable] = {}
        # What each binding has hidden, so that leaving a block costs no more than the block's own names.
        self._hidden: list[tuple[dict[str, Variable], str, Variable | None]] = []
        self.size = 0
        self.facts = Facts()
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
        for name, type in params:
            self.bind(name, type, "parameter")

    def span(self, node: nodes.Expr | nodes.Statement | nodes.Suffix) -> Span:
        return self.scalar.within(node.start, node.end)

    def slot(self) -> int:
        self.size += 1
        return self.size - 1

    def bind(self, name: str, type: Type, kind: str) -> int:
        self._hidden.append((self.names, name, self.names.get(name)))
        self.names[name] = Variable(self.slot(), type, kind)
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
