"""`monorules list`"""

import shutil
import sys

import click

from rulesdsl.author.catalogue import catalogue


@click.command("list")
def command() -> None:
    """List the games, editions and house rules that ship."""
    click.echo("\n".join(catalogue(shutil.get_terminal_size().columns if sys.stdout.isatty() else None)))
