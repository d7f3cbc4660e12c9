"""`monorules serve`"""

import errno
import io
import json
import os
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from rulesdsl import places
from rulesdsl.cli import _options
from rulesdsl.cli._language import lang_option
from rulesdsl.diagnostics import printable
from rulesdsl.loading import Recipe
from rulesdsl.table import saves
from rulesdsl.table.phrases import user_language
from rulesdsl.terminal.style import wants_color

if TYPE_CHECKING:
    import socket

    from rulesdsl.web.guard import Address
    from rulesdsl.web.records import TableRecord
    from rulesdsl.web.served_game import Surroundings

_DEFAULT_PORT = 8765


def _url(ctx: click.Context, param: click.Parameter, written: str | None) -> str | None:
    if written is None:
        return None
    try:
        parts = urlsplit(written)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc}/"
    except ValueError:
        pass
    raise click.BadParameter("write an address with no path, such as https://games.example.org")


@click.command("serve")
@click.argument("files", metavar="[RULESET|SAVE]...", nargs=-1)
@click.option("--host", default="127.0.0.1", show_default=True, help="Listen here. 0.0.0.0 lets the network in.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=_DEFAULT_PORT, show_default=True, help="0: any free one."
)
@click.option("--url", callback=_url, help="The address that people use, behind a proxy or a tunnel.")
@click.option(
    "--saves",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the games here.  [default: the folder that `play` uses]",
)
@click.option(
    "--pace",
    metavar="SECONDS",
    type=click.FloatRange(0, 60),
    default=1.0,
    show_default=True,
    help="How long a bot's turn stays on show.",
)
@click.option("--no-open", is_flag=True, help="Do not open the host's link in a browser.")
@_options.format_option("json")
@lang_option
def command(
    files: tuple[str, ...],
    host: str,
    port: int,
    url: str | None,
    folder: Path | None,
    pace: float,
    no_open: bool,
    output: str,
    lang: str | None,
) -> None:
    """Serve games to browsers, so that everyone plays on their own phone.

    The lobby offers what ships and each RULESET. Each SAVE goes on at a table of its own.
    """
    from rulesdsl.web import server
    from rulesdsl.web.catalogue import Catalogue
    from rulesdsl.web.records import RecordFolder
    from rulesdsl.web.rooms import Rooms
    from rulesdsl.web.served_game import Surroundings
    from rulesdsl.web.words import ApiError

    saved = [name for name in files if _is_save(name)]
    rulesets = [name for name in files if name not in saved]
    for name in rulesets:
        _options.load(Recipe(name))
    spoken = "ja" if (lang or user_language() or "").lower().startswith("ja") else "en"
    records = RecordFolder((folder or places.saves_folder()).absolute())
    click.get_current_context().call_on_close(records.close)
    rooms = Rooms(Surroundings(Catalogue(rulesets), records, spoken, max(0, pace)))
    with _listening(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = server.address_of(host, bound, port, url)

        async def ready() -> None:
            try:
                resumed = [(await rooms.add_save(Path(name))).record for name in saved]
            except ApiError as refused:
                raise click.ClickException(printable(str(refused.as_data("en")["text"]))) from None
            if output == "json":
                print(json.dumps({"url": address.url.rstrip("/"), "key": records.key}), flush=True)
            else:
                _welcome(rooms.around, address, resumed, opens=not no_open)

        server.run(rooms, listener, address, ready)


def _is_save(name: str) -> bool:
    """Whether a file says that it is a saved game, which it does in its first lines."""
    if not os.path.isfile(name):
        return False
    with open(name, "rb") as file:
        start = file.read(1 << 20)
    return start.lstrip().startswith(b"{") and json.dumps(saves.KIND).encode() in start


def _listening(host: str, port: int) -> "socket.socket":
    from rulesdsl.web.server import listen

    try:
        return listen(host, port)
    except (OSError, TypeError) as error:
        in_use = getattr(error, "errno", None) == errno.EADDRINUSE
        why = "it is in use; name another with --port" if in_use else str(error).partition(" (while")[0]
        raise click.ClickException(printable(f"cannot listen on {host}, port {port}: {why}")) from None


def _welcome(around: "Surroundings", address: "Address", resumed: "list[TableRecord]", opens: bool) -> None:
    import segno

    from rulesdsl.web.words import ServerPhrases

    say = ServerPhrases(around.lang)
    own, invite = f"{address.url}#key={around.folder.key}", f"{address.join_url}#invite={around.folder.invite}"
    print(say("join_link"), f"  {invite}", sep="\n")
    segno.make_qr(invite, error="L").terminal(code := io.StringIO(), compact=True, border=2)
    # The blocks are the code's light parts, so a terminal with a light background would show it inverted.
    form = "\x1b[97;40m{}\x1b[0m" if wants_color(sys.stdout) else "{}"
    print(*map(form.format, code.getvalue().splitlines()), sep="\n")
    for record in resumed:
        links = [f"  {s.name}: {address.join_url}#table={record.id}&token={s.token}" for s in record.seats if s.token]
        print(*map(printable, [f"{record.titles[around.lang]} ({record.file})", *links]), sep="\n")
    print(say("host_link"), f"  {own}", sep="\n")
    if not address.reachable:
        print(say("only_here"))
    print(printable(say("kept_in", folder=around.folder.saves)), say("to_stop"), sep="\n", flush=True)
    if opens and _has_a_desktop():
        import webbrowser

        threading.Thread(target=webbrowser.open, args=(own,), daemon=True).start()


def _has_a_desktop() -> bool:
    """Without one, the browser would be a text browser that takes over the terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
