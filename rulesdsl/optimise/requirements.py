"""Tests an action's requirements before a choice line spends work on its candidates.

A line sorts its candidates and works out their arguments before it tries them. One that a requirement would refuse can
be left out, provided that nothing on the way to that refusal could have failed.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import takewhile

from rulesdsl.program import ir
from rulesdsl.program.model import Action, Choice, Decision
from rulesdsl.program.walk import Node, rewritten, walk


def as_filters(decision: Decision, choice: Choice, action: Action, count: int) -> Iterator[ir.Expr]:
    """The first `count` requirements, unoptimised, in the decision's frame. Their own slots come after that frame.

    They stop at one that reads an argument which is not simply a variable or a constant.
    """
    given: dict[int, ir.Expr | None] = {
        slot: ir.Local(source, decision.params[source].type, choice.span)
        for slot, source in enumerate(decision.offers[choice.action])
    }
    given.update(enumerate(choice.args, action.bound))
    plain = {slot: arg for slot, arg in given.items() if isinstance(arg, ir.Local | ir.Const)}

    def movable(test: ir.Expr) -> bool:
        return all(each.slot in plain or each.slot not in given for each in walk(test) if isinstance(each, ir.Local))

    for test in takewhile(movable, (each.holds for each in action.requires[:count])):
        yield rewritten(test, lambda node: _moved(node, plain, decision.frame))


def _moved(node: Node, args: Mapping[int, ir.Expr], frame: int) -> Node:
    if isinstance(node, ir.Local) and node.slot in args:
        return args[node.slot]
    return replace(node, slot=node.slot + frame) if isinstance(node, ir.Local | ir.Let | ir.For) else node
