"""Finds the expressions that are quicker to work out than to jump over or to remember.

A mispredicted jump costs as much as some thirty instructions. An expression is plain if it is straight-line code of
single words, with no check, no charge and no effect, so that it can be read whether or not its value is wanted.
"""

from rulesdsl.native.assembly import I1, I64
from rulesdsl.native.module import Module
from rulesdsl.program import ir
from rulesdsl.program.walk import Node, walk

_MOST_NODES = 40
_PLAIN_OPERATORS = {
    "==", "!=", "<", "<=", ">", ">=", "add", "sub", "mul", "min", "max", "and", "or", "not",
    "|", "&", "narrow", "without", "in", "count", "bit", "lowest",
}  # fmt: skip


def _divides_by_constant(node: ir.Expr) -> bool:
    match node:
        case ir.Binary("/" | "%", _, ir.Const(int() as divisor)):
            return divisor > 0
        case _:
            return False


class Speculation:
    """Judges the expressions of one program."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._sizes: dict[int, int] = {}

    def is_plain(self, *nodes: ir.Expr) -> bool:
        return self._size(*nodes) <= _MOST_NODES

    def is_plain_formula(self, function: int) -> bool:
        return self._formula_size(function) <= _MOST_NODES

    def _formula_size(self, id: int) -> int:
        if id not in self._sizes:
            function = self._module.program.functions[id]
            self._sizes[id] = _MOST_NODES + 1 if function.cost else self._size(function.body)
        return self._sizes[id]

    def _size(self, *roots: ir.Expr) -> int:
        """The number of nodes, with those of the formulas called; more than the most if any is not plain."""
        size = 0
        for node in walk(*roots):
            size += 1 if self._is_instruction(node) else _MOST_NODES + 1
            size += self._formula_size(node.function) if isinstance(node, ir.Call) else 0
            if size > _MOST_NODES:
                break
        return size

    def _is_instruction(self, node: Node) -> bool:
        if isinstance(node, ir.Binary | ir.Unary):
            if node.op not in _PLAIN_OPERATORS and not _divides_by_constant(node):
                return False
        elif not isinstance(node, ir.Const | ir.Local | ir.Load | ir.Lookup | ir.Where | ir.If | ir.Let | ir.Call):
            return False
        return self._module.type(node.type) in (I1, I64)
