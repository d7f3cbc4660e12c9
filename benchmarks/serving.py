"""A server under load, on loopback: `python -m benchmarks.serving`. It reads Linux's /proc for memory and CPU time."""

import asyncio
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import click
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.measure import MONORULES, Row

_PEOPLE = ("Kim", "Lou", "Max", "Noa")
_LATE_MOVES = 300
# Each turn works through most of the steps that a turn is allowed, and nobody ever wins.
_SLOW = """
state: {game: {total: int}}
rules:
  toil:
    on: turn
    do: [{for: i in 1 .. 1000, do: game.total = (game.total + i * j) % 1009 for j in 1 .. 300}]
"""


class _Server:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout
        said = json.loads(process.stdout.readline())
        self.port, self.key, self._proc = int(said["url"].rpartition(":")[2]), said["key"], Path(f"/proc/{process.pid}")
        self._open: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    def megabytes(self) -> float:
        return int((self._proc / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    async def cpu_share(self, seconds: float) -> float:
        """The share of one core that the server uses while this waits."""

        def used() -> float:
            return sum(map(int, (self._proc / "stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")

        before = used()
        await asyncio.sleep(seconds)
        return (used() - before) / seconds

    async def call(self, method: str, path: str, credential: str, body: object = None) -> Any:
        """One request. Connections are kept open, as a browser keeps them."""
        while self._open and self._open[-1][0].at_eof():
            self._open.pop()[1].close()
        reader, writer = self._open.pop() if self._open else await asyncio.open_connection("127.0.0.1", self.port)
        content = b"" if body is None else json.dumps(body).encode()
        head = f"{method} /api{path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {credential}\r\n"
        writer.write(f"{head}content-length: {len(content)}\r\n\r\n".encode() + content)
        status = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(status.partition(b"content-length: ")[2].split()[0]))
        self._open.append((reader, writer))
        if not status.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{method} {path}: {reply.decode()}")
        return json.loads(reply)


class _Party:
    """Four people at a table, each with a socket."""

    def __init__(self, server: _Server, made: dict[str, Any]) -> None:
        self.server, self.path = server, f"/tables/{made['id']}"
        self.tokens = [seat["token"] for seat in made["seats"]]
        self.views: list[dict[str, Any]] = [{"version": -1} for _ in self.tokens]
        self._heard = asyncio.Event()

    async def follow(self, seat: int, socket: ClientConnection) -> None:
        async for message in socket:
            self.views[seat] |= json.loads(message)
            self._heard.set()

    async def all_reach(self, version: int) -> None:
        while any(view["version"] < version for view in self.views):
            self._heard.clear()
            await self._heard.wait()

    async def move(self) -> float | None:
        """Post the hint of whoever is asked. Gives the seconds until all four have heard, or None at the game's end."""
        seat = next((seat for seat, view in enumerate(self.views) if view["asked"]), None)
        if seat is None:
            return None
        move = await self.server.call("GET", f"{self.path}/hint", self.tokens[seat])
        start, body = time.perf_counter(), move | {"version": self.views[seat]["version"]}
        await self.all_reach((await self.server.call("POST", f"{self.path}/moves", self.tokens[seat], body))["version"])
        return time.perf_counter() - start


@asynccontextmanager
async def _party(server: _Server, seed: int, languages: Sequence[str] = ("en",) * 4) -> AsyncIterator[_Party]:
    table = {"ruleset": "official", "seed": seed, "seats": [{"name": name} for name in _PEOPLE]}
    party, tasks = _Party(server, await server.call("POST", "/tables", server.key, table)), []
    async with AsyncExitStack() as sockets:
        for seat, (token, lang) in enumerate(zip(party.tokens, languages, strict=True)):
            url = f"ws://127.0.0.1:{server.port}/api{party.path}/socket"
            socket = await sockets.enter_async_context(connect(url, proxy=None, ping_interval=None))
            await socket.send(json.dumps({"token": token, "lang": lang}))
            tasks.append(asyncio.create_task(party.follow(seat, socket)))
        await party.all_reach(0)
        yield party
        for task in tasks:
            task.cancel()


async def _a_move_a_second(party: _Party, seconds: int, offset: float) -> list[float]:
    start, times = time.perf_counter() + offset, []
    for second in range(seconds):
        await asyncio.sleep(start + second - time.perf_counter())
        times.append(await party.move())
    return [each for each in times if each is not None]


async def _one_at_a_time(parties: Sequence[_Party], moves: int) -> list[float]:
    times = [await parties[number % len(parties)].move() for number in range(moves)]
    return [each for each in times if each is not None]


def _latency(measure: str, times: Sequence[float], idle: float, more: str = "") -> Row:
    slow = statistics.quantiles(times, n=20)[-1]
    detail = f"{slow * 1000:.1f} ms of {len(times):,} moves, against {idle * 1000:.1f} ms{more}"
    return Row(
        f"95th percentile of a move {measure}, over the median on an idle server",
        [round(slow / idle, 1)],
        10,
        True,
        detail,
    )


async def _measured(server: _Server, tables: int, seconds: int) -> list[Row]:
    async with AsyncExitStack() as held:
        # The first game also makes the code that all the others share.
        await _one_at_a_time([await held.enter_async_context(_party(server, -1, ("en", "ja") * 2))], _LATE_MOVES)
        empty, at_rest = server.megabytes(), await server.cpu_share(seconds / 2)
        parties = [await held.enter_async_context(_party(server, seed)) for seed in range(tables)]
        # This takes the games past their opening throws, so that both measures have ordinary moves.
        await _one_at_a_time(parties, 15 * tables)
        idle = await _one_at_a_time(parties, 3 * tables)
        offsets = random.Random(1)
        load = asyncio.gather(*(_a_move_a_second(party, seconds, offsets.random()) for party in parties))
        busy, loaded = await server.cpu_share(seconds), await load
        usual = statistics.median(idle + await _one_at_a_time(parties, 3 * tables))
        full, waiting = server.megabytes(), await server.cpu_share(seconds / 2)
        late = [await held.enter_async_context(_party(server, seed, ("en", "ja") * 2)) for seed in range(tables // 10)]
        await _one_at_a_time(late, _LATE_MOVES * len(late))
        later = server.megabytes()
        for rules, bot in (("official", "search:expert"), ("slow", "default")):
            await server.call("POST", "/tables", server.key, {"ruleset": rules, "seats": [{"bot": bot}] * 4})
        beside = await asyncio.gather(*(_a_move_a_second(party, seconds, offsets.random()) for party in parties[:10]))
    sizes = f"{full:.0f} MB against {empty:.0f} MB", f"{later:.0f} MB against {full:.0f} MB"
    shares = f"{waiting:.1%} against {at_rest:.1%} with one table"
    return [
        _latency(f"at {tables} tables", [t for ts in loaded for t in ts], usual, f"; {busy:.0%} of a core"),
        _latency("beside searching bots, their compile and a slow ruleset", [t for ts in beside for t in ts], usual),
        Row(f"MB a table, at {tables} tables", [round((full - empty) / tables, 2)], 3, True, sizes[0]),
        Row(
            f"MB a table, {_LATE_MOVES} moves on, in two languages",
            [round((later - full) / len(late), 2)],
            3,
            True,
            sizes[1],
        ),
        Row(
            f"Percent of a core for {tables} idle tables", [round(100 * max(waiting - at_rest, 0), 1)], 1, True, shares
        ),
    ]


def rows(tables: int = 100, seconds: int = 30) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        (slow := Path(folder, "slow.yaml")).write_text(_SLOW)
        words = [
            "serve",
            str(slow),
            "--port",
            "0",
            "--saves",
            folder,
            "--pace",
            "0",
            "--format",
            "json",
            "--lang",
            "en",
        ]
        # With a cache of its own, the search has to be compiled.
        variables = os.environ | {"XDG_CACHE_HOME": str(Path(folder, "cache"))}
        with subprocess.Popen([*MONORULES, *words], stdout=subprocess.PIPE, env=variables) as process:
            try:
                yield from asyncio.run(
                    asyncio.wait_for(_measured(_Server(process), tables, seconds), 600 + 3 * seconds)
                )
            finally:
                process.terminate()


@click.command()
@click.option("--tables", default=100, show_default=True, type=click.IntRange(10, 150))
@click.option("--seconds", default=30, show_default=True, type=click.IntRange(3, 300), help="How long each load lasts.")
def main(tables: int, seconds: int) -> None:
    """Measure `monorules serve` against its targets."""
    found = list(rows(tables, seconds))
    click.echo("\n".join(["| Measure | Result | Target | Figures |\n|---|---|---|---|", *map(str, found)]))
    raise SystemExit(not all(row.met for row in found))


if __name__ == "__main__":
    main()
