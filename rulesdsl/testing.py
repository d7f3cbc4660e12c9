"""A Hypothesis state machine that plays any ruleset with arbitrary legal moves, for use under pytest."""

from collections.abc import Callable
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from rulesdsl import Game, IllegalMove, Move, Ruleset
from rulesdsl.engine.named_moves import named_move
from rulesdsl.engine.session import Session
from rulesdsl.engine.store import slots
from rulesdsl.table.game import session_of

__all__ = ["GameMachine", "legal_moves", "moves"]

_TRIES = 6
_MOST_BOT_MOVES = 200


def _open_session(game: Game) -> Session:
    if game.request is None:
        raise ValueError("no decision is open: play has stopped")
    return session_of(game)


@st.composite
def moves(draw: st.DrawFn, game: Game) -> Move:
    """A move on offer at the open decision, with each argument in its domain. A requirement may still refuse it."""
    session = _open_session(game)
    action = draw(st.sampled_from(list(session.question.decision.offers)))
    with session.faults_explained():
        answer = session.legal.arbitrary(action, draw(st.randoms()))
    return named_move(session.naming, answer) if answer else game.suggest()


@st.composite
def legal_moves(draw: st.DrawFn, game: Game) -> Move:
    """A legal move at the open decision: an arbitrary one, or after a few refusals the bot's."""
    session = _open_session(game)
    with session.faults_explained():
        answer = session.legal.sample(draw(st.randoms()), _TRIES)
    return named_move(session.naming, answer) if answer else game.suggest()


class GameMachine(RuleBasedStateMachine):
    """Plays a ruleset with arbitrary legal moves, and checks what must hold after each.

    Subclass it, set `ruleset`, and give pytest the subclass's `TestCase`. `game` is the game in play.

    It checks that every resource and card is conserved, that a refused move changes nothing, and that whoever is asked
    has a legal default. A run-time error or a broken invariant of the ruleset comes out as a `RulesetError`.
    """

    ruleset: Ruleset
    game: Game

    def new_game(self, draw: Callable[[st.SearchStrategy[Any]], Any]) -> Game:
        """Override this to start from other positions, or to listen to the log."""
        players = draw(st.sampled_from(self.ruleset.players))
        bots = draw(st.lists(st.sampled_from(self.ruleset.bots), max_size=players))
        return Game(self.ruleset, players, seed=draw(st.integers(0, 2**32)), bots=bots)

    def play(self, move: Move) -> None:
        """Every legal move is made through here, and checked after."""
        self.game.apply(move)
        self.check()

    def check(self) -> None:
        """Runs after every move. Extend it with what must hold in your game."""
        self._resources_are_conserved()
        self._cards_are_conserved()
        session = session_of(self.game)
        if session.pending:
            assert session.refusal(session.default()) is None, "the default is not legal"

    @initialize(data=st.data())
    def _start(self, data: st.DataObject) -> None:
        self.game = self.new_game(data.draw)
        self.check()

    @rule(data=st.data())
    def legal_move(self, data: st.DataObject) -> None:
        if self.game.request:
            self.play(data.draw(legal_moves(self.game)))

    @rule(data=st.data())
    def any_move(self, data: st.DataObject) -> None:
        if self.game.request:
            move = data.draw(moves(self.game))
            if self.game.refusal(move) is None:
                self.play(move)
            else:
                self._refuse(move)

    @rule(count=st.integers(1, _MOST_BOT_MOVES))
    def bot_moves(self, count: int) -> None:
        for _ in range(count):
            if session_of(self.game).pending:
                self.play(self.game.suggest())

    def _refuse(self, move: Move) -> None:
        before = self._state(), self.game.request
        try:
            self.game.apply(move)
        except IllegalMove:
            assert (self._state(), self.game.request) == before, f"the refused {move} changed the game"
        else:
            raise AssertionError(f"{move} was refused, and then allowed")

    def _state(self) -> list[int]:
        return session_of(self.game).s[: session_of(self.game).naming.program.state_size]

    def _resources_are_conserved(self) -> None:
        program, state = session_of(self.game).naming.program, self._state()
        for name, resource in program.resources.items():
            fields = [field for field in program.fields if field.role == "resource" and field.name == name]
            total, supply = sum(sum(state[slots(field)]) for field in fields), resource.supply or 0
            assert total == supply, f"the bank's and everyone's {name} come to {total}, not {supply}"
            for field in fields:
                may_owe = field.owner == "bank" and resource.supply is None
                assert may_owe or min(state[slots(field)], default=0) >= 0, f"a {field.owner}'s {name} are below 0"

    def _cards_are_conserved(self) -> None:
        program = session_of(self.game).naming.program
        order = self._state()[slots(program.piles.order)]
        for deck, cards in zip(program.rows["deck"].ids, program.piles.ranges, strict=True):
            assert sorted(order[cards.start : cards.stop]) == list(cards), f"a card of {deck} is lost or doubled"
