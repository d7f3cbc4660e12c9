"""Plays one game, or a stretch of one, with everything worded and every input of the last turns kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import Source
from rulesdsl.engine.compiled import NAMES
from rulesdsl.engine.machine import Machine, Watcher, answer_all
from rulesdsl.engine.moves import Answer, Question
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import STEPS, Fault, Frame, State
from rulesdsl.loading import Loaded
from rulesdsl.program import ir, layout
from rulesdsl.program.model import Decision, Program, Requirement, Routine, Rule
from rulesdsl.program.text import Template, holes
from rulesdsl.program.types import INT
from rulesdsl.program.walk import walk
from rulesdsl.verify.arbitrary import Answered, Input, Luck, value_in
from rulesdsl.verify.authorship import touched_actions
from rulesdsl.verify.causes import tests_of
from rulesdsl.verify.showing import MOST_SHOWN, Shower
from rulesdsl.verify.steering import Steering

# Work is counted in steps of the rules. These are the prices, in steps, of what a playout does besides.
_ROUTINE, _ANSWER, _TRY, _TEXT, _PROBE, _VIEW_PART = 2, 4, 16, 30, 2, 8
_START = 500
# The view is drawn whenever this many times its price has gone into play.
_VIEW_SHARE = 12
# An inherited text is worded this many times, and from then on once in that many.
_INHERITED_TEXTS = 16
# Each arbitrary move makes the next in that turn less likely, or a turn of open dealing would never end.
_TIRING = 0.7
# A decision that has come up less often than this mostly gets an arbitrary move, unless only bots play.
_RARE = 40
_FAVOUR = 5
_TRIES, _KEPT_TURNS = 5, 2 * limits.PLAYERS


class Style(NamedTuple):
    """The share of decisions that get an arbitrary move and not the bot's, and the share of turns with loaded dice."""

    wild: float = 0.0
    loaded: float = 0.0


class Turn(NamedTuple):
    state: Sequence[int]
    inputs: list[Input]


@dataclass(frozen=True)
class Failure:
    """`turns` ends with the one that failed."""

    fault: Fault
    turns: Sequence[Turn]


