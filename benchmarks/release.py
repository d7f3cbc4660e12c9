"""`simulate official` against the first release, which is taken from this repository's history."""

import io
import json
import os
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from benchmarks.measure import MONORULES, Row, alternate

_RELEASE, _GAMES = "23a7f53", 20_000
_CHECKOUT = Path(__file__).parents[1]


def _unpack_release(folder: str) -> None:
    try:
        archive = subprocess.run(("git", "archive", _RELEASE), cwd=_CHECKOUT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise click.ClickException(f"`release` needs git, and a clone whose history has commit {_RELEASE}") from None
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def _simulate(checkout: str, cache: str, games: int) -> tuple[float, Any]:
    """The CPU seconds of the whole command, and its results. It runs the package of the folder that it is in."""
    options = ("--games", str(games), "--seed", "1", "--jobs", "1", "--format", "json")
    environment, before = {**os.environ, "PYTHONPATH": checkout, "XDG_CACHE_HOME": cache}, os.times()
    command = (*MONORULES, "simulate", "official", *options)
    output = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, check=True).stdout
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, json.loads(output)


def rows(rounds: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as release, tempfile.TemporaryDirectory() as cache:
        _unpack_release(release)
        old, new = (partial(_simulate, checkout, cache) for checkout in (release, str(_CHECKOUT)))
        # These also fill the cache.
        (_, theirs), (_, ours) = old(3000), new(3000)
        if differing := [key for key in ("finished", "turns", "wins_by_seat") if ours[key] != theirs[key]]:
            raise click.ClickException(f"the games do not end as they did at {_RELEASE}: {', '.join(differing)}")

        def speed(simulate: partial[tuple[float, Any]]) -> float:
            return _GAMES / (simulate(_GAMES + 1)[0] - simulate(1)[0])

        ratios, now, then = alternate(3 * rounds, partial(speed, new), partial(speed, old))
    detail = f"{now:,.0f}; {then:,.0f} games a second"
    yield Row("Speed of `simulate official`, in times that of the first release", ratios, 1.2, False, detail)
