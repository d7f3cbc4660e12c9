"""`monorules replay`"""

import click

from rulesdsl.cli import _sitting
from rulesdsl.cli._output import complain
from rulesdsl.terminal import sitting


@click.command("replay")
@_sitting.save_argument
@_sitting.log_options
def command(file: str, output: str, trace: bool, lang: str | None) -> None:
    """Show the saved game in FILE again, from its beginning."""
    with _sitting.opened(file, lang) as (loaded, save):
        complain(sitting.replay(loaded, save, file, sitting.Show(output == "json", trace)))
