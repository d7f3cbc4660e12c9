"""The routes by which a game is seen and played."""

import asyncio
from collections.abc import Callable
from typing import Any

from rulesdsl.engine.records import Move
from rulesdsl.table import plans, standing_orders
from rulesdsl.table.journal import as_lists
from rulesdsl.table.table import Table
from rulesdsl.web import catalogue
from rulesdsl.web.calls import READERS, SEAT, ApiCall, Body, Routes, well_formed
from rulesdsl.web.words import ApiError, malformed

routes = Routes()


def _move(body: Body) -> Move:
    args = body.get("args", dict) or {}
    values = [each for value in args.values() for each in (value if isinstance(value, list) else [value])]
    if not all(value is None or isinstance(value, str | int) for value in values):
        raise malformed("an argument must be a text, a whole number, or a list of them")
    return Move(body.need("action", str), args)


async def _played(call: ApiCall, act: Callable[[Table, int], object], version: int | None = None) -> object:
    """Change the game for the caller's seat, if it is still at `version`."""

    def work() -> object:
        seat, game = call.own_seat(), call.room.opened()
        if version not in (None, game.version):
            raise ApiError(409, "stale")
        if game.halted and game.halted.reason == "rules":
            raise ApiError(409, "rules", why=game.halted.why)
        if game.table.stopped:
            raise ApiError(409, "over")

        def checked(table: Table) -> None:
            with well_formed():
                act(table, seat)

        game.change_in(call.lang, checked)
        return {"version": game.version} | ({"halted": game.halt_in(call.lang)} if game.halted else {})

    return await call.room.change(work)


@routes.add("GET", "/tables/{id}", READERS)
async def view(call: ApiCall) -> object:
    return await call.room.view(call.visitor.credential, call.lang)


@routes.add("POST", "/tables/{id}/moves", SEAT)
async def move(call: ApiCall) -> object:
    body = call.body
    version, out_of_turn = body.need("version", int), body.get("out_of_turn", bool)
    several = [_move(Body(each)) for each in body.each("moves", dict, plans.MOST_MOVES)]
    single = None if several else _move(body)

    def act(table: Table, seat: int) -> None:
        if not (out_of_turn or (table.waiting and table.waiting.pending.player == seat)):
            raise ApiError(409, "not_asked")
        if single:
            table.submit(seat, single)
        else:
            table.submit_all(seat, several)

    return await _played(call, act, version)


async def _may_advise(call: ApiCall, searches: bool) -> None:
    """Check that hints are on. The first search waits for the compiler, while the game goes on."""
    if not call.room.record.hints:
        raise ApiError(403, "hints_off")
    if searches and not (bots := await call.ask(lambda table: table.bots, translated=False)).is_compiled:
        await asyncio.to_thread(bots.wait_for_compiler)


@routes.add("GET", "/tables/{id}/hint", SEAT)
async def hint(call: ApiCall) -> object:
    await _may_advise(call, best := call.request.query_params.get("best") == "1")

    def ask(table: Table) -> object:
        seat, game = call.own_seat(), call.room.opened()
        hinted = table.best_hint(seat) if best else table.hint(seat)
        data: dict[str, Any] = {"action": hinted.action, "args": as_lists(hinted.args)}
        return data | ({"text": game.table_in(call.lang).in_words(hinted), "version": game.version} if best else {})

    return await call.ask(ask, translated=False)


@routes.add("GET", "/tables/{id}/odds", READERS)
async def odds(call: ApiCall) -> object:
    await _may_advise(call, searches=True)
    if (chances := await call.ask(lambda table: table.odds(call.seat()), translated=False)) is None:
        raise ApiError(409, "no_odds")
    return {"odds": [{"name": name, "chance": chance} for name, chance in chances.items()]}


@routes.add("GET", "/tables/{id}/log", READERS)
async def log(call: ApiCall) -> object:
    return {"log": await call.room.read(lambda: call.room.opened().log(call.seat(), call.lang))}


@routes.add("GET", "/tables/{id}/rules", READERS)
async def rules(call: ApiCall) -> object:
    compiled = await call.ask(lambda table: table.compiled)
    return {"chapters": await asyncio.to_thread(catalogue.chapters, compiled.stack, compiled.lang)}


@routes.add("POST", "/tables/{id}/choices", SEAT)
async def choices(call: ApiCall) -> object:
    begun = _move(call.body)
    return await call.ask(lambda table: table.choices(call.own_seat(), begun.action, begun.args) or {"name": None})


@routes.add("POST", "/tables/{id}/preview", SEAT)
async def preview(call: ApiCall) -> object:
    tried = _move(call.body)

    def ask(table: Table) -> object:
        return table.preview(call.own_seat(), tried) | {"confirm": table.confirms(call.own_seat(), tried)}

    return await call.ask(ask)


@routes.add("POST", "/tables/{id}/plan", SEAT)
async def plan(call: ApiCall) -> object:
    body = call.body
    action, rows, times = body.need("action", str), body.each("rows", str, plans.MOST_MOVES), body.get("times", int)
    return await call.ask(lambda table: table.plan(call.own_seat(), action, rows, times))


@routes.add("GET", "/tables/{id}/floor", SEAT)
async def business(call: ApiCall) -> object:
    return await call.ask(lambda table: table.business(call.own_seat()))


@routes.add("POST", "/tables/{id}/floor", SEAT)
async def floor(call: ApiCall) -> object:
    wanted = call.body.need("wanted", bool)

    def act(table: Table, seat: int) -> None:
        if wanted != (seat in table.floor.holders):
            (table.take_floor if wanted else table.leave_floor)(seat)

    return await _played(call, act)


@routes.add("POST", "/tables/{id}/standing", SEAT)
async def standing(call: ApiCall) -> object:
    if (action := call.body.get("action", str)) is None:
        return await _played(call, lambda table, seat: call.room.opened().orders.pop(seat, None))
    most = call.body.need("most", int)

    def act(table: Table, seat: int) -> None:
        table.domain(seat, action)
        if not standing_orders.takes_an_amount(table, action):
            raise ApiError(422, "no_amount")
        call.room.opened().orders[seat] = standing_orders.new_order(table, action, most)

    return await _played(call, act, call.body.need("version", int))
