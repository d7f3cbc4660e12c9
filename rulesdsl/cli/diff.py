"""`monorules diff`"""

import click

from rulesdsl.author.diff import describe_changes
from rulesdsl.cli import _options
from rulesdsl.loading import Recipe


@click.command("diff")
@click.argument("a")
@click.argument("b", required=False)
@_options.layer_options
def command(a: str, b: str | None, layers: tuple[str, ...], settings: _options.Settings) -> None:
    """Say what changes from ruleset A to ruleset B.

    --with and --set apply to B. Left out, B is A, so `diff official --with double_go` tells what that layer does.
    """
    if b is None and not layers and not settings:
        raise click.UsageError("name a second ruleset, or give --with or --set")
    changes = describe_changes(_options.load(Recipe(a)), _options.load(Recipe(b or a, layers, settings)))
    click.echo("\n".join(changes) or "There is no difference.")
