"""What `play`, `resume` and `replay` share."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from rulesdsl import loading
from rulesdsl.cli import _options
from rulesdsl.cli._language import lang_option
from rulesdsl.diagnostics import printable
from rulesdsl.engine.batch import DEFAULT_EFFORT, MOST_EFFORT
from rulesdsl.loading import Loaded
from rulesdsl.table import saves
from rulesdsl.table.phrases import user_language
from rulesdsl.table.save_file import SaveConflict, SaveFile
from rulesdsl.terminal.commands import DEFAULT_PACE
from rulesdsl.terminal.words import Say


def _pace(ctx: click.Context, param: click.Parameter, seconds: float) -> float:
    if not 0 <= seconds <= 60:
        raise click.BadParameter("it must be from 0 to 60 seconds")
    return seconds


log_options = _options.together(
    _options.format_option("json"),
    click.option("--trace", is_flag=True, help="Also show each event, the rules that ran and what they changed."),
    lang_option,
)
table_options = _options.together(
    click.option(
        "--effort",
        metavar="N",
        type=click.IntRange(1, MOST_EFFORT),
        help=f"How many games a `search` bot tries out for a decision.  [default: {DEFAULT_EFFORT}]",
    ),
    click.option("--plain", is_flag=True, help="Lines only, with no board drawn: for screen readers."),
    click.option(
        "--pace",
        metavar="SECONDS",
        default=DEFAULT_PACE,
        show_default=True,
        callback=_pace,
        help="How long the table shows a turn in which nobody is asked anything.",
    ),
)
SAVED_GAME = click.Path(exists=True, dir_okay=False)
SAVE_PATH = click.Path(dir_okay=False, readable=False)


def on_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def agrees(say: Say, question: str) -> bool:
    """Whether somebody at a terminal says yes. Raises `EOFError` if they leave."""
    if not sys.stdin.isatty():
        return False
    from rulesdsl.terminal.welcome import confirm

    return confirm(say, question)


def closed_at_exit(file: SaveFile) -> SaveFile:
    """The file, which is let go however the command ends."""
    click.get_current_context().call_on_close(file.close)
    return file


def named_file(path: str, say: Say) -> SaveFile:
    """The file of `--save`. One that is already there is replaced only after a yes, and never while it is in use."""
    try:
        file = closed_at_exit(SaveFile.replacing(path))
    except SaveConflict as conflict:
        other = shlex.join(["--save", conflict.other])
        raise click.UsageError(
            printable(f"{path} is in use by another game; use another name, as in {other}")
        ) from None
    if os.path.exists(path) and not agrees(say, say("exists", path=path)):
        raise click.UsageError(
            f"{printable(path)} is already there: go on with it by `monorules resume`, or save under another name"
        )
    return file


@contextmanager
def opened(file: str, lang: str | None) -> Iterator[tuple[Loaded, saves.Save]]:
    """A saved game and its rules. Damage that shows only as it is played back is reported too."""
    try:
        save = saves.read(file)
        yield loading.load(save.setup.stack, lang=lang or save.setup.lang or user_language()), save
    except saves.BadSave as error:
        raise click.ClickException(str(error)) from None
