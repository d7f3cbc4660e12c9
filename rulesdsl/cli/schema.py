"""`monorules schema`"""

import json

import click

from rulesdsl.source.json_schema import json_schema


@click.command("schema")
def command() -> None:
    """Print a JSON Schema of rulesets, for editors to complete keys."""
    click.echo(json.dumps(json_schema(), indent=2))
