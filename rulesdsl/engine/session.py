"""A game that stops at every decision, in integers. `Game` puts names on it, and the terminal builds on it.

A paused game is the state at its turn's start and the inputs since. To undo, clone or resume is to run that again.
"""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from rulesdsl import limits
from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.chance import MASK
from rulesdsl.engine.inputs import Drawing, Input, Pause, Tape, Throw
from rulesdsl.engine.machine import Machine, Play, Watcher
from rulesdsl.engine.moves import Answer, Question, Reason, admits
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.relays import Muffler, Owners
from rulesdsl.evaluate.runtime import MACHINE, Fault, Frame, State, aside
from rulesdsl.program import layout
from rulesdsl.program.model import Argument

_T = TypeVar("_T")
# Undo goes further back than this by playing from the very start.
_KEPT_TURNS = 64


class Checkpoint(NamedTuple):
    """The start of a turn: its state, the seed then in force, and how many inputs came before."""

    s: State
    seed: int
    place: int


class Session:
    """Call `start` first. After that and after every input, the game has run on until `pending` or its end.

    `manual` holds `roll` or `draw` where the players in the set `people` supply their own. A run-time error is raised
    as a `RulesetError`, and the game then stands where it failed, with nothing pending, until `undo`.
    """

    def __init__(
        self,
        naming: Naming,
        state: Sequence[int],
        seed: int,
        max_turns: int | None = None,
        watcher: Watcher | None = None,
        manual: Iterable[str] = (),
        people: int = -1,
    ) -> None:
        self.naming = naming
        self.interpreter = naming.interpreter
        self.seed = seed
        self.max_turns = max_turns
        self.watcher = watcher
        self.manual = frozenset(manual)
        self.people = people
        self.inputs: list[Input] = []
        self.pending: Question | Throw | Drawing | None = None
        self.checkpoints = [Checkpoint(self.interpreter.store.working(state), seed, 0)]
        self.machine: Machine
        self._play: Play | None = None
        self._suggested: Answer | None = None
        self._rewind(0)

    @property
    def s(self) -> State:
        return self.machine.s

    @property
    def question(self) -> Question:
        assert isinstance(self.pending, Question), "no decision is open"
        return self.pending

    @property
    def place(self) -> int:
        """How many inputs the game has used."""
        return self._tape.place

    @property
    def turns(self) -> int:
        """How many turns have begun."""
        return self.machine.turns + (self.machine.started and self._play is not None and not self.machine.over)

    @property
    def capped(self) -> bool:
        """Whether `max_turns` has stopped the game between two turns."""
        return self._play is None and not self.machine.over

    def watch(self, watcher: Watcher | None) -> None:
        """Set the watcher of a game that has not started."""
        self.watcher = watcher
        self._rewind(0)

    def start(self, inputs: Iterable[Input] = ()) -> None:
        """Begin, playing back any recorded inputs aloud. Those that do not fit raise `BadRecord`."""
        self.inputs += inputs
        self.run()

    def run(self, answer: Answer | None = None) -> None:
        """Play on. This is also how to go on after raising `max_turns`."""
        self.pending = self._suggested = None
        try:
            with self.faults_explained():
                self.pending = self._advance(answer)
        except Pause as pause:
            self.pending = pause.need

    @contextmanager
    def faults_explained(self) -> Iterator[None]:
        try:
            with limits.deep_stack():
                yield
        except Fault as fault:
            raise RulesetError(self.naming.diagnostic(fault)) from None

    def _advance(self, answer: Any) -> Question | None:
        machine, tape = self.machine, self._tape
        while True:
            if self._play is None:
                tape.take_seeds()
                capped = self.max_turns is not None and machine.started and machine.turns >= self.max_turns
                if machine.over or (capped and not tape.playing_back):
                    tape.require(not tape.playing_back)
                    return None
                self._mark_turn()
                self._play, answer = machine.advance(), None
            try:
                question = self._play.send(answer)
            except StopIteration:
                self._play = None
                continue
            answer = self._played_back(question)
            if answer is None:
                return question

    def _mark_turn(self) -> None:
        if self.machine.started and self.s[layout.TURN.start] != self._turn_of(self.checkpoints[-1]):
            self.checkpoints.append(Checkpoint([*self.s[:MACHINE], None], self._tape.seed, self._tape.place))
            del self.checkpoints[1:-_KEPT_TURNS]

    @staticmethod
    def _turn_of(checkpoint: Checkpoint) -> int:
        return int(checkpoint.s[layout.TURN.start] * checkpoint.s[layout.STARTED.start])

    def _played_back(self, question: Question) -> Answer | None:
        tape = self._tape
        if not tape.playing_back or (tape.take_seeds() and not tape.playing_back):
            return None
        action, *args = tape.take("move").values
        tape.require(action in question.decision.offers and len(args) == len(self.naming.program.actions[action].args))
        frame = self.interpreter.moves.frame(question, action, args)
        tape.require(self.aside(self.interpreter.moves.refuser(action), frame) is None)
        return action, frame

    def _reseed(self, seed: int) -> None:
        s, tape, piles = self.s, self._tape, self.naming.program.piles
        tape.seed = seed & MASK
        tape.start_turn(-1)
        for deck in range(len(piles.ranges)):
            pile = self.interpreter.store.pile(deck)
            hidden = [place for place in range(pile.start, pile.stop) if not s[piles.seen.start] >> s[place] & 1]
            for place, card in zip(hidden, super(Tape, tape).shuffle(sorted(s[each] for each in hidden)), strict=True):
                s[place] = card

    def _rewind(self, quiet: int) -> None:
        """Go back to the last checkpoint, from which `run` plays the inputs back."""
        s, seed, place = self.checkpoints[-1]
        self._tape = Tape(seed, self.inputs, self.manual)
        self._tape.place, self._tape.reseed = place, self._reseed
        self._tape.drawable = lambda deck: self.interpreter.store.drawable(self.s, deck)
        watch = Muffler(self.watcher, self._tape, quiet) if self.watcher and quiet else self.watcher
        if self.manual:
            watch = owners = Owners(watch or Watcher())
            self._tape.people, self._tape.whose = self.people, lambda: owners.whose(self.s)
        warnings = self.machine.warnings if self.inputs else {}
        self.machine = Machine(self.interpreter, s[:], self._tape, watch=watch)
        self.machine.warnings.update(warnings)
        self._play = self._suggested = None

    def aside(self, code: Callable[[State, Frame], _T], frame: Frame) -> _T:
        """Run a closure that is no part of play, and so uses up none of its steps."""
        with self.faults_explained():
            return aside(code, self.s, frame)

    def move(self, action: int, args: Sequence[int | None] = ()) -> Answer:
        """An action on offer with its first arguments. Those that are None or missing are left out."""
        missing = [None] * (len(self.naming.program.actions[action].args) - len(args))
        return action, self.interpreter.moves.frame(self.question, action, [*args, *missing])

    def refusal(self, answer: Answer) -> Reason | None:
        return self.aside(self.interpreter.moves.refuser(answer[0]), answer[1])

    def domain(self, action: int, earlier: Sequence[int]) -> Any:
        """For the argument after `earlier`, which must be within their own domains: a set, or the ends of a range."""
        return self.aside(self.interpreter.moves.domains(action)[len(earlier)], self.move(action, earlier)[1])

    def outside_domain(self, action: int, args: Sequence[int]) -> Argument | None:
        """The first of an action's first arguments that is outside its domain."""
        for position, arg in enumerate(self.naming.program.actions[action].args[: len(args)]):
            if not admits(arg, self.domain(action, args[:position]), args[position]):
                return arg
        return None

    def suggestion(self) -> Answer:
        """The move of the asked player's bot. Its steps count, as they do in a simulation."""
        if self._suggested is None:
            try:
                self._suggested = self._choose(tactics=True)
            except Fault as fault:
                self._throw(fault)
        assert self._suggested
        return self._suggested[0], self._suggested[1][:]

    def default(self) -> Answer:
        return self.aside(lambda s, f: self._choose(tactics=False), [])

    def advice(self) -> Answer:
        """What `suggestion` would give, at no cost to the game."""
        return self.aside(lambda s, f: self._choose(tactics=True), [])

    def _choose(self, tactics: bool) -> Answer:
        with limits.deep_stack():
            return self.interpreter.moves.chooser(self.question.decision, tactics)(self.s, self.question.frame)

    def _throw(self, fault: Fault) -> None:
        """Raise a fault from inside the turn, so that it gathers the events and rules that led to it."""
        assert self._play
        self.pending = None
        with self.faults_explained():
            self._play.throw(fault)

    def apply(self, answer: Answer, given: bool = True) -> None:
        """Make a move for which `refusal` has given None, or that came from `suggestion` or `default`."""
        action = self.naming.program.actions[answer[0]]
        self._tape.record(Input("move", (answer[0], *answer[1][action.bound : action.bound + len(action.args)]), given))
        self.run(answer)

    def supply(self, values: Sequence[int], given: bool = True) -> None:
        """Give the dice or the card that is pending. They must fit it."""
        self.inputs.append(Input("roll" if isinstance(self.pending, Throw) else "draw", tuple(values), given))
        self._rewind(len(self.inputs))
        self.run()

    @property
    def last_given(self) -> int | None:
        """The place of the input that `undo` would take back."""
        return next((place for place in reversed(range(len(self.inputs))) if self.inputs[place].given), None)

    def undo(self) -> bool:
        """Take back the last input that was given, and all that followed it. False if there is none."""
        last = self.last_given
        if last is None:
            return False
        del self.inputs[last:]
        while self.checkpoints[-1].place > last:
            self.checkpoints.pop()
        self._rewind(last + 1)
        self.run()
        return True

    def clone(self, seed: int | None = None, watcher: Watcher | None = None) -> "Session":
        """An independent copy. With a seed it throws its own dice, and reshuffles the cards that nobody has seen."""
        twin = copy.copy(self)
        twin.inputs, twin.checkpoints, twin.watcher = self.inputs[:], self.checkpoints[:], watcher
        if seed is not None and (self.pending or self.capped):
            twin.manual = frozenset()
            twin.inputs.append(Input("reseed", (seed & MASK,)))
        twin._rewind(len(twin.inputs) + 1)
        if self.capped:
            twin.max_turns = self.machine.turns
        twin.run()
        twin.max_turns = self.max_turns
        return twin
