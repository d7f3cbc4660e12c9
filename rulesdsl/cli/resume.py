"""`monorules resume`"""

import os
from itertools import islice

import click

from rulesdsl import places
from rulesdsl.cli import _table
from rulesdsl.cli._output import complain
from rulesdsl.diagnostics import printable
from rulesdsl.table.autosave import new_file
from rulesdsl.table.phrases import user_language
from rulesdsl.table.save_file import SaveConflict, SaveFile
from rulesdsl.table.saves import Save
from rulesdsl.terminal import commands
from rulesdsl.terminal.words import Say

_RECENT = 6


@click.command("resume")
@click.argument("file", type=_table.SAVED_GAME, required=False)
@click.option("--max-turns", type=click.IntRange(0, 2**62), help="Stop at this many player-turns in the whole game.")
@click.option("--save", "copy", metavar="FILE", type=_table.SAVE_PATH, help="Keep the game in this file instead.")
@_table.table_options
@_table.log_options
def command(
    file: str | None,
    max_turns: int | None,
    copy: str | None,
    effort: int | None,
    plain: bool,
    pace: float,
    output: str,
    trace: bool,
    lang: str | None,
) -> None:
    """Go on with the saved game in FILE, and keep it there. With no FILE, it offers the recent games."""
    try:
        file = file or _recent_game(Say((lang or user_language() or "en")[:2].lower()))
    except EOFError:
        return
    with _table.opened(file, lang) as (loaded, save):
        setup, say = commands.resumed_setup(loaded, save, max_turns, effort), Say(loaded.compiled.lang)
        elsewhere = copy is not None and os.path.realpath(copy) != os.path.realpath(file)
        try:
            kept_in = _table.named_file(copy, say) if copy is not None and elsewhere else _own_file(file, save, say)
        except EOFError:
            return
        complain(commands.resume(loaded, save, setup, kept_in, commands.Display(output == "json", trace, plain, pace)))


def _recent_game(say: Say) -> str:
    from rulesdsl.table.listing import recent_games
    from rulesdsl.terminal.welcome import ask_which_game

    if not (games := list(islice(recent_games(), _RECENT))):
        raise click.UsageError(printable(say("no_games", folder=places.saves_folder())))
    return ask_which_game(say, games)


def _own_file(path: str, save: Save, say: Say) -> SaveFile:
    """The file that was read, or if another game has it, a new one after a yes."""
    try:
        return _table.closed_at_exit(SaveFile(path, save.checksum))
    except SaveConflict as conflict:
        other = conflict.other
    if _table.agrees(say, f"{say('in_use', path=path)} {say('play_a_copy', path=other)}"):
        return _table.closed_at_exit(new_file(other))
    again = commands.on_file("resume", path, "--save", other)
    raise click.ClickException(printable(f"{path} is in use by another game; to play on in a copy: {again}"))
