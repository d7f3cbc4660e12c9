"""Visiting every node under a piece of the IR."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar, assert_never

from rulesdsl.program import ir

Node = ir.Expr | ir.Stmt | ir.Loop | ir.For | ir.Range
_NODES = frozenset(Node.__args__)
_N = TypeVar("_N", bound=Node)


def children(node: Node) -> Iterator[Node]:
    for part in vars(node).values():
        if type(part) in _NODES:
            yield part
        elif type(part) is tuple and part and type(part[0]) in _NODES:
            yield from part


def walk(*roots: Node) -> Iterator[Node]:
    """Each node before those under it, left to right. Calls are not followed."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(list(children(node))))


def rewritten(root: _N, change: Callable[[Node], Node]) -> _N:
    """A copy in which `change` has replaced each node, after those under it."""

    def copy(part: Any) -> Any:
        if type(part) in _NODES:
            return change(replace(part, **{name: copy(each) for name, each in vars(part).items()}))
        return tuple(map(copy, part)) if type(part) is tuple else part

    result: _N = copy(root)
    return result


def statements(block: ir.Block) -> Iterator[ir.Stmt]:
    """Every statement of a block, nested ones included, without looking at expressions."""
    for statement in block:
        yield statement
        match statement:
            case ir.Branch(_, then, otherwise):
                yield from statements(then + otherwise)
            case ir.Each(_, body) | ir.While(_, body) | ir.RunRule(_, body):
                yield from statements(body)
            case ir.Bind() | ir.Store() | ir.Transfer() | ir.Fire() | ir.Ask() | ir.Draw() | ir.Shuffle():
                pass
            case ir.Eliminate() | ir.Win() | ir.SetTurnOrder() | ir.StopIfOut():
                pass
            case _:
                assert_never(statement)
