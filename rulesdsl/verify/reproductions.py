"""Reproduces a turn apart from its game, as a scenario does: players, what differs from a fresh game, and inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from rulesdsl.diagnostics import NOWHERE, RulesetError
from rulesdsl.engine.compiled import NAMES
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.store import seats, slots
from rulesdsl.evaluate.runtime import Fault, Watcher
from rulesdsl.loading import Loaded
from rulesdsl.program import ir, layout
from rulesdsl.program.layout import Field
from rulesdsl.program.scenario import MoveStep, RollStep, RowStep, Scenario, Step
from rulesdsl.program.types import PLAYER, Type, members
from rulesdsl.verify.biased_chance import MoveInput, RollInput, RowInput, TurnInput
from rulesdsl.verify.playouts import RecordedTurn
from rulesdsl.verify.script import Script

# What only `start` can set.
_COUNTERS = (layout.REMAINING, layout.CURRENT, layout.TURN, layout.ROUND, layout.BOT_OF)
_MOST_INPUTS = 400
Form = Literal["given", "start", "scripted"]


class StateValue(NamedTuple):
    """One value of the state. `key` is the row of a field that is `by` a type."""

    field: Field
    row: int
    key: int
    value: int


@dataclass(frozen=True)
class Reproduction:
    """A position and inputs. Players go by their numbers in the game, and sit in the order of `players`."""

    form: Form
    players: tuple[int, ...]
    facts: tuple[StateValue, ...]
    inputs: tuple[TurnInput, ...]

    def _renamed(self, value: int, type: Type) -> int | None:
        """The value with the players numbered by their seats. None if it is a player who was left out."""
        if type.row != "player" or value < 0:
            return value
        if type.kind == "set":
            return sum(1 << self.players.index(each) for each in members(value) if each in self.players)
        return self.players.index(value) if value in self.players else None

    def seated_fact(self, fact: StateValue) -> StateValue | None:
        field = fact.field
        row, key = self._renamed(fact.row, Type("row", field.owner)), self._renamed(fact.key, Type("row", field.by))
        value = self._renamed(fact.value, field.type)
        return None if row is None or key is None or value is None else StateValue(field, row, key, value)

    def seated_inputs(self, naming: Naming) -> Iterator[TurnInput]:
        for each in self.inputs:
            match each:
                case RollInput():
                    yield each
                case RowInput(verb, type, row) if (seated := self._renamed(row, type)) is not None:
                    yield RowInput(verb, type, seated)
                case MoveInput(player, action, args) if (seat := self._renamed(player, PLAYER)) is not None:
                    types = [arg.type for arg in naming.program.actions[action].args]
                    values = [value for value in map(self._renamed, args, types) if value is not None]
                    if len(values) == len(args):
                        yield MoveInput(seat, action, tuple(values))


class Reproducer:
    """Makes and plays the reproductions of one ruleset."""

    def __init__(self, loaded: Loaded) -> None:
        self.loaded, self.interpreter = loaded, loaded.compiled.interpreter
        self.program = program = self.interpreter.program
        spare = (f"player_{number}" for number in range(1, 2 * len(NAMES)))
        self._names = [name for name in (*map(str.lower, NAMES), *spare) if name not in loaded.context.globals]
        self._fields = [each for each in program.fields if each.role in ("state", "resource") and each.owner != "bank"]
        self._banks = {each.name: each for each in program.fields if each.owner == "bank"}
        self.naming = cache(lambda count: Naming(self.interpreter, self._names[:count]))
        self.fresh = cache(self._fresh)

    def _fresh(self, form: Form, count: int) -> list[int] | None:
        """The state that a scenario of this form starts from. None if `setup` does not lead to a turn for so many."""
        if count not in self.program.players:
            return None
        if form != "given":
            state = self.interpreter.store.opening([0] * count)
            state[layout.STARTED.start] = form == "start"
            return state
        script = Script(self.naming(count), _scenario(self.naming(count), (), False))
        try:
            script.set_up()
        except (Fault, RulesetError):
            return None
        return None if script.machine.over else script.machine.s[: self.program.state_size]

    def slot(self, fact: StateValue) -> int:
        return fact.field.start + fact.row * self._width(fact.field) + fact.key

    def _width(self, field: Field) -> int:
        return len(self.program.rows[field.by].ids) if field.by else 1

    def candidates(self, turns: Sequence[RecordedTurn]) -> Iterator[Reproduction]:
        """Ways to tell the last of the turns, the plainest first."""
        state, inputs = turns[-1].state, tuple(turns[-1].inputs[:_MOST_INPUTS])
        order = seats(state)
        if not state[layout.STARTED.start]:
            yield Reproduction("given", tuple(order), (), ())
            yield Reproduction("scripted", tuple(order), (), inputs)
            return
        for back in range(1, min(len(turns), len(order)) + 1):
            earlier = turns[-back].state
            place = seats(earlier).index(earlier[layout.CURRENT.start])
            circle = seats(earlier)[place:] + seats(earlier)[:place]
            remaining = [player for player in circle if earlier[layout.REMAINING.start] >> player & 1]
            since = tuple(each for turn in turns[-back:-1] for each in turn.inputs) + inputs
            yield self._candidate("given", remaining, earlier, since)
        if not turns[0].state[layout.STARTED.start] and len(turns) > 1:
            since = tuple(each for turn in turns[1:-1] for each in turn.inputs) + inputs
            yield self._candidate("given", seats(turns[1].state), turns[1].state, since)
        yield self._candidate("start", order, state, inputs)
        # Passing the turn on can itself break an invariant, which then shows only in the next turn.
        if len(turns) > 1 and (before := turns[-2].state)[layout.STARTED.start]:
            yield self._candidate("start", seats(before), before, (*turns[-2].inputs, *inputs))

    def as_played(self, turn: RecordedTurn, most_inputs: int) -> Reproduction:
        form: Form = "start" if turn.state[layout.STARTED.start] else "scripted"
        inputs, players = tuple(turn.inputs[:most_inputs]), seats(turn.state)
        return (
            self._candidate(form, players, turn.state, inputs)
            if form == "start"
            else Reproduction(form, tuple(players), (), inputs)
        )

    def _candidate(
        self, form: Form, players: Sequence[int], state: Sequence[int], inputs: tuple[TurnInput, ...]
    ) -> Reproduction:
        fresh = self.fresh(form, len(players))
        facts = []
        for field in (*(_COUNTERS if form == "start" else ()), *self._fields) if fresh else ():
            untouched = fresh and fresh[slots(field)].count(field.initial) == field.size and field not in _COUNTERS
            facts += [
                StateValue(field, *divmod(offset, self._width(field)), value)
                for offset, value in enumerate(state[slots(field)])
                if value != field.initial or not untouched
            ]
        return self.tidied(Reproduction(form, tuple(players), tuple(facts), inputs))

    def tidied(self, repro: Reproduction) -> Reproduction:
        """Without the facts that a fresh game has anyway."""
        fresh = self.fresh(repro.form, len(repro.players))
        facts = [
            fact
            for fact in repro.facts
            if fresh and (seated := repro.seated_fact(fact)) and fresh[self.slot(seated)] != seated.value
        ]
        return Reproduction(repro.form, repro.players, tuple(facts), repro.inputs)

    def state(self, repro: Reproduction) -> list[int] | None:
        """The state that it starts from, or None if there can be no such state."""
        fresh = self.fresh(repro.form, len(repro.players))
        if fresh is None:
            return None
        state = fresh[:]
        for fact in filter(None, map(repro.seated_fact, repro.facts)):
            if fact.field.role == "resource":
                state[self._banks[fact.field.name].start] -= fact.value - state[self.slot(fact)]
            state[self.slot(fact)] = fact.value
        limited = [self._banks[name] for name, each in self.program.resources.items() if each.supply is not None]
        if any(state[bank.start] < 0 for bank in limited):
            return None
        return state if state[layout.REMAINING.start] >> state[layout.CURRENT.start] & 1 else None

    def script(self, repro: Reproduction, naming: Naming, watcher: Watcher) -> Script | None:
        """What `monorules test` would do with it, without the detour through its text."""
        sets_up = repro.form == "scripted" or (repro.form == "given" and not repro.facts)
        state = None if sets_up else self.state(repro)
        if len(repro.players) not in self.program.players or (state is None and not sets_up):
            return None
        steps = tuple(_step(naming, each) for each in repro.seated_inputs(naming))
        return Script(naming, _scenario(naming, steps, repro.form == "scripted"), watcher, state)

    def replay(self, repro: Reproduction, naming: Naming, watcher: Watcher) -> None:
        if script := self.script(repro, naming, watcher):
            script.run()


def _scenario(naming: Naming, steps: tuple[Step, ...], scripted: bool) -> Scenario:
    return Scenario("", naming.players, scripted, None, {}, (), steps, (), 0, NOWHERE)


def _step(naming: Naming, given: TurnInput) -> Step:
    match given:
        case RollInput(dice):
            return RollStep(dice, NOWHERE)
        case RowInput(verb, type, row):
            return RowStep(verb, type, row, NOWHERE)
        case MoveInput(player, action, values):
            pairs = zip(values, naming.program.actions[action].args, strict=True)
            return MoveStep(player, action, tuple(ir.Const(v, arg.type, NOWHERE) for v, arg in pairs), None, NOWHERE)
