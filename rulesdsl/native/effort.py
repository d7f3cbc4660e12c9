"""Keeps LLVM's optimiser from the loops that would take it far more than linear time.

Its time grows with about the square of the loops in one function, and faster with their depth. So a function is not
inlined where that would pass either limit, and one that passes a limit by itself is compiled without optimising.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rulesdsl.native.assembly import Assembly

_MOST_LOOPS, _DEEPEST = 150, 12
# With inlining the counts are upper bounds, which LLVM seldom comes near.
_MOST_LOOPS_INLINED, _DEEPEST_INLINED = 300, 24
# Over a whole program, with a loop counted once for each level of its depth.
_MOST_WEIGHT = 1000
# LLVM copies a function with several callers into them only if it is about this short.
_SMALL_LINES = 150
_NOT_OPTIMISED = "noinline optnone"


def limit_effort(functions: Sequence[Assembly]) -> None:
    """Change the attributes of those that LLVM must not optimise or inline."""
    weight = 0
    for f in sorted(functions, key=lambda each: sum(each.loops)):
        weight += sum(f.loops)
        too_much = len(f.loops) > _MOST_LOOPS or max(f.loops, default=0) > _DEEPEST or weight > _MOST_WEIGHT
        if too_much and "alwaysinline" not in f.attributes:
            f.attributes = _NOT_OPTIMISED
    named = {f.name: f for f in functions}
    callers = Counter(name for f in functions for name, _ in f.calls)
    # The number and the depth of each function's loops, with those that may be inlined into it.
    sizes: dict[str, tuple[int, int]] = {}
    for f in _callees_first(named):
        count, depth = len(f.loops), max(f.loops, default=0)
        for name, around in f.calls:
            callee, (more, deeper) = named[name], sizes.get(name, (0, 0))
            if not more or {"noinline", "alwaysinline"} & set(callee.attributes.split()):
                continue
            if callers[name] > 1 and len(callee.lines) > _SMALL_LINES:
                continue
            if count + more > _MOST_LOOPS_INLINED or around + deeper > _DEEPEST_INLINED:
                callee.attributes = "noinline"
            else:
                count, depth = count + more, max(depth, around + deeper)
        sizes[f.name] = count, depth


def _callees_first(named: Mapping[str, Assembly]) -> Iterator[Assembly]:
    """Each function after those that it calls, as far as calls in a circle allow."""
    seen: set[str] = set()
    pending = [(name, False) for name in named]
    while pending:
        name, finished = pending.pop()
        if finished:
            yield named[name]
        elif name not in seen:
            seen.add(name)
            pending += [(name, True), *((callee, False) for callee, _ in named[name].calls)]
