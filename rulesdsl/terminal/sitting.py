"""One sitting at a game, new or saved: what `play`, `resume` and `replay` do.

A game between bots must start quickly, so all that people need is imported only when there are people.
"""

import shlex
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from rulesdsl.diagnostics import Diagnostic, Note, RulesetError
from rulesdsl.engine import saves
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.engine.keeper import Keeper
from rulesdsl.engine.machine import Watcher
from rulesdsl.engine.saves import Save, Setup
from rulesdsl.engine.session import Session
from rulesdsl.loading import Loaded
from rulesdsl.terminal.watch import Commentary, play_bots
from rulesdsl.terminal.words import Say

DEFAULT_PACE = 1.0
# Bots would give the same answers again, so their game is saved only this often, in seconds, and when it stops.
_SAVE_EVERY = 0.1


class Show(NamedTuple):
    """How a game is shown. `watched` seats an onlooker at a game between bots."""

    json: bool = False
    trace: bool = False
    plain: bool = False
    pace: float = DEFAULT_PACE
    watched: bool = False


class _Gate(Watcher):
    """Passes nothing on until it is opened."""

    def open(self, inner: Watcher) -> None:
        vars(self).update(enter=inner.enter, rule=inner.rule, leave=inner.leave)


@contextmanager
def _repeatable(command: str) -> Iterator[None]:
    try:
        yield
    except RulesetError as error:
        again = Note(f"to repeat this game: {command}")
        raise RulesetError(*(replace(each, notes=(*each.notes, again)) for each in error.diagnostics)) from None


def _commentary(loaded: Loaded, session: Session, show: Show) -> Commentary:
    return Commentary(session, Say(loaded.compiled.lang), sys.stdout, show.json, show.trace)


def play(loaded: Loaded, setup: Setup, keeper: Keeper | None, show: Show, command: str) -> list[Diagnostic]:
    """Play a new game, and give its warnings. `command` repeats it if only bots play."""
    session = saves.new_session(loaded.compiled, setup)
    if keeper:
        keeper.keep(session)

    def start(watcher: Watcher) -> None:
        session.watch(watcher)
        session.max_turns = 0
        session.start()

    with _repeatable(_on_file("resume", keeper.path) if keeper and setup.people else command):
        return _sit(loaded, setup, _commentary(loaded, session, show), keeper, show, start, resumed=False)


def resume(loaded: Loaded, save: Save, path: str, max_turns: int | None, show: Show) -> list[Diagnostic]:
    capped = _check(loaded, save)
    session, inputs = saves.prepare(loaded.compiled, save)
    setup = replace(save.setup, max_turns=_later_cap(save, capped) if max_turns is None else max_turns)

    def start(watcher: Watcher) -> None:
        saves.play_back(session, (), save, watcher)

    # The session holds every input from the first, so that an early Ctrl-C cannot save less than the file has.
    session.inputs += inputs
    keeper = Keeper(path, setup, replace=True)
    with _repeatable(_on_file("resume", path)):
        return _sit(loaded, setup, _commentary(loaded, session, show), keeper, show, start, resumed=True)


def _later_cap(save: Save, capped: bool) -> int | None:
    """A cap that is still ahead holds. One that has stopped the game gives way to that of a game with none named."""
    cap = save.setup.max_turns
    if cap is None or save.turns < cap or not capped:
        return cap
    return None if save.setup.people else (save.turns // DEFAULT_MAX_TURNS + 1) * DEFAULT_MAX_TURNS


def replay(loaded: Loaded, save: Save, path: str, show: Show) -> list[Diagnostic]:
    _check(loaded, save)
    session, inputs = saves.prepare(loaded.compiled, save)
    commentary = _commentary(loaded, session, show)
    commentary.opening()
    with _repeatable(_on_file("replay", path)):
        saves.play_back(session, inputs, save, commentary.watcher)
    commentary.ending()
    return commentary.warnings()


def _check(loaded: Loaded, save: Save) -> bool:
    """Find any damage before a line is shown or the file is touched. True if the game stands between two turns."""
    # A mistake in the rules is met again in play, and reported there.
    with suppress(RulesetError):
        return saves.restore(loaded.compiled, save).capped
    return False


def _on_file(command: str, path: str) -> str:
    return shlex.join(["monorules", command, path])


def _sit(
    loaded: Loaded,
    setup: Setup,
    commentary: Commentary,
    keeper: Keeper | None,
    show: Show,
    start: Callable[[Watcher], None],
    resumed: bool,
) -> list[Diagnostic]:
    if setup.people or show.watched:
        from rulesdsl.terminal.hosting import Host

        Host(loaded, setup, commentary, keeper, show.plain or show.json or show.trace).run(start, resumed, show.pace)
        return commentary.warnings()
    commentary.opening()
    gate = _Gate()
    try:
        start(gate if resumed else commentary.watcher)
        gate.open(commentary.watcher)
        _run_bots(commentary.session, DEFAULT_MAX_TURNS if setup.max_turns is None else setup.max_turns, keeper)
    finally:
        if keeper:
            keeper.keep(commentary.session)
    commentary.ending()
    return commentary.warnings()


def _run_bots(session: Session, cap: int, keeper: Keeper | None) -> None:
    due = time.monotonic() + _SAVE_EVERY
    play_bots(session)
    while session.capped and session.turns < cap:
        if keeper and time.monotonic() >= due:
            keeper.keep(session)
            due = time.monotonic() + _SAVE_EVERY
        session.max_turns = session.turns + 1 if keeper else cap
        session.run()
        play_bots(session)
