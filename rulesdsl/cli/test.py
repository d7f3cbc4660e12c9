"""`monorules test`"""

import json

import click

from rulesdsl.cli import _options
from rulesdsl.diagnostics import RulesetError, printable
from rulesdsl.loading import Loaded, Recipe
from rulesdsl.verify.suite import run_suite


@click.command("test")
@click.argument("rulesets", metavar="RULESET...", nargs=-1, required=True)
@_options.layer_options
@_options.format_option("json")
@click.option(
    "--coverage", is_flag=True, help="List the rules, actions, requirements and cards that no scenario exercised."
)
def command(
    rulesets: tuple[str, ...], layers: tuple[str, ...], settings: _options.Settings, output: str, coverage: bool
) -> None:
    """Run the scenarios of each RULESET."""
    loaded: list[Loaded | tuple[str, RulesetError]] = []
    for ruleset in rulesets:
        try:
            loaded.append(_options.load(Recipe(ruleset, layers, settings)))
        except RulesetError as error:
            loaded.append((ruleset, error))
    suite = run_suite(loaded)
    click.echo(json.dumps(suite.as_json(coverage)) if output == "json" else printable("\n".join(suite.lines(coverage))))
    raise click.exceptions.Exit(1 if suite.failed else 0)
