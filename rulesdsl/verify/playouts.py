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
from rulesdsl.engine.legal import LegalMoves
from rulesdsl.engine.machine import Machine, answer_all
from rulesdsl.engine.moves import Answer, Question, Reason, arguments_of
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import STEPS, Fault, Frame, State, Watcher
from rulesdsl.loading import Loaded
from rulesdsl.program import ir, layout
from rulesdsl.program.model import Decision, Program, Requirement, Routine, Rule
from rulesdsl.program.text import Template, holes
from rulesdsl.program.types import INT
from rulesdsl.program.walk import walk
from rulesdsl.verify.authorship import touched_actions
from rulesdsl.verify.biased_chance import BiasedChance, MoveInput, TurnInput
from rulesdsl.verify.causes import tests_of
from rulesdsl.verify.render_check import MOST_RENDERED, RenderCheck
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


class PlayStyle(NamedTuple):
    """The share of decisions that get an arbitrary move and not the bot's, and the share of turns with loaded dice."""

    wild: float = 0.0
    loaded: float = 0.0


class RecordedTurn(NamedTuple):
    state: Sequence[int]
    inputs: list[TurnInput]


@dataclass(frozen=True)
class Failure:
    """`turns` ends with the one that failed."""

    fault: Fault
    turns: Sequence[RecordedTurn]


class PlayoutRunner(Watcher):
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

        self._render, self._sources = RenderCheck(self.naming), sources
        self._view_due, self._end_unseen, self._said = 0, True, 0
        # How often each inherited text has come up; -1 for the file's own.
        self._worded: dict[Template, int] = {}

    def start(self, state: Sequence[int], seed: int, style: PlayStyle) -> Machine:
        self._random, self._style = Random(seed), style
        self._chance = BiasedChance(seed, self._random, style.loaded, self._favoured)
        return self.resume(state)

    def resume(self, state: Sequence[int]) -> Machine:
        """Go on with the same luck and style from another state."""
        self.work += _START + len(state) // 4
        self._history: list[RecordedTurn] = []
        self.machine = Machine(self.interpreter, self.interpreter.store.working(state), self._chance, watch=self)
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
                price = _VIEW_PART * self._render.view(machine.s)
                self.work += price
                self._view_due = self.work + _VIEW_SHARE * price
        except Fault as fault:
            return Failure(fault, [*self._history, RecordedTurn(self._position, self._chance.inputs)])
        finally:
            self.work += machine.steps + limits.STEPS - machine.s[STEPS] + _ANSWER * (1 + machine.answers)
            self.work += len(self._position) // 8
        self._history.append(RecordedTurn(self._position, self._chance.inputs))
        del self._history[:-_KEPT_TURNS]
        return None

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        self.ran.add(routine)
        self.work += _ROUTINE
        self._said += 1
        if self._said < MOST_RENDERED:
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
            self.work += _TEXT * self._render.text(template, s, frame)

    def rule(self, rule: Rule, s: State) -> None:
        self.ran.add(rule)

    def _record(self, question: Question, answer: Answer) -> None:
        self._chance.inputs.append(MoveInput(question.player, answer[0], tuple(arguments_of(self.program, answer))))

    def _favoured(self, cards: Sequence[int]) -> list[int]:
        """The author's own cards that some shuffle could have put on top, since neither they nor it have been seen."""
        seen = self.machine.s[self.program.piles.seen.start]
        return [card for card in cards if card in self._cards and not (seen >> card | seen >> cards[0]) & 1]

    def _answer(self, question: Question) -> Answer:
        (decision, frame), machine, chooser = question, self.machine, self.interpreter.moves.chooser
        s, steps, answer = machine.s, machine.s[STEPS], None
        if machine.answers < MOST_RENDERED:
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
        legal = LegalMoves(self.interpreter, self.machine.s, question)
        try:
            return legal.sample(self._random, _TRIES, self._weights, self._numbers, self._tried)
        except Fault:
            if legal.tried:
                self._record(question, legal.tried)
            raise
        finally:
            self.work += legal.steps

    def _tried(self, answer: Answer | None, reason: Reason | None) -> None:
        self.work += _TRY
        if answer and isinstance(reason, Requirement):
            self._word(reason.about, self.machine.s, answer[1])


def players_in(state: Sequence[int]) -> int:
    return state[layout.EVERYONE.start].bit_length()


def _numbers(program: Program, sources: frozenset[Source]) -> list[int]:
    """The numbers that these files' rules and requirements name."""
    code = [node for routine in program.routines for node in routine.body]
    nodes = walk(*code, *(test for action in program.actions for test in tests_of(action)))
    written = [node for node in nodes if isinstance(node, ir.Const) and node.span.source in sources]
    return sorted({each.value for each in written if each.type == INT and isinstance(each.value, int)})
