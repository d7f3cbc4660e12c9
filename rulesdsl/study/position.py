"""A game in progress, from which many games go on with dice of their own."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.batch import GameFailed, Start
from rulesdsl.engine.chance import Chance, derive
from rulesdsl.engine.inputs import Input
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.session import Session
from rulesdsl.engine.store import slots
from rulesdsl.program import layout
from rulesdsl.program.model import Program


@dataclass(frozen=True)
class Position:
    """The state at the start of the open turn and the inputs since: plain data, which any worker can be sent."""

    names: tuple[str, ...]
    state: tuple[int, ...]
    inputs: tuple[Input, ...]
    turns: int

    @property
    def bots(self) -> tuple[int, ...]:
        return self.state[slots(layout.BOT_OF)][: len(self.names)]


def position_of(session: Session) -> Position:
    """Raises `ValueError` if the game is over."""
    if session.machine.over:
        raise ValueError("this game is over, so there is nothing to play on from")
    state, _, place = (session.s, 0, len(session.inputs)) if session.capped else session.checkpoints[-1]
    inputs = tuple(each for each in session.inputs[place:] if each.kind != "reseed")
    return Position(session.naming.players, tuple(state[: session.naming.program.state_size]), inputs, session.turns)


def fresh_start(position: Position, naming: Naming, bots: Sequence[int], seed: int, number: int) -> Start:
    """The start of the next turn in one game of a run. Bots finish the open turn, and unseen cards are shuffled."""
    chance = Chance(derive(seed, number))
    chance.start_turn(-1)
    state = list(position.state)
    state[layout.BOT_OF.start : layout.BOT_OF.start + len(bots)] = bots
    _shuffle_unseen(naming.program, state, chance)
    if not position.inputs:
        return Start(state)
    # Every card that was drawn is on record, so a shuffle within the open turn can come out anew.
    inputs = [
        Input(each.kind, tuple(chance.shuffle(sorted(each.values)))) if each.kind == "shuffle" else each
        for each in position.inputs
    ]
    session = Session(naming, state, chance.seed, state[layout.TURN.start] * state[layout.STARTED.start])
    try:
        session.start(inputs)
        while session.pending:
            session.apply(session.suggestion(), given=False)
    except RulesetError as error:
        raise GameFailed(number, chance.seed, error.diagnostics[0]) from None
    return Start(session.s[: len(state)], session.machine.over)


def _shuffle_unseen(program: Program, state: list[int], chance: Chance) -> None:
    seen, start = state[program.piles.seen.start], program.piles.order.start
    for cards in program.piles.ranges:
        hidden = [start + place for place in cards if not seen >> state[start + place] & 1]
        for slot, card in zip(hidden, chance.shuffle(sorted(state[slot] for slot in hidden)), strict=True):
            state[slot] = card
