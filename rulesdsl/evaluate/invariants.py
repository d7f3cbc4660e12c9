"""Finding and describing the passes at which an invariant does not hold."""

from collections.abc import Callable, Iterable, Iterator

from rulesdsl.evaluate.explain import explain
from rulesdsl.evaluate.expressions import Evaluator
from rulesdsl.evaluate.loops import passes
from rulesdsl.evaluate.runtime import Fault, Frame, State, Typed
from rulesdsl.program.model import Invariant


def breaches(invariant: Invariant, evaluator: Evaluator) -> Callable[[State, Frame], Iterable[bool]]:
    """A closure that stops at each breach, with the invariant's variables bound in the frame."""
    (slot, values), holds = passes(invariant.loop, evaluator.code), evaluator.code(invariant.holds)

    def search(s: State, f: Frame, candidates: Iterable[int]) -> Iterator[bool]:
        for f[slot] in candidates:
            if not holds(s, f):
                yield True

    return lambda s, f: search(s, f, candidates) if (candidates := values(s, f)) else ()


def breach(invariant: Invariant, evaluator: Evaluator, s: State, f: Frame) -> Fault:
    message: list[str | Typed] = [f"the invariant `{invariant.name}` does not hold"]
    for position, (slot, (name, type)) in enumerate(invariant.variables.items()):
        message += [f"{', ' if position else ' for '}{name} = ", Typed(f[slot], type)]
    fault = Fault("invariant", invariant.holds.span, *message, hint=invariant.about)
    fault.chain += [(phrase, None) for phrase in explain(invariant.holds, evaluator, s, f)]
    return fault
