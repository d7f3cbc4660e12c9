"""The routes by which a game is seen and played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.records import IllegalMove, Move
from rulesdsl.table import standing_orders
from rulesdsl.table.journal import as_lists
from rulesdsl.table.table import NotAsked, Table
from rulesdsl.web.calls import READERS, SEAT, ApiCall, Body, Routes
from rulesdsl.web.served_game import ServedGame
from rulesdsl.web.words import ApiError, malformed

routes = Routes()


@contextmanager
def well_formed() -> Iterator[None]:
    """A name that the rules do not know, or a value of the wrong type, is the caller's mistake."""
    try:
        yield
    except (NotAsked, IllegalMove, RulesetError):
        raise
    except (ValueError, TypeError) as error:
        raise malformed(error) from None


def _move(body: Body) -> Move:
    args = body.get("args", dict) or {}
    values = [each for value in args.values() for each in (value if isinstance(value, list) else [value])]
    if not all(value is None or isinstance(value, str | int) for value in values):
        raise malformed("an argument must be a text, a whole number, or a list of them")
    return Move(body.need("action", str), args)


async def _asked_of_the_table(call: ApiCall, ask: Callable[[Table], object]) -> object:
    """Put a question that changes nothing to the table, in the caller's language."""

    def work() -> object:
        game = call.room.opened()
        try:
            with well_formed():
                return ask(game.table_in(call.lang))
        except RulesetError as error:
            raise ApiError(422, "ruleset", why=game.explained(error)) from None

    return await call.room.read(work)


async def _played(call: ApiCall, act: Callable[[ServedGame, int], object], version: int | None) -> object:
    def work() -> object:
        seat, game = call.own_seat(), call.room.opened()
        if version not in (None, game.version):
            raise ApiError(409, "stale")
        if game.halted and game.halted.reason == "rules":
            raise ApiError(409, "rules", why=game.halted.why)

        def checked() -> None:
            with well_formed():
                act(game, seat)

        game.change(checked)
        return {"version": game.version}

    return await call.room.change(work)


@routes.add("GET", "/tables/{id}", READERS)
async def view(call: ApiCall) -> object:
    return await call.room.view(call.visitor.credential, call.lang)


@routes.add("GET", "/tables/{id}/log", READERS)
async def log(call: ApiCall) -> object:
    return {"log": await call.room.read(lambda: call.room.opened().log(call.seat(), call.lang))}


@routes.add("POST", "/tables/{id}/moves", SEAT)
async def move(call: ApiCall) -> object:
    version, made = call.body.need("version", int), _move(call.body)
    return await _played(call, lambda game, seat: game.table.submit(seat, made), version)


@routes.add("GET", "/tables/{id}/hint", SEAT)
async def hint(call: ApiCall) -> object:
    if not call.room.record.hints:
        raise ApiError(403, "hints_off")

    def ask(table: Table) -> object:
        hinted = table.hint(call.own_seat())
        return {"action": hinted.action, "args": as_lists(hinted.args)}

    return await _asked_of_the_table(call, ask)


@routes.add("POST", "/tables/{id}/standing", SEAT)
async def standing(call: ApiCall) -> object:
    if (action := call.body.get("action", str)) is None:
        return await _played(call, lambda game, seat: game.orders.pop(seat, None), None)
    most = call.body.need("most", int)

    def act(game: ServedGame, seat: int) -> None:
        game.table.domain(seat, action)
        if not standing_orders.takes_an_amount(game.table, action):
            raise ApiError(422, "no_amount")
        game.orders[seat] = standing_orders.new_order(game.table, action, most)

    return await _played(call, act, call.body.need("version", int))
