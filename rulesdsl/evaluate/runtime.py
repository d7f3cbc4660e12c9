"""What every closure works with: the state list, a frame, the step counter and faults."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final, Literal, Protocol, TypeVar, cast, overload

from rulesdsl import limits
from rulesdsl.diagnostics import NOWHERE, Diagnostic, Note, Span
from rulesdsl.program.model import Routine, Rule
from rulesdsl.program.types import Type, members

_T = TypeVar("_T")

MACHINE: Final = -1  # the `RunningGame`
STEPS: Final = -2  # steps left before the next answer
ORDER: Final = -3  # a `RowOrder` of the players, from the current one
STALE: Final = -4  # a bit for each invariant that needs a new check

if TYPE_CHECKING:

    class State(list[int]):
        """A game as closures see it: the program's slots, and after them the four above.

        Closures take it as `s`, so one set of them serves every game of a program. At run time it is a plain list,
        since a subclass slows the interpreter by about a tenth.
        """

        @overload  # type: ignore[override, no-overload-impl]
        def __getitem__(self, slot: Literal[-1]) -> "RunningGame": ...  # type: ignore[overload-overlap]
        @overload
        def __getitem__(self, slot: Literal[-3]) -> "RowOrder": ...  # type: ignore[overload-overlap]
        @overload
        def __getitem__(self, slot: int) -> int: ...
        @overload
        def __getitem__(self, slot: "slice[None, None, None]") -> "State": ...
        @overload
        def __getitem__(self, slot: slice) -> list[int]: ...

        @overload  # type: ignore[override, no-overload-impl]
        def __setitem__(self, slot: Literal[-1], value: "RunningGame | None") -> None: ...
        @overload
        def __setitem__(self, slot: Literal[-3], value: "RowOrder") -> None: ...
        @overload
        def __setitem__(self, slot: int, value: int) -> None: ...
        @overload
        def __setitem__(self, slot: slice, value: Iterable[int]) -> None: ...

else:
    State = list

Frame = list[Any]
Code = Callable[[State, Frame], Any]


class Randomness(Protocol):
    """Where throws, picks, shuffles and cards come from. `engine.chance.Chance` says what each call means."""

    reseats: bool

    def roll(self, count: int, sides: int) -> tuple[int, ...]: ...
    def pick(self, rows: Sequence[int], type: Type) -> int: ...
    def shuffle(self, cards: Sequence[int]) -> Sequence[int]: ...
    def draw(self, deck: int, cards: Sequence[int]) -> int: ...


class Watcher:
    """An observer that is told what runs, before it runs. `leave` is not called for what a win or error cuts short."""

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        """An event fires, an action is taken or a card is obeyed."""

    def rule(self, rule: Rule, s: State) -> None:
        """A rule of the routine last entered runs."""

    def leave(self, s: State) -> None:
        """The routine last entered has finished."""


class RunningGame(Protocol):
    """What closures need of the `Machine` that runs them. `answers` and `steps` count those of this turn."""

    bots: int
    watch: Watcher | None
    depth: int
    answers: int
    steps: int
    warnings: "dict[str, Fault]"

    @property
    def chance(self) -> Randomness: ...


class RowOrder(dict[int, tuple[int, ...]]):
    """Lists the members of a set, in the given order or else as declared, and keeps the lists.

    In an order of players from the current one, `later` sit after that one and `of` has every player's own order.
    """

    def __init__(
        self, order: Sequence[int] = (), later: Sequence[int] = (), of: "dict[int, RowOrder] | None" = None
    ) -> None:
        self.order = order
        self.later = later
        self.of = {} if of is None else of

    def __missing__(self, bits: int) -> tuple[int, ...]:
        if len(self) > 4096:
            self.clear()
        rows = self[bits] = tuple((r for r in self.order if bits >> r & 1) if self.order else members(bits))
        return rows


DECLARED = RowOrder()


def blank_state(size: int = 0) -> State:
    return cast(State, [*[0] * size, 0, DECLARED, limits.STEPS, None])


def copy_state(s: State) -> State:
    """A copy that does not keep the running game alive. A new `Machine` can go on from it."""
    copy = s[:]
    copy[MACHINE] = None
    return copy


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
