"""A refusal in words for the player."""

from rulesdsl.engine.moves import Answer, Reason
from rulesdsl.engine.session import Session
from rulesdsl.evaluate.wording import plain
from rulesdsl.program.model import Requirement
from rulesdsl.program.types import Type


def explain_refusal(session: Session, answer: Answer, reason: Reason) -> str:
    naming, (id, frame) = session.naming, answer
    action, words = naming.program.actions[id], naming.program.words
    if isinstance(reason, Requirement):
        with session.faults_explained():
            return naming.text(reason.about, session.s, frame) or words.unmet.format(name=reason.name.replace("_", " "))
    allowed = session.domain(id, frame[action.bound : action.bound + action.args.index(reason)])
    if not allowed or (reason.type.kind == "int" and allowed[0] > allowed[1]):
        return words.no_choice.format(name=reason.label)
    if reason.type.kind == "int":
        return words.out_of_range.format(name=reason.label, low=allowed[0], high=allowed[1])
    choices = plain(naming.wording.hole([(allowed, Type("set", reason.type.row), None)]))
    return words.not_among.format(name=reason.label, choices=choices)
