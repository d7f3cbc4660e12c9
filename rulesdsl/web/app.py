"""The ASGI application: the page's files, the API and the push channel."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from rulesdsl.web import host_routes, lobby_routes, play_routes, push
from rulesdsl.web.calls import reply
from rulesdsl.web.guard import Address, Guard
from rulesdsl.web.rooms import Rooms
from rulesdsl.web.words import ApiError

_STATIC = Path(__file__).with_name("static")


def application(rooms: Rooms, address: Address) -> ASGIApp:
    # Some systems call a script plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    files = StaticFiles(directory=_STATIC, check_dir=False)

    async def file(request: Request) -> Response:
        return await files.get_response(request.path_params.get("path", "index.html"), request.scope)

    async def failed(request: Request, error: Exception) -> Response:
        status = error.status_code if isinstance(error, HTTPException) else 500
        reason = {405: "method", 500: "internal"}.get(status, "not_found")
        return reply(ApiError(status, reason).as_data(rooms.around.lang), status)

    routes = [
        *play_routes.routes,
        *host_routes.routes,
        *lobby_routes.routes,
        WebSocketRoute("/api/tables/{id}/socket", push.follow),
        Route("/", file),
        Route("/static/{path:path}", file),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: failed, 500: failed})
    app.router.redirect_slashes = False
    app.state.rooms, app.state.address = rooms, address
    return Guard(app, address, rooms.around.lang)
