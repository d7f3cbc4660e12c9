"""A seat's view as plain data. Rows are ids and players are names, as in the Python API."""

from collections.abc import Sequence
from typing import Any

from rulesdsl.engine.inputs import CardDraw, Throw
from rulesdsl.engine.moves import Answer, Question
from rulesdsl.engine.named_moves import named_move, named_request
from rulesdsl.engine.secrets import may_know
from rulesdsl.evaluate.wording import plain
from rulesdsl.program import layout
from rulesdsl.program.types import PLAYER, PLAYERS, SQUARE
from rulesdsl.table.journal import as_lists
from rulesdsl.table.menu import Menu, needs_confirmation
from rulesdsl.table.saves import Setup
from rulesdsl.table.view import Labelled, SeatView


def game(view: SeatView) -> dict[str, Any]:
    """The state of play, the players in the order of their standing, the board and the bank."""
    session, named = view.session, view.naming.named
    return {
        "turns": session.turns,
        "finished": session.machine.over,
        "winners": list(named(session.s[layout.WINNERS.start], PLAYERS)),
        "current": named(view.current, PLAYER),
        "players": [_player(view, player) for player in view.ranked()],
        "squares": [_square(view, square) for square in view.squares],
        "stock": _lines(view.stock()),
    }


def asked(view: SeatView, setup: Setup, pending: Question | Throw | CardDraw, menu: Menu | None) -> dict[str, Any]:
    """Who is asked, and for that seat alone what."""
    question: dict[str, Any] | None = None
    if isinstance(pending, Question):
        if menu and may_know(view.seat, pending.decision, pending.player):
            question = _decision(view, menu)
    elif view.seat == pending.player and isinstance(pending, Throw):
        question = {"kind": "throw", "dice": pending.dice, "sides": pending.sides, "manual": setup.manual_dice}
    elif view.seat == pending.player and isinstance(pending, CardDraw):
        cards = [{"id": view.naming.ids["card"][card], "name": view.name("card", card)} for card in pending.cards]
        question = {"kind": "draw", "deck": view.name("deck", pending.deck), "cards": cards}
    return {"asked": question is not None, "waiting_for": view.naming.players[pending.player], "question": question}


def _decision(view: SeatView, menu: Menu) -> dict[str, Any]:
    request, program = named_request(view.session), view.program

    def move(answer: Answer | None) -> dict[str, Any] | None:
        named = named_move(view.naming, answer) if answer else None
        return {"action": named.action, "args": as_lists(named.args)} if named else None

    actions = [
        {
            "action": action.name,
            "label": action.label,
            "about": action.about,
            "args": [{"name": arg.name, "label": arg.label, "kind": arg.type.kind} for arg in action.args],
            "secret": action.secret,
            "confirm": needs_confirmation(program, id),
            "only": move(menu.listings[id].only),
        }
        for id, action in ((id, program.actions[id]) for id in menu.actions)
    ]
    return {
        "kind": "decision",
        "decision": request.decision,
        "args": as_lists(request.args),
        "prompt": request.prompt,
        "window": request.decision in program.view.windows,
        "actions": actions,
        "default": move(menu.default),
    }


def _player(view: SeatView, player: int) -> dict[str, Any]:
    is_in = player in view.remaining
    return {
        "name": view.naming.players[player],
        "out": not is_in,
        "place": view.naming.named(view.place(player), SQUARE) if is_in else None,
        "standing": _lines(view.standing(player) if is_in else ()),
        "holdings": _lines(view.holdings(player) if is_in else ()),
    }


def _square(view: SeatView, square: int) -> dict[str, Any]:
    return {
        "id": view.naming.ids["square"][square],
        "name": view.name("square", square),
        "color": view.color(square),
        "owner": view.naming.named(view.owner(square), PLAYER),
        "dimmed": view.dimmed(square),
        "marks": plain(view.marks(square)),
        "details": _lines(view.details(square)),
    }


def _lines(lines: Sequence[Labelled]) -> list[dict[str, str]]:
    return [{"label": label, "text": plain(pieces)} for label, pieces in lines]
