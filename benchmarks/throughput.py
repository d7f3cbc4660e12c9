"""Player-turns in a CPU second: one core, four default bots, no log, with invariants and metrics on."""

import json
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.measure import MONORULES, Row, alternate, cpu_seconds, run
from benchmarks.peer import Peer
from rulesdsl.engine.batch import FINISHED, TURNS, Job, Runner, run_interpreted
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS, Compiled
from rulesdsl.loading import Recipe, load
from rulesdsl.native.runner import native_runners
from rulesdsl.source.find import shipped

_BOTS = (0, 0, 0, 0)


def _compiled(name: str) -> Compiled:
    return load(Recipe(name)).compiled


def speed(runner: Runner, games: int) -> float:
    start = time.process_time()
    batch = runner(Job(1, range(games), _BOTS, DEFAULT_MAX_TURNS))
    return sum(batch.records[TURNS :: batch.width]) / (time.process_time() - start)


def _simulate(*options: str, cache: str | None = None) -> Any:
    command = (*MONORULES, "simulate", "official.yaml", "--seed", "1", "--format", "json", *options)
    return json.loads(run(command, {"XDG_CACHE_HOME": cache} if cache else None).output)


def peer_rows(rounds: int, peer: Peer) -> Iterator[Row]:
    official = _compiled("official")
    (native,), interpreted = native_runners([official]), partial(run_interpreted, official.interpreter)
    for measure, runner, games, target in (("Native", native, 7000, 25), ("The interpreter", interpreted, 25, 0.1)):
        ratios, ours, theirs = alternate(5 * rounds, partial(speed, runner, games), peer.speed)
        yield Row(f"{measure}, against the peer", ratios, target, False, f"{ours:,.0f}; {theirs:,.0f} turns a second")

    def first_compile() -> float:
        with tempfile.TemporaryDirectory() as cache:
            return float(_simulate("--games", "1", cache=cache)["compile_seconds"])

    ratios, ours, theirs = alternate(min(rounds, 3), first_compile, lambda: cpu_seconds(lambda: peer.play(1000)))
    yield Row("A first compile, against the peer's 1,000 games", ratios, 1, True, f"{ours:.1f} s; {theirs:.1f} s")


def core_rows(rounds: int) -> Iterator[Row]:
    def seconds(jobs: int) -> float:
        return float(_simulate("--games", "60000", "--jobs", str(jobs))["play_seconds"])

    ratios, one, two = alternate(rounds, partial(seconds, 1), partial(seconds, 2))
    yield Row("Two cores, against one", ratios, 1.8, False, f"{one:.2f} s; {two:.2f} s for 60,000 games")
    batch = native_runners([_compiled("official")])[0](Job(1, range(20_000), _BOTS, DEFAULT_MAX_TURNS))
    share = sum(batch.records[FINISHED :: batch.width]) / 200
    yield Row("Percent of games that end within 1,000 turns", [share], 99, False, "20,000 games")


def house_rule_rows(rounds: int) -> Iterator[Row]:
    (official,) = native_runners([_compiled("official")])
    for name, path in shipped().items():
        if path.parent.name == "house_rules":
            (runner,) = native_runners([_compiled(name)])
            ratios, ours, _ = alternate(rounds, partial(speed, runner, 3000), partial(speed, official, 3000))
            yield Row(f"`{name}`, against the official rules", ratios, 0.5, False, f"{ours:,.0f} turns a second")
