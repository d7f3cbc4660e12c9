"""The routes by which the host steps in at a table."""

from collections.abc import Callable

from rulesdsl.web import lobby
from rulesdsl.web.calls import HOST, ApiCall, Routes
from rulesdsl.web.records import SeatRecord, TableRecord, new_token
from rulesdsl.web.served_game import ServedGame
from rulesdsl.web.words import ApiError

routes = Routes()


def _persons_seat(call: ApiCall, record: TableRecord) -> SeatRecord:
    if (number := call.request.path_params["seat"]) >= len(record.seats):
        raise ApiError(404, "not_found")
    seat: SeatRecord = record.seats[number]
    if seat.token is None:
        raise ApiError(422, "not_a_person")
    return seat


@routes.add("POST", "/tables/{id}/seats/{seat:int}/token", HOST)
async def new_link(call: ApiCall) -> object:
    def work() -> object:
        with lobby.editing(call.room) as record:
            seat = _persons_seat(call, record)
            seat.token = new_token()
        if call.room.game:
            call.room.game.announce("new_link", name=seat.name)
        return {"name": seat.name, "token": seat.token}

    return await call.room.change(work)


@routes.add("POST", "/tables/{id}/watch", HOST)
async def new_watch_link(call: ApiCall) -> object:
    def work() -> object:
        with lobby.editing(call.room) as record:
            record.watch = new_token()
        return {"watch": record.watch}

    return await call.room.change(work)


@routes.add("POST", "/tables/{id}/settings", HOST)
async def settings(call: ApiCall) -> object:
    hints = call.body.need("hints", bool)

    def work() -> None:
        with lobby.editing(call.room) as record:
            record.hints = hints

    await call.room.change(work)
    return {"hints": hints}


async def _stepped_in(call: ApiCall, act: Callable[[ServedGame], object], notice: str | None) -> object:
    """Change the game and tell everyone. With a `version` in the body, a double tap counts once."""
    version = call.body.get("version", int)

    def work() -> object:
        game = call.room.opened()
        if version not in (None, game.version):
            raise ApiError(409, "stale")
        game.change(lambda: act(game))
        if notice:
            game.announce(notice)
        return {"version": game.version}

    return await call.room.change(work)


@routes.add("POST", "/tables/{id}/undo", HOST)
async def undo(call: ApiCall) -> object:
    def act(game: ServedGame) -> None:
        if not game.table.undo():
            raise ApiError(422, "nothing_to_undo")
        game.orders.clear()

    return await _stepped_in(call, act, "undo")


@routes.add("POST", "/tables/{id}/retry", HOST)
async def retry(call: ApiCall) -> object:
    return await _stepped_in(call, lambda game: None, None)
