"""What `play`, `resume` and `replay` share."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from rulesdsl import loading
from rulesdsl.cli import _options
from rulesdsl.diagnostics import printable
from rulesdsl.engine import saves
from rulesdsl.loading import Loaded
from rulesdsl.terminal.sitting import DEFAULT_PACE
from rulesdsl.terminal.words import user_language


def _language(ctx: click.Context, param: click.Parameter, written: str | None) -> str | None:
    if written is not None and not re.fullmatch(r"[A-Za-z]{2,3}([-_.@][\w.@-]*)?", written):
        raise click.BadParameter(f"`{printable(written)}` is no language code, such as `en` or `ja`")
    return written


def _pace(ctx: click.Context, param: click.Parameter, seconds: float) -> float:
    if not 0 <= seconds <= 60:
        raise click.BadParameter("it must be from 0 to 60 seconds")
    return seconds


log_options = _options.together(
    _options.format_option("json"),
    click.option("--trace", is_flag=True, help="Also show each event, the rules that ran and what they changed."),
    click.option("--lang", metavar="CODE", callback=_language, help="`en`, `ja`, ...  [default: from the locale]"),
)
table_options = _options.together(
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
save_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False))


def on_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


@contextmanager
def opened(file: str, lang: str | None) -> Iterator[tuple[Loaded, saves.Save]]:
    """A saved game and its rules. Damage that shows only as it is played back is reported too."""
    try:
        save = saves.read(file)
        yield loading.load(save.setup.stack, lang=lang or save.setup.lang or user_language()), save
    except saves.BadSave as error:
        raise click.ClickException(str(error)) from None
