"""Turns a failed game into what `validate` reports: a diagnostic, and a scenario that shows it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulesdsl.diagnostics import Diagnostic, Note
from rulesdsl.evaluate.runtime import Fault
from rulesdsl.loading import Loaded
from rulesdsl.verify.blame import blame
from rulesdsl.verify.campaign import Found
from rulesdsl.verify.playouts import players_in
from rulesdsl.verify.reproductions import Reproducer
from rulesdsl.verify.scenario_text import scenario_text
from rulesdsl.verify.shrink import FailureShrinker
from rulesdsl.verify.tracing import identity

# Words the command that repeats a game, from its number of players, its bots and its seed.
Repeat = Callable[[int, Sequence[str], int], str]

# Enough of a turn that does not end to see which moves repeat.
_ENDLESS_INPUTS = 2_000


class Finding(NamedTuple):
    """`scenario` is the YAML of one that fails in this way, and `log` what a failing scenario's game said."""

    diagnostic: Diagnostic
    scenario: str = ""
    log: tuple[str, ...] = ()


def failure_finding(named: Loaded, reproducer: Reproducer, found: Found, repeat: Repeat) -> Finding:
    """`named` is the ruleset that a scenario would be pasted into, which lacks the bots that were added for play."""
    loaded, fault, turns = reproducer.loaded, found.failure.fault, found.failure.turns
    short = FailureShrinker(reproducer, fault).shortest(turns)
    repro = short or reproducer.as_played(turns[-1], _ENDLESS_INPUTS)
    count, players = players_in(turns[-1].state), reproducer.naming(len(repro.players)).players
    diagnostic = blame(loaded, reproducer.naming(count), fault, partial(reproducer.replay, repro), players)

    def is_same(error: Exception) -> bool:
        return isinstance(error, Fault) and identity(error) == identity(fault)

    text = short and scenario_text(named, reproducer, short, _title(diagnostic), "true  # or what should hold", is_same)
    if not text and found.seed is not None:
        bots = [loaded.compiled.bot_option(loaded.compiled.program.rows["bot"].ids[bot]) for bot in found.bots]
        again = Note(f"to repeat this game: {repeat(count, bots, found.seed)}")
        diagnostic = replace(diagnostic, notes=(*diagnostic.notes, again))
    return Finding(diagnostic, text or "")


def _title(diagnostic: Diagnostic) -> str:
    if diagnostic.code == "invariant" and (named := re.search(r"`(\w+)`", diagnostic.message)):
        return f"{named[1]} holds"
    return f"line {diagnostic.line} does not fail"
