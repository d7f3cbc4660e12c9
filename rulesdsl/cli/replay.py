"""`monorules replay`"""

import click

from rulesdsl.cli import _table
from rulesdsl.cli._output import complain
from rulesdsl.terminal import commands


@click.command("replay")
@click.argument("file", type=_table.SAVED_GAME)
@_table.log_options
def command(file: str, output: str, trace: bool, lang: str | None) -> None:
    """Show the saved game in FILE again, from its beginning."""
    with _table.opened(file, lang) as (loaded, save):
        complain(commands.replay(loaded, save, file, commands.Display(output == "json", trace)))
