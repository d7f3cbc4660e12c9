"""What may follow from an open decision, as far as the asked player can know.

Every game that is tried here has dice of its own and the unseen cards reshuffled. Rivals' secret fields are blank as
the turn starts, chance that deals a secret comes out anew, and a rival's secret answer is replaced by their bot's.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import cast

from rulesdsl import limits
from rulesdsl.engine import batch
from rulesdsl.engine.chance import derive
from rulesdsl.engine.secrets import ActionSecrets, has_secrets, may_know
from rulesdsl.engine.session import Session
from rulesdsl.engine.snapshot import Snapshot
from rulesdsl.native.hooked_runner import HookedRunner, Trial
from rulesdsl.native.tape import MoveNote, TapeEntry, entry
from rulesdsl.program.layout import Field
from rulesdsl.program.model import Program

# An action and its arguments.
Move = tuple[int, tuple[int, ...]]
BOT, DEFAULT = entry(TapeEntry.BOT, 0), entry(TapeEntry.DEFAULT)
_STOP = entry(TapeEntry.STOP)
_action_secrets = lru_cache(maxsize=1)(ActionSecrets)
# How many turns a rollout plays before the view's `rank` judges it. The game's own cap is no rule, so it plays no part.
_HORIZON = 300


class Lookahead:
    """`reached` is false if the turn cannot be played back to the decision without a rival's secrets."""

    def __init__(self, runner: HookedRunner, session: Session) -> None:
        program, snapshot = runner.program, session.snapshot()
        self.runner, self.player, self._players = runner, session.question.player, len(snapshot.names)
        # The game's own seed decides the coming dice, so nothing here may depend on it.
        self._seed = derive(snapshot.turns, len(snapshot.inputs))
        self._moves = sum(each.kind == "move" for each in snapshot.inputs)
        self._start, self._tape = _packed(runner, snapshot.state), runner.format.inputs(snapshot.inputs)
        trial = Trial(self._start, 0, self._tape + BOT + _STOP)
        (notes,) = runner.run(self._seed, [trial], notes=self._moves + 1).notes
        # The answers that were given in this turn so far.
        self.earlier = notes[: self._moves]
        self.reached = len(notes) > self._moves
        if self.reached and has_secrets(program):
            self._forget_secrets(session, snapshot)
            (again,) = self.probe([BOT])
            self.reached = bool(again) and again[0][:5] == notes[-1][:5]

    def _forget_secrets(self, session: Session, snapshot: Snapshot) -> None:
        program, format = self.runner.program, self.runner.format
        state, tape, answers = list(snapshot.state), [], iter(self.earlier)
        for each in snapshot.inputs:
            note = next(answers) if each.kind == "move" else None
            hidden = note and _answered_in_secret(program, note, self.player)
            tape.append(BOT if hidden else format.inputs([each]))
        for field, offset, owner in _secret_slots(program, self._players):
            if may_know(self.player, field, owner):
                tape.append(format.write(field, offset, session.s[field.start + offset]))
            else:
                state[field.start + offset] = field.initial
        self._start, self._tape = self.runner.pack(state), b"".join(tape)

    def probe(self, tapes: Sequence[bytes], answers: int = 1, skipped: int = 0) -> list[list[MoveNote]]:
        """For each tape, its `answers` after the first `skipped`; fewer if the turn ends or one is not legal."""
        if not tapes:
            return []
        trials = [Trial(self._start, number, self._tape + tape + _STOP) for number, tape in enumerate(tapes)]
        out = self.runner.run(
            self._seed, trials, reshuffle=True, redeal=True, notes=answers, skipped_notes=self._moves + skipped
        )
        for position in out.failed:
            out.notes[position] = []
        return out.notes

    def scores(self, moves: Sequence[Move], numbers: range) -> list[list[float]]:
        """How well each move does, from 0 to 1, when the bots play on. One number gives every move the same luck."""
        tapes = [self._tape + self.runner.format.move(*move) for move in moves]
        trials = [Trial(self._start, number, tape) for tape in tapes for number in numbers]
        out = self.runner.run(~self._seed, trials, turns=_HORIZON, reshuffle=True, redeal=True, ranks=True)
        records, width, player = out.batch.records, out.batch.width, self.player
        scores = [(winners >> player & 1) / (winners.bit_count() or 1) for winners in records[batch.WINNERS :: width]]
        for position, finished in enumerate(records[batch.FINISHED :: width]):
            if not finished and position not in out.failed:
                first = position * limits.PLAYERS
                scores[position] = _standing(out.ranks[first : first + self._players], player)
        return [scores[first : first + len(numbers)] for first in range(0, len(scores), len(numbers))]


@lru_cache(maxsize=1)
def _packed(runner: HookedRunner, state: tuple[int, ...]) -> bytes:
    """The decisions of one turn share its start."""
    return runner.pack(state)


def move_of(note: MoveNote) -> Move:
    return note.action, cast(tuple[int, ...], note.args)


def _standing(ranks: Sequence[int], player: int) -> float:
    """The score of an unfinished game: as for a win if the player leads, and halved twice for each who is ahead."""
    own = ranks[player]
    return 0 if own == limits.LEAST else 0.25 ** sum(rank > own for rank in ranks) / ranks.count(own)


def _answered_in_secret(program: Program, note: MoveNote, seat: int) -> bool:
    told = _action_secrets(program).told_as(seat, program.actions[note.action].name, note.player)
    return not may_know(seat, told, note.player)


def _secret_slots(program: Program, players: int) -> Iterator[tuple[Field, int, int]]:
    """Each slot of a secret field, as the field, the offset in it, and the player whose secret it is."""
    for field in program.fields:
        if field.secret:
            each = field.size // limits.PLAYERS
            yield from ((field, offset, offset // each) for offset in range(players * each))
