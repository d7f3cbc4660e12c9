"""What every closure works with: the state list, a frame, the step counter and faults."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rulesdsl import limits
from rulesdsl.diagnostics import NOWHERE, Diagnostic, Note, Span
from rulesdsl.program.types import Type, members

_T = TypeVar("_T")

# A game is one list: the program's slots, and at its end the four below. Closures take it as `s`, so that one set of
# closures serves every game of a program.
State = list[Any]
Frame = list[Any]
Code = Callable[[State, Frame], Any]

MACHINE = -1  # the running game, for chance
STEPS = -2  # steps left before the next answer
ORDER = -3  # an `Order` of the players, from the current one
STALE = -4  # a bit for each invariant that needs a new check


class Order(dict[int, tuple[int, ...]]):
    """The members of each set that has been asked for: in the given order, or else as declared."""

    def __init__(self, order: Sequence[int] | None = None) -> None:
        self.order = order

    def __missing__(self, bits: int) -> tuple[int, ...]:
        if len(self) > 4096:
            self.clear()
        rows = self[bits] = tuple(members(bits) if self.order is None else (r for r in self.order if bits >> r & 1))
        return rows


DECLARED = Order()


def blank_state(size: int = 0) -> State:
    return [0] * size + [0, DECLARED, limits.STEPS, None]


class Typed:
    """A value inside a fault's message, which is put into words by whoever knows the players' names."""

    def __init__(self, value: Any, type: Type) -> None:
        self.value = value
        self.type = type


Phrase = Sequence[str | Typed]


class Fault(Exception):
    """A run-time error. `chain` grows as it passes each formula, rule and event on its way out."""

    def __init__(self, code: str, span: Span, *message: str | Typed, hint: str = "") -> None:
        super().__init__(code)
        self.code = code
        self.span = span
        self.message = message
        self.hint = hint
        self.chain: list[tuple[Phrase, Span | None]] = []

    def through(self, kind: str, name: str, params: Sequence[tuple[str, Type]], values: Frame, span: Span) -> None:
        phrase: list[str | Typed] = [f"in {kind} {name}"]
        for position, ((param, type), value) in enumerate(zip(params, values, strict=False)):
            phrase += [f"{', ' if position else '('}{param} = ", Typed(value, type)]
        self.chain.append(([*phrase, ")"] if params else phrase, None if span is NOWHERE else span))

    def diagnostic(self, spell: Callable[[Any, Type], str]) -> Diagnostic:
        def sentence(phrase: Phrase) -> str:
            return "".join(part if isinstance(part, str) else spell(part.value, part.type) for part in phrase)

        notes = [Note(sentence(phrase), span) for phrase, span in self.chain]
        if len(notes) > 24:
            notes[12:-8] = [Note(f"... {len(notes) - 20} more")]
        return Diagnostic(self.code, sentence(self.message), self.span, self.hint, tuple(notes))


def out_of_steps(span: Span) -> Fault:
    return Fault(
        "limit",
        span,
        f"this takes more than {limits.STEPS:,} steps, the limit for one constant or between two answers",
        hint="look for a loop that never ends, a very long range, or formulas that each call the next many times",
    )


def charge(s: State, steps: int, span: Span) -> None:
    s[STEPS] -= steps
    if s[STEPS] < 0:
        raise out_of_steps(span)


def aside(code: Callable[[State, Frame], _T], s: State, frame: Frame) -> _T:
    """Run a closure that is no part of play, and so uses up none of its steps."""
    steps, s[STEPS] = s[STEPS], limits.STEPS
    try:
        return code(s, frame)
    finally:
        s[STEPS] = steps
