"""The finished points of sweeps, and the seeds of unfinished ones, in the user's cache folder."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, replace

from rulesdsl import places
from rulesdsl.program.stack import Stack
from rulesdsl.study.grid import Grid
from rulesdsl.study.plan import Plan
from rulesdsl.study.tally import Tally
from rulesdsl.version import __version__


def _entry(kind: str, stack: Stack, plan: Plan, grid: Grid | None = None) -> str:
    """A name for all that decides the games: the rules' text, but not where it lies or what plays it."""
    rules = [[file.text, file.parents] for file in stack.files], stack.main, sorted(dict(stack.settings).items())
    content = json.dumps([__version__, rules, astuple(plan), grid])
    return f"{kind}-{hashlib.sha256(content.encode()).hexdigest()[:40]}"


def kept_point(stack: Stack, plan: Plan) -> tuple[Tally, str] | None:
    """A point's games and the engine that played them."""
    stored = places.read_cached(_entry("point", stack, plan))
    if stored is None:
        return None
    tally, engine = json.loads(stored)
    return Tally.from_data(tally), engine


def keep_point(stack: Stack, plan: Plan, tally: Tally, engine: str) -> None:
    places.write_cached(_entry("point", stack, plan), json.dumps([tally.as_data(), engine]).encode())


@contextmanager
def seeded(stack: Stack, grid: Grid, plan: Plan, seed: int | None) -> Iterator[Plan]:
    """A sweep that names no seed takes that of the same sweep if that did not finish, and so finds its points."""
    if seed is not None:
        yield plan
        return
    name = _entry("seed", stack, replace(plan, seed=0), grid)
    if stored := places.read_cached(name):
        plan = replace(plan, seed=int(stored))
    places.write_cached(name, str(plan.seed).encode())
    yield plan
    with suppress(OSError):
        (places.cache_folder() / name).unlink()
