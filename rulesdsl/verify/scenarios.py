"""Plays a scenario's steps, and says where it went otherwise."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Note, RulesetError, Span, mistake
from rulesdsl.engine.chance import Chance
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.engine.log import Entry, Narrator
from rulesdsl.engine.machine import Machine, Play
from rulesdsl.engine.moves import Answer, Question
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.position import PositionError, restore
from rulesdsl.evaluate.explain import explain
from rulesdsl.evaluate.expressions import new_frame
from rulesdsl.evaluate.runtime import Fault, Frame, State
from rulesdsl.loading import Loaded
from rulesdsl.program import ir
from rulesdsl.program.model import NOT_NOW, Requirement, Routine, Rule
from rulesdsl.program.scenario import ExpectStep, MoveStep, RollStep, RowStep, Scenario, Step
from rulesdsl.program.types import CARD, Type

MOST_TURNS = 50


@dataclass(frozen=True)
class Outcome:
    """`exercised` holds the kind and name of each rule, action and card that ran, and each requirement that refused."""

    name: str
    file: str
    failures: tuple[Diagnostic, ...]
    log: tuple[str, ...] = ()
    exercised: frozenset[tuple[str, str]] = frozenset()

    @property
    def ok(self) -> bool:
        return not self.failures


def run_scenario(loaded: Loaded, name: str) -> Outcome:
    file = loaded.merged.main.source.name
    try:
        own, scenario = loaded.scenario(name)
    except RulesetError as error:
        return Outcome(name, file, tuple(each for each in error.diagnostics if each.severity == "error"))
    return play_scenario(own.compiled.interpreter, scenario, file)


def play_scenario(interpreter: Interpreter, scenario: Scenario, file: str) -> Outcome:
    script = _Script(Naming(interpreter, scenario.players), scenario)
    failures: tuple[Diagnostic, ...] = ()
    try:
        with limits.deep_stack():
            script.play()
    except Fault as fault:
        found = script.naming.diagnostic(fault)
        failures = (replace(found, notes=(*found.notes, Note(*script.progress))),)
    except RulesetError as error:
        failures = error.diagnostics
    return Outcome(scenario.name, file, failures, tuple(script.log), frozenset(script.watcher.exercised))


class _Stop(Exception):
    """Play has come to a throw for which there is no step."""


class _Watcher(Narrator):
    def __init__(self, naming: Naming, log: deque[str]) -> None:
        def tell(entry: Entry) -> None:
            if entry.text:
                log.append(entry.text)

        super().__init__(naming, tell)
        self.exercised: set[tuple[str, str]] = set()

    def enter(self, routine: Routine, frame: Frame, s: State) -> None:
        self.exercised.add((routine.kind, routine.name))
        super().enter(routine, frame, s)

    def rule(self, rule: Rule, s: State) -> None:
        self.exercised.add(("rule", rule.name))


class _Script(Chance):
    """The scenario as the source of all the game's inputs."""

    def __init__(self, naming: Naming, scenario: Scenario) -> None:
        super().__init__(0)
        self.naming, self.scenario, self.interpreter = naming, scenario, naming.interpreter
        self.steps: deque[Step] = deque(scenario.steps)
        self.log: deque[str] = deque(maxlen=1000)
        self.watcher = _Watcher(naming, self.log)
        self.progress: tuple[str, Span] = "in the scenario", scenario.span
        self.in_setup = False

    @property
    def next(self) -> Step | None:
        return self.steps[0] if self.steps and (self.scenario.scripted or not self.in_setup) else None

    def use(self) -> None:
        step = self.steps.popleft()
        self.progress = f"after the step `{step.span.text}`", step.span

    def play(self) -> None:
        scenario, store = self.scenario, self.interpreter.store
        bots = [0] * len(scenario.players)
        try:
            state = store.opening(bots) if scenario.start is None else restore(self.naming, bots, scenario.start)
        except PositionError as error:
            raise mistake("wrong-value", error.message, scenario.start_spans.get(error.path, scenario.span)) from None
        machine = self.machine = Machine(self.interpreter, store.working(state), self, watch=self.watcher)
        try:
            self._play_out(machine)
            ending = "the game ended" if machine.over else f"{MOST_TURNS} turns went by"
        except _Stop:
            ending = "play came to a throw"
        self._pass_expectations()
        if self.steps:
            step = self.steps[0]
            notes = self._values(step.holds) if isinstance(step, ExpectStep) else []
            what = "never held" if isinstance(step, ExpectStep) else "was never used"
            raise mistake("scenario", f"this step {what}: {ending} first", step.span, self._why_unused(step), notes)
        failed = [each for each in scenario.expects if not self._read(each)]
        if failed:
            raise RulesetError(
                *(Diagnostic("scenario", "this is false", each.span, "", tuple(self._values(each))) for each in failed)
            )

    def _play_out(self, machine: Machine) -> None:
        if self.scenario.start is None:
            self.in_setup, self.reseats = True, self.scenario.scripted
            self._answer_all(machine.setup())
            self.in_setup, self.reseats = False, True
            if not self.scenario.scripted:
                self.log.clear()
        if not machine.over:
            self._answer_all(machine.statements(self.scenario.given, self.scenario.frame))
        machine.begin()
        for _ in range(MOST_TURNS):
            if not machine.over:
                self._answer_all(machine.turn())

    def _why_unused(self, step: Step) -> str:
        if isinstance(step, MoveStep):
            player, action = self.scenario.players[step.player], self.naming.program.actions[step.action].name
            return f"{player} was not offered `{action}` in that time"
        return ""

    def _read(self, expr: ir.Expr) -> object:
        return self.naming.evaluate(expr, self.machine.s, new_frame((), self.scenario.frame))

    def _values(self, condition: ir.Expr) -> Sequence[Note]:
        fault = Fault("scenario", condition.span)
        phrases = explain(condition, self.interpreter.evaluator, self.machine.s, new_frame((), self.scenario.frame))
        fault.chain += [(phrase, None) for phrase in phrases]
        return self.naming.diagnostic(fault).notes

    def _pass_expectations(self) -> None:
        while isinstance(step := self.next, ExpectStep) and self._read(step.holds):
            self.use()

    def _answer_all(self, play: Play) -> None:
        try:
            question = next(play)
            while True:
                try:
                    answer = self._answer(question)
                except Fault as fault:
                    play.throw(fault)
                    raise
                question = play.send(answer)
        except StopIteration:
            return

    def _answer(self, question: Question) -> Answer:
        moves = self.interpreter.moves
        while True:
            self._pass_expectations()
            step = self.next
            if not isinstance(step, MoveStep) or step.player != question.player:
                break
            offered, action = step.action in question.decision.offers, self.naming.program.actions[step.action]
            if step.because == NOT_NOW and offered:
                raise mistake("scenario", f"`{action.name}` is on offer at `{question.decision.name}`", step.span)
            if step.because == NOT_NOW:
                self.use()
            elif not offered:
                break
            elif answer := self._attempt(question, step):
                return answer
        return moves.chooser(question.decision, False)(self.machine.s, question.frame)

    def _attempt(self, question: Question, step: MoveStep) -> Answer | None:
        """The step's move, or None if it is refused as it should be."""
        moves, s, action = self.interpreter.moves, self.machine.s, self.naming.program.actions[step.action]
        frame = moves.frame(question, step.action, [arg and self._read(arg) for arg in step.args])
        reason = moves.refuser(step.action)(s, frame)
        if (reason and reason.name) != step.because:
            message = f"this is refused because of `{reason.name}`" if reason else "this move is allowed"
            about = self.naming.text(reason.about, s, frame) if isinstance(reason, Requirement) else ""
            notes = (
                [
                    Note(
                        about or ("the requirement" if isinstance(reason, Requirement) else "it is outside its domain"),
                        reason.span,
                    )
                ]
                if reason
                else []
            )
            hint = f"the step expects a refusal because of `{step.because}`" if step.because else ""
            raise mistake("scenario", message, step.span, hint, notes)
        self.use()
        if reason:
            self.watcher.exercised.add(("requirement", f"{action.name}.{reason.name}"))
        return None if reason else (step.action, frame)

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        if self.in_setup and not self.scenario.scripted:
            return super().roll(count, sides)
        self._pass_expectations()
        step = self.next
        if not isinstance(step, RollStep):
            raise _Stop
        if len(step.dice) != count or not all(1 <= die <= sides for die in step.dice):
            raise mistake("scenario", f"this does not fit the throw, which is {count} dice of {sides} sides", step.span)
        self.use()
        return step.dice

    def _row(self, verb: str, rows: Sequence[int], type: Type) -> int:
        step = self.next
        if not isinstance(step, RowStep) or step.verb != verb:
            return rows[0]
        if step.type != type or step.row not in rows:
            among = self.naming.wording.spell(sum(1 << row for row in rows), Type("set", type.row))
            raise mistake("scenario", f"this {verb} is from {among}", step.span)
        self.use()
        return step.row

    def pick(self, rows: Sequence[int], type: Type) -> int:
        return self._row("pick", rows, type)

    def draw(self, deck: int, cards: Sequence[int]) -> int:
        return self._row("draw", cards, CARD)

    def shuffle(self, cards: Sequence[int]) -> Sequence[int]:
        return cards if self.in_setup else super().shuffle(cards)
