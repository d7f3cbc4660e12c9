"""`monorules show`"""

import click

from rulesdsl.author.show import entries_text, merged_text
from rulesdsl.cli import _options
from rulesdsl.loading import Recipe


@click.command("show")
@click.argument("ruleset")
@click.argument("name", required=False)
@_options.layer_options
@click.option("--bot", "bots", metavar="NAME", multiple=True, help="Take in this bot's file too. Repeatable.")
def command(
    ruleset: str, name: str | None, layers: tuple[str, ...], settings: _options.Settings, bots: tuple[str, ...]
) -> None:
    """Print RULESET with all its layers merged, or one entry.

    NAME is a bare name (lands), a dotted path (rules.pay_salary) or a section (events). Each part comes with its file
    and line, and an event or action with its parameters, what fires it and the rules that run on it.
    """
    loaded = _options.load(Recipe(ruleset, layers, settings), bots=bots)
    with _options.wrong_call():
        loaded.compiled.seating(bots, len(bots))
        click.echo(merged_text(loaded) if name is None else entries_text(loaded, name))
