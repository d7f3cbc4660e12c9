"""`monorules new`"""

import shlex

import click

from rulesdsl.author import starter
from rulesdsl.cli import _options
from rulesdsl.loading import Recipe


@click.command("new")
@click.argument("name")
@click.option("--extends", "ruleset", metavar="RULESET", default="official", show_default=True, help="What it changes.")
@_options.layer_options
def command(name: str, ruleset: str, layers: tuple[str, ...], settings: _options.Settings) -> None:
    """Start a house rule in NAME.yaml, with one rule and its test."""
    with _options.wrong_call():
        path = starter.file_for(name)
    recipe = Recipe(ruleset, layers, settings)
    try:
        with _options.wrong_call():
            starter.create(path, recipe, _options.load(recipe))
    except FileExistsError:
        raise click.UsageError(f"{path} already exists, and is left as it is; choose another name") from None
    click.echo(f"Wrote {path}. Try it with: monorules test {shlex.quote(str(path))}")
