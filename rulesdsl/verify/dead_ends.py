"""Explains a decision at which no line of the default is legal: what refused each line, and which change led there."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rulesdsl.diagnostics import Note, Span, shorten
from rulesdsl.engine.chance import Chance
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.engine.machine import Machine
from rulesdsl.engine.moves import Answer, Question, Reason, arguments_of
from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.expressions import new_frame
from rulesdsl.evaluate.runtime import Fault, State, Typed
from rulesdsl.program.model import Choice, Decision, Requirement
from rulesdsl.verify.refused_lines import refusals
from rulesdsl.verify.reverting import Override, overrides, reverted
from rulesdsl.verify.scenario_text import spelt_move
from rulesdsl.verify.suspects import Suspects

_MOST_MOVES, _MOST_REASONS = 500, 3
INHERITED_HINT = "keep this position from arising, or make one of these moves legal in it"


class DeadEnd:
    """`naming` and `s` are those of the replay that met `fault`."""

    def __init__(self, suspects: Suspects, naming: Naming, s: State, decision: Decision, fault: Fault) -> None:
        self.suspects, self.naming, self.s = suspects, naming, s
        asked = next(phrase for phrase, span in fault.chain if span == decision.span)
        self.question = Question(decision, new_frame([p.value for p in asked if isinstance(p, Typed)], decision.frame))
        self.refused: dict[Choice, dict[Reason, list[Answer]]] = {line: {} for line in decision.defaults}
        with suppress(Fault):
            found = refusals(naming.interpreter, s, self.question, decision.defaults)
            for line, answer, reason in islice(found, _MOST_MOVES):
                self.refused[line].setdefault(reason, []).append(answer)
        self.notes = [note for line in decision.defaults for note in self._notes(line)]

    def _notes(self, line: Choice) -> Iterator[Note]:
        start = f"`{line.name}`: " if len(self.refused) > 1 else ""
        if not self.refused[line]:
            yield Note(f"{start}`{line.span.text}` has no move to offer", line.span)
        for reason, (answer, *more) in islice(self.refused[line].items(), _MOST_REASONS):
            program = self.naming.program
            move = spelt_move(self.naming, answer[0], arguments_of(program, answer))
            are = f"and {len(more)} more are" if more else "is"
            yield Note(f"{start}`{move}` {are} refused by `{reason.name}`: {self._why(reason, answer)}", reason.span)

    def _why(self, reason: Reason, answer: Answer) -> str:
        if not isinstance(reason, Requirement):
            return f"it must be in `{reason.span.text}`"
        with suppress(Fault):
            if said := self.naming.text(reason.about, self.s, answer[1]):
                return shorten(said, 160)
        return f"it requires `{reason.holds.span.text}`"

    def places(self) -> Iterator[Span]:
        """Where the cause may be, the likeliest first. It adds a note if taking back a change shows the cause."""
        suspects, decision = self.suspects, self.question.decision
        reasons = [reason for line in self.refused.values() for reason in line]
        tests = [each.holds if isinstance(each, Requirement) else each.domain for each in reasons]
        yield decision.defaults[-1].span
        yield from (each.holds.span if isinstance(each, Requirement) else each.span for each in reasons)
        yield from (line.span for line in decision.defaults)
        yield from suspects.removed("decisions", decision.name)
        harmless = []
        for override in overrides(suspects.loaded, suspects.sources):
            if (otherwise := self._otherwise(override)) is None:
                continue
            if otherwise:
                self.notes.append(
                    Note(f"with the inherited `{override.name}`, {otherwise}", override.inherited.key.span)
                )
                yield override.entry.value.span
            harmless.append(override)
        read = [*tests, *(line.loop for line in decision.defaults)]
        further = [*suspects.inputs(read), *suspects.removed(), *suspects.writers(suspects.code.fields(read))]
        yield from (span for span in further if not any(each.contains(span) for each in harmless))
        yield from (span for span in suspects.anything() if not any(each.contains(span) for each in harmless))

    def _otherwise(self, override: Override) -> str | None:
        """How things would stand without one of the author's changes. Empty if the same, and None if unknown."""
        if (loaded := reverted(self.suspects.loaded, override)) is None:
            return None
        program = loaded.compiled.program
        interpreter = Interpreter(program, program)
        s = Machine(interpreter, interpreter.store.working(self.s[: program.state_size]), Chance(0)).s
        decision = next(each for each in program.decisions if each.name == self.question.decision.name)
        with suppress(Fault):
            frame = new_frame(self.question.frame[: len(decision.params)], decision.frame)
            action, _ = interpreter.moves.chooser(decision, False)(s, frame)
            return f"`{program.actions[action].name}` would be legal here"
        try:
            interpreter.check_invariants(s)
        except Fault as fault:
            broken = next((each.name for each in program.invariants if each.holds.span == fault.span), None)
            return broken and f"this position could not arise: the invariant `{broken}` would not hold"
        return ""
