"""The moves that a decision's choice lines propose, and what refuses each."""

from collections.abc import Iterator, Sequence

from rulesdsl import limits
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.engine.legal import LegalMoves
from rulesdsl.engine.moves import Answer, Question, Reason
from rulesdsl.evaluate.loops import passes
from rulesdsl.evaluate.runtime import STEPS, State
from rulesdsl.program.model import Choice


def refusals(
    interpreter: Interpreter, s: State, question: Question, lines: Sequence[Choice]
) -> Iterator[tuple[Choice, Answer, Reason]]:
    """Each refused move of the lines, in order, up to the first that is legal. The game is left as it was."""
    s, frame, code = s[:], question.frame[:], interpreter.evaluator.code
    s[STEPS] = limits.STEPS
    legal = LegalMoves(interpreter, s, question)
    for line in lines:
        slot, values = passes(line.loop, code)
        for value in values(s, frame):
            frame[slot] = value
            answer = legal.move(line.action, [code(arg)(s, frame) if arg else None for arg in line.args])
            if (reason := legal.refusal(answer)) is None:
                return
            yield line, answer, reason
