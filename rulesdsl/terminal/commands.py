"""What `play`, `resume` and `replay` do.

A game between bots must start quickly, so all that people need is imported only when there are people.
"""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple, TextIO

from rulesdsl.diagnostics import Diagnostic, Note, RulesetError, printable
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.engine.session import Session
from rulesdsl.evaluate.runtime import Watcher
from rulesdsl.loading import Loaded
from rulesdsl.table import saves
from rulesdsl.table.autosave import new_file
from rulesdsl.table.save_file import SaveConflict, SaveFile
from rulesdsl.table.saves import Save, Setup
from rulesdsl.table.table import Table
from rulesdsl.terminal.transcript import Transcript
from rulesdsl.terminal.words import Say

DEFAULT_PACE = 1.0


class Display(NamedTuple):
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


def play(
    loaded: Loaded, setup: Setup, file: SaveFile | None, display: Display, command: str, entered: str | None = None
) -> list[Diagnostic]:
    """Play a new game, or the one that the file `entered` describes, and give its warnings.

    `command` repeats it if only bots play. A fault in that file is `Refused`.
    """
    table = Table(loaded.compiled, setup, on_request=_at_a_terminal())
    if entered is not None:
        from rulesdsl.terminal.correction_parser import enter_from_file

        enter_from_file(table, entered)
    if file:
        table.save_in(file)
    return _run(loaded, table, display, None if file and setup.people else command, resumed=False)


def _at_a_terminal() -> bool:
    """A program that answers through a pipe is put every window, and a person only those that they need."""
    return sys.stdin is not None and sys.stdin.isatty()


def resumed_setup(loaded: Loaded, save: Save, max_turns: int | None, effort: int | None) -> Setup:
    """The setup with which a save goes on. Damage raises `BadSave`, before a line is shown or the file is touched.

    A cap that is still ahead holds. One that has stopped the game gives way to that of a game with none named.
    """
    setup, between_turns = save.setup, _check(loaded, save)
    cap = setup.max_turns
    if cap is not None and save.turns >= cap and between_turns:
        cap = None if setup.people else (save.turns // DEFAULT_MAX_TURNS + 1) * DEFAULT_MAX_TURNS
    return replace(setup, max_turns=cap if max_turns is None else max_turns, effort=effort or setup.effort)


def resume(loaded: Loaded, save: Save, setup: Setup, file: SaveFile, display: Display) -> list[Diagnostic]:
    """Go on with a saved game in `file`, and give its warnings."""
    table = Table(loaded.compiled, setup, save, _at_a_terminal())
    table.save_in(file)
    return _run(loaded, table, display, None, resumed=True)


def replay(loaded: Loaded, save: Save, path: str, display: Display) -> list[Diagnostic]:
    """Show a saved game from its beginning, and give its warnings."""
    _check(loaded, save)
    session = saves.prepare(loaded.compiled, save)
    transcript = Transcript(session, Say(loaded.compiled.lang), display.json, display.trace)
    transcript.opening()
    try:
        saves.play_back(session, save, transcript.watcher)
    except RulesetError as error:
        raise _explained(loaded, session, error, on_file("replay", path)) from None
    transcript.ending()
    return transcript.warnings()


def on_file(command: str, *words: str) -> str:
    return shlex.join(["monorules", command, *words])


def _check(loaded: Loaded, save: Save) -> bool:
    """Raise `BadSave` for any damage. True if the game stands between two turns."""
    # A mistake in the rules is met again in play, and reported there.
    with suppress(RulesetError):
        return saves.restore(loaded.compiled, save).capped
    return False


def _explained(loaded: Loaded, session: Session, error: RulesetError, command: str) -> RulesetError:
    """A run-time error at the author's own line, with the command that repeats it."""
    found = error.diagnostics
    if session.fault:
        from rulesdsl.verify.blame import blame

        found = (blame(loaded, session.naming, session.fault, session.replay_turn),)
    again = Note(f"to repeat this game: {command}")
    return RulesetError(*(replace(each, notes=(*each.notes, again)) for each in found))


def _run(loaded: Loaded, table: Table, display: Display, command: str | None, resumed: bool) -> list[Diagnostic]:
    """With no `command`, the game is repeated by resuming it."""
    say, people = Say(loaded.compiled.lang), table.setup.people
    transcript = Transcript(table.session, say, display.json, display.trace, people)
    attended = bool(people) or display.watched
    try:
        with _saved_at_the_end(table, transcript, attended):
            if attended:
                from rulesdsl.terminal.interactive import InteractiveGame

                plain = display.plain or display.json or display.trace
                InteractiveGame(loaded, table, transcript, plain).run(resumed, display.pace)
            else:
                _run_bots(table, transcript, resumed)
            transcript.ending()
    except RulesetError as error:
        command = command or on_file("resume", table.autosave.file.path if table.autosave else "FILE")
        raise _explained(loaded, table.session, error, command) from None
    finally:
        table.close()
    return transcript.warnings()


def _run_bots(table: Table, transcript: Transcript, resumed: bool) -> None:
    table.bots.without_search = lambda why: print(transcript.say("no_search", why=printable(why)), file=sys.stderr)
    transcript.opening()
    table.start(gate := _Gate() if resumed else transcript.watcher)
    if isinstance(gate, _Gate):
        gate.open(transcript.watcher)
    table.play_on()


@contextmanager
def _saved_at_the_end(table: Table, transcript: Transcript, tells_where: bool) -> Iterator[None]:
    """Save however the game ends. A failure to do so gives way to whatever else has ended it."""
    try:
        yield
    except SaveConflict:
        _save_last(table, transcript, tells_where)
        raise
    except BaseException:
        with suppress(OSError):
            _save_last(table, transcript, tells_where)
        raise
    _save_last(table, transcript, tells_where)


def _save_last(table: Table, transcript: Transcript, tells_where: bool) -> None:
    """If the file has changed meanwhile, the game is saved under another name, and the conflict is still raised."""
    try:
        if table.save() and tells_where:
            _tell_where(table, transcript.say, transcript.notes_stream)
    except SaveConflict as conflict:
        table.save_in(new_file(conflict.other))
        _tell_where(table, transcript.say, sys.stderr)
        raise


def _tell_where(table: Table, say: Say, stream: TextIO) -> None:
    assert table.autosave
    path = table.autosave.file.path
    sys.stdout.flush()
    print(printable(say("saved", path=path)), file=stream)
    if not (table.session.machine.over or table.session.ended):
        print(printable(say("resume", command=on_file("resume", path))), file=stream)