class Player(Watcher):
    """Plays the games of one ruleset, and keeps count of them all."""

    def __init__(self, loaded: Loaded, sources: frozenset[Source], own: set[tuple[str, str]]) -> None:
        self.interpreter = interpreter = loaded.compiled.interpreter
        self.program = program = interpreter.program
        self.naming = Naming(interpreter, NAMES[: program.players[-1]])
        self.steering = Steering(interpreter, sources)
        self.work = self.turns = 0
        self.ran: set[Routine | Rule] = set()
        self.warnings: dict[str, Fault] = {}

        cards, touched = program.routines[program.first_card :], touched_actions(loaded, sources)
        self._cards = frozenset(card for card, routine in enumerate(cards) if ("card", routine.name) in own)
        self._weights = [_FAVOUR if action.name in touched else 1 for action in program.actions]
        self._numbers = _numbers(interpreter.original, sources)
        self._may_be_stuck = cache(self._default_can_fail)
        self._asked: Counter[Decision] = Counter()

        self._shower, self._sources = Shower(self.naming), sources
        self._view_due, self._end_unseen, self._said = 0, True, 0
        # How often each inherited text has come up; -1 for the file's own.
        self._worded: dict[Template, int] = {}

    def start(self, state: Sequence[int], seed: int, style: Style) -> Machine:
        self._random, self._style = Random(seed), style
        self._luck = Luck(seed, self._random, style.loaded, self._cards)
        return self.resume(state)

    def resume(self, state: Sequence[int]) -> Machine:
        """Go on with the same luck and style from another state."""
        self.work += _START + len(state) // 4
        self._history: list[Turn] = []
        self.machine = Machine(self.interpreter, self.interpreter.store.working(state), self._luck, watch=self)
        self.machine.warnings = self.warnings
        return self.machine

    def position(self) -> list[int]:
        return self.machine.s[: self.program.state_size]

    def advance(self) -> Failure | None:
        """Play the setup or the next turn."""
        machine, self._position, self._said = self.machine, self.position(), 0
        self._wild = self._style.wild
        self.turns += machine.started
        try:
            answer_all(machine.advance(), self._answer)
            if self.work >= self._view_due or (machine.over and self._end_unseen):
                self._end_unseen &= not machine.over
                price = _VIEW_PART * self._shower.view(machine.s)
                self.work += price
                self._view_due = self.work + _VIEW_SHARE * price
        except Fault as fault:
            return Failure(fault, [*self._history, Turn(self._position, self._luck.inputs)])
        finally:
            self.work += machine.steps + limits.STEPS - machine.s[STEPS] + _ANSWER * (1 + machine.answers)
            self.work += len(self._position) // 8
        self._history.append(Turn(self._position, self._luck.inputs))
        del self._history[:-_KEPT_TURNS]
        return None

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        self.ran.add(routine)
        self.work += _ROUTINE
        self._said += 1
        if self._said < MOST_SHOWN:
            self._word(routine.sentence, s, frame)
            if routine in self.steering.probes:
                self.work += _PROBE * self.steering.observe(routine, frame, s, self._position)

    def _word(self, template: Template, s: State, frame: Frame) -> None:
        if (times := self._worded.get(template)) is None:
            own = any(hole.span.source in self._sources for hole in holes(template))
            times = self._worded[template] = -1 if own else 0
        if times >= 0:
            self._worded[template] += 1
        if times < _INHERITED_TEXTS or times % _INHERITED_TEXTS == 0:
            self.work += _TEXT * self._shower.text(template, s, frame)

    def rule(self, rule: Rule, s: State) -> None:
        self.ran.add(rule)

    def _record(self, question: Question, answer: Answer) -> None:
        action = self.program.actions[answer[0]]
        args = answer[1][action.bound : action.bound + len(action.args)]
        self._luck.inputs.append(Answered(question.frame[0], answer[0], tuple(args)))

    def _answer(self, question: Question) -> Answer:
        (decision, frame), machine, chooser = question, self.machine, self.interpreter.moves.chooser
        s, steps, answer = machine.s, machine.s[STEPS], None
        if machine.answers < MOST_SHOWN:
            s[STEPS] = limits.STEPS
            self._word(decision.prompt, s, frame)
            if self._may_be_stuck(decision):
                chooser(decision, False)(s, frame)
            self._asked[decision] += bool(self._wild)
            if self._random.random() < (0.6 if self._wild and self._asked[decision] < _RARE else self._wild):
                self._wild *= _TIRING
                answer = self._arbitrary(question)
            self.work += limits.STEPS - s[STEPS]
            s[STEPS] = steps
        answer = answer or chooser(decision, True)(s, frame)
        self._record(question, answer)
        return answer

    def _default_can_fail(self, decision: Decision) -> bool:
        first = decision.defaults[0]
        action = self.program.actions[first.action]
        return bool(first.loop.clauses or action.args or action.requires)

    def _arbitrary(self, question: Question) -> Answer | None:
        offers = list(question.decision.offers)
        for id in self._random.choices(offers, [self._weights[each] for each in offers], k=_TRIES):
            self.work += _TRY
            answer = id, self.interpreter.moves.frame(question, id, [0] * len(self.program.actions[id].args))
            try:
                if self._fill(*answer) and self._legal(*answer):
                    return answer
            except Fault:
                self._record(question, answer)
                raise
        return None

    def _fill(self, id: int, frame: Frame) -> bool:
        action, s = self.program.actions[id], self.machine.s
        for slot, (arg, domain) in enumerate(zip(action.args, self.interpreter.moves.domains(id), strict=True)):
            value = value_in(self._random, arg, domain(s, frame), self._numbers)
            if value is None:
                return False
            frame[action.bound + slot] = value
        return True

    def _legal(self, id: int, frame: Frame) -> bool:
        reason = self.interpreter.moves.refuser(id)(self.machine.s, frame)
        if isinstance(reason, Requirement):
            self._word(reason.about, self.machine.s, frame)
        return reason is None


def players_in(state: Sequence[int]) -> int:
    return state[layout.EVERYONE.start].bit_length()


def _numbers(program: Program, sources: frozenset[Source]) -> list[int]:
    """The numbers that these files' rules and requirements name."""
    code = [node for routine in program.routines for node in routine.body]
    nodes = walk(*code, *(test for action in program.actions for test in tests_of(action)))
    written = [node for node in nodes if isinstance(node, ir.Const) and node.span.source in sources]
    return sorted({each.value for each in written if each.type == INT and isinstance(each.value, int)})
