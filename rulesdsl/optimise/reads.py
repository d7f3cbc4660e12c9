"""Which fields an expression reads only at one row, so that a write elsewhere leaves its remembered value good."""

from collections.abc import Mapping, Sequence

from rulesdsl.optimise.facts import Facts
from rulesdsl.program import ir
from rulesdsl.program.model import Function
from rulesdsl.program.walk import children


class Reads:
    def __init__(self, facts: Mapping[ir.Expr, Facts], functions: Sequence[Function]) -> None:
        self._facts = facts
        self._functions = functions
        self._of_calls: dict[int, int] = {}

    def elsewhere(self, node: ir.Expr, slot: int) -> int:
        """The fields that the node may read at any row but the one in `slot`."""
        facts = self._facts[node]
        if not facts.reads or not facts.uses >> slot & 1:
            return facts.reads
        match node:
            case ir.Load(field, ir.Local()) if not field.by:
                return 0
            case ir.Call(function, [ir.Local()]):
                if function not in self._of_calls:
                    self._of_calls[function] = self.elsewhere(self._functions[function].body, 0)
                return self._of_calls[function]
            case ir.Unary() | ir.Binary() | ir.If() | ir.Some() | ir.Lookup() | ir.Let():
                reads = 0
                for child in children(node):
                    assert isinstance(child, ir.Expr)
                    reads |= self.elsewhere(child, slot)
                return reads
            case _:
                return facts.reads
