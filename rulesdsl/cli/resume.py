"""`monorules resume`"""

import click

from rulesdsl.cli import _sitting
from rulesdsl.cli._output import complain
from rulesdsl.terminal import sitting


@click.command("resume")
@_sitting.save_argument
@click.option("--max-turns", type=click.IntRange(0, 2**62), help="Stop at this many player-turns in the whole game.")
@_sitting.table_options
@_sitting.log_options
def command(
    file: str, max_turns: int | None, plain: bool, pace: float, output: str, trace: bool, lang: str | None
) -> None:
    """Go on with the saved game in FILE, and keep it there."""
    with _sitting.opened(file, lang) as (loaded, save):
        complain(sitting.resume(loaded, save, file, max_turns, sitting.Show(output == "json", trace, plain, pace)))
