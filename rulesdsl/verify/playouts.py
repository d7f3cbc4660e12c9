"""Plays games in the interpreter, rendering their texts and keeping the inputs of their last turns."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import Source
from rulesdsl.engine.compiled import NAMES
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.engine.legal import LegalMoves
from rulesdsl.engine.machine import Machine, answer_all
from rulesdsl.engine.moves import Answer, Question, Reason, arguments_of
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import STEPS, Fault, Frame, State, Watcher
from rulesdsl.loading import Loaded
from rulesdsl.optimise.program import optimise
from rulesdsl.program import ir, layout
from rulesdsl.program.model import Decision, Program, Requirement, Routine, Rule
from rulesdsl.program.text import Template, holes
from rulesdsl.program.types import INT
from rulesdsl.program.walk import walk
from rulesdsl.verify.authorship import touched_actions
from rulesdsl.verify.biased_chance import BiasedChance, MoveInput, RepeatedChance, TurnInput
from rulesdsl.verify.causes import tests_of
from rulesdsl.verify.checked_texts import VIEW_TURNS, is_own
from rulesdsl.verify.probes import Probed, decision_bit
from rulesdsl.verify.refused_lines import refusals
from rulesdsl.verify.render_check import MOST_RENDERED, RenderCheck
from rulesdsl.verify.steering import AlteredPosition, Steering

# So many steps of the rules are one unit of work. Below are the prices of what a playout does besides.
_STEPS = 2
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


class Recording(NamedTuple):
    """What the bots of a native game did not decide: its random `moves`, by turn and answer within the turn.

    The arguments of a move are None from the one whose domain failed. `untactical` is a set of `decision_bit`s.
    """

    moves: dict[tuple[int, int], tuple[int, Sequence[int | None]]]
    untactical: int


class RecordedTurn(NamedTuple):
    """The state as a turn began, and its inputs."""

    state: Sequence[int]
    inputs: list[TurnInput]


@dataclass(frozen=True)
class Failure:
    """A run-time error, and the last turns before it, ending with the one that failed."""

    fault: Fault
    turns: Sequence[RecordedTurn]


class PlayoutRunner(Watcher):
    """Plays the games of one ruleset, with probes, and keeps count of them all.

    A game from an `AlteredPosition` is `altered`, and what it does is kept apart.
    """

    def __init__(self, loaded: Loaded, sources: frozenset[Source], own: set[tuple[str, str]], probed: Probed) -> None:
        self._compiled, self.written = loaded.compiled, loaded.compiled.program
        self.interpreter = interpreter = Interpreter(optimise(probed.program), self.written)
        self.program = program = interpreter.program
        self.naming = Naming(interpreter, NAMES[: program.players[-1]])
        self.steering = Steering(interpreter, sources)
        self.work = self.turns = self.steps = 0
        self.ran: set[Routine | Rule] = set()
        self.ran_if_altered: set[Routine | Rule] = set()
        self.chosen_by_bots: set[str] = set()
        self.scores = [0] * len(probed.goals)
        self.warnings: dict[str, Fault] = {}
        # Is told of each decision before it is answered.
        self.on_question: Callable[[Question], object] | None = None

        cards, touched = program.routines[program.first_card :], touched_actions(loaded, sources)
        self._cards = frozenset(card for card, routine in enumerate(cards) if ("card", routine.name) in own)
        self.weights = [_FAVOUR if action.name in touched else 1 for action in program.actions]
        self.numbers = _numbers(self.written, sources)
        self._may_be_stuck = cache(self._default_can_fail)
        self._has_own_refusals = cache(self._own_refusals)
        self._asked: Counter[Decision] = Counter()
        self._bits = {decision: decision_bit(id) for id, decision in enumerate(program.decisions)}

        self._render, self._sources = RenderCheck(self.naming), sources
        self._view_due, self._end_unseen, self._said = 0, True, 0
        # How often each inherited text has come up; -1 for the file's own.
        self._worded: dict[Template, int] = {}

    def start(
        self,
        state: Sequence[int],
        seed: int,
        style: PlayStyle,
        recording: Recording | None = None,
    ) -> Machine:
        """With a `recording`, the game goes as the native one did,."""
        self._random, self._style, self._recording = Random(seed), style, recording
        self._chance = BiasedChance(seed, self._random, style.loaded, self._favoured)
        return self.resume(state)

    def resume(self, state: Sequence[int]) -> Machine:
        """Go on with the same chance and style from another state."""
        self.work += _START + len(state) // 4
        self._history: list[RecordedTurn] = []
        self.altered = isinstance(state, AlteredPosition)
        self.machine = Machine(self.interpreter, self.interpreter.store.working(state), self._chance, watch=self)
        self.machine.warnings = {} if self.altered else self.warnings
        self._ran = self.ran_if_altered if self.altered else self.ran
        return self.machine

    def position(self) -> list[int]:
        state = self.machine.s[: self.written.state_size]
        return AlteredPosition(state) if self.altered else state

    def last_turns(self) -> list[RecordedTurn]:
        """Ending with the turn in play, as far as it has come."""
        return [*self._history, RecordedTurn(self._position, self._chance.inputs[:])]

    def advance(self) -> Failure | None:
        """Play the setup or the next turn."""
        machine, self._position, self._said = self.machine, self.position(), 0
        self._wild = self._style.wild
        self.turns += machine.started
        try:
            answer_all(machine.advance(), self._answer)
            native_looks = self._recording and machine.s[layout.TURN.start] % VIEW_TURNS == 1
            if self.work >= self._view_due or (machine.over and self._end_unseen) or native_looks:
                self._end_unseen &= not machine.over
                price = _VIEW_PART * self._render.view(machine.s)
                self.work += price
                self._view_due = self.work + _VIEW_SHARE * price
        except Fault as fault:
            if "steps" not in str(fault.message[0]) or fault.code != "limit" or self._fails_without_probes():
                return Failure(fault, self.last_turns())
            machine.over = True
        finally:
            steps = machine.steps + limits.STEPS - machine.s[STEPS]
            self.steps += steps
            self.work += steps // _STEPS + _ANSWER * (1 + machine.answers) + len(self._position) // 8
            if not self.altered:
                self.scores = list(map(max, self.scores, machine.s[len(self._position) + 1 : self.program.state_size]))
        self._history.append(RecordedTurn(self._position, self._chance.inputs))
        del self._history[:-_KEPT_TURNS]
        return None

    def _fails_without_probes(self) -> bool:
        """Probes take steps too, so a turn that ran out of them is played again as the author wrote it."""
        interpreter = self._compiled.interpreter
        chance = RepeatedChance(self._chance.seed, self._chance.inputs)
        machine = Machine(interpreter, interpreter.store.working(self._position), chance)
        moves = (each for each in self._chance.inputs if isinstance(each, MoveInput))

        def answer(question: Question) -> Answer:
            chosen, move = (
                interpreter.moves.chooser(question.decision, True)(machine.s, question.frame),
                next(moves, None),
            )
            return (move.action, interpreter.moves.frame(question, move.action, move.args)) if move else chosen

        try:
            answer_all(machine.advance(), answer)
        except Fault:
            return True
        return False

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        self._ran.add(routine)
        self.work += _ROUTINE
        self._said += 1
        if self._said < MOST_RENDERED:
            self._word(routine.sentence, s, frame)
            if routine in self.steering.probes:
                self.work += _PROBE * self.steering.observe(routine, frame, s, self._position)

    def _word(self, template: Template, s: State, frame: Frame) -> None:
        if (times := self._worded.get(template)) is None:
            times = self._worded[template] = -1 if is_own(self.written, self._sources, *holes(template)) else 0
        if times >= 0:
            self._worded[template] += 1
        if times < _INHERITED_TEXTS or times % _INHERITED_TEXTS == 0:
            self.work += _TEXT * self._render.text(template, s, frame)

    def rule(self, rule: Rule, s: State) -> None:
        self._ran.add(rule)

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
            if self.on_question:
                self.on_question(question)
            s[STEPS] = limits.STEPS
            self._word(decision.prompt, s, frame)
            if self._may_be_stuck(decision):
                chooser(decision, False)(s, frame)
            self._asked[decision] += bool(self._wild)
            if self._random.random() < (0.6 if self._wild and self._asked[decision] < _RARE else self._wild):
                self._wild *= _TIRING
                answer = self._arbitrary(question)
            self.work += (limits.STEPS - s[STEPS]) // _STEPS
            s[STEPS] = steps
        if self._recording:
            answer = self._recorded(question, self._recording)
        if answer is None:
            answer = chooser(decision, True)(s, frame)
            self.chosen_by_bots.add(self.program.actions[answer[0]].name)
        self._record(question, answer)
        return answer

    def _recorded(self, question: Question, recording: Recording) -> Answer:
        machine, decision = self.machine, question.decision
        legal = LegalMoves(self.interpreter, machine.s, question)
        tactical = not recording.untactical & self._bits[decision]
        move = recording.moves.get((machine.s[layout.TURN.start] * machine.started, machine.answers))
        answer = legal.move(*move) if move and move[0] in decision.offers else None
        try:
            if answer:
                self._tried(answer, reason := legal.refusal(answer))
                if reason is None:
                    return answer
            lines = decision.tactics * tactical + decision.defaults
            lines = lines if machine.answers < MOST_RENDERED and self._has_own_refusals(decision) else ()
            for _, answer, reason in refusals(self.interpreter, machine.s, question, lines):
                self._tried(answer, reason)
        except Fault:
            if answer:
                args = tuple(arg or 0 for arg in arguments_of(self.program, answer))
                self._chance.inputs.append(MoveInput(question.player, answer[0], args))
            raise
        return self.interpreter.moves.chooser(decision, tactical)(machine.s, question.frame)

    def _own_refusals(self, decision: Decision) -> bool:
        requirements = (each for id in decision.offers for each in self.written.actions[id].requires)
        return is_own(self.written, self._sources, *(hole for each in requirements for hole in holes(each.about)))

    def _default_can_fail(self, decision: Decision) -> bool:
        first = decision.defaults[0]
        action = self.program.actions[first.action]
        return bool(first.loop.clauses or action.args or action.requires)

    def _arbitrary(self, question: Question) -> Answer | None:
        legal = LegalMoves(self.interpreter, self.machine.s, question)
        try:
            return legal.sample(self._random, _TRIES, self.weights, self.numbers, self._tried)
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
    """The numbers that these files' rules, formulas and requirements name."""
    code = [
        *(node for routine in program.routines for node in routine.body),
        *(each.body for each in program.functions),
    ]
    nodes = walk(*code, *(test for action in program.actions for test in tests_of(action)))
    written = [node for node in nodes if isinstance(node, ir.Const) and node.span.source in sources]
    return sorted({each.value for each in written if each.type == INT and isinstance(each.value, int)})
