"""`monorules validate`"""

import json
import sys
from functools import partial

import click

from rulesdsl.cli import _options
from rulesdsl.cli._output import show
from rulesdsl.diagnostics import RulesetError, printable
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.loading import Recipe
from rulesdsl.verify import reports
from rulesdsl.verify.campaign import DEFAULT_GAMES, Effort
from rulesdsl.verify.validation import Validation, validate

_WIPE = "\r\x1b[K"


@click.command("validate")
@click.argument("rulesets", metavar="RULESET...", nargs=-1, required=True)
@_options.layer_options
@click.option("--static", is_flag=True, help="Only read and check the files. Play nothing.")
@click.option("--games", type=click.IntRange(0), default=DEFAULT_GAMES, show_default=True, help="How many playouts.")
@click.option("--players", type=int, help="How many play.  [default: the least, a middle and the greatest number]")
@click.option("--bot", "bots", metavar="NAME", multiple=True, help="The bot in the next seat. Repeatable.")
@click.option("--seed", type=int, default=Effort.seed, show_default=True, help="One seed gives one result.")
@click.option(
    "--max-turns", type=click.IntRange(0), default=DEFAULT_MAX_TURNS, show_default=True, help="For each playout."
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@_options.format_option("json", "github")
def command(
    rulesets: tuple[str, ...],
    layers: tuple[str, ...],
    settings: _options.Settings,
    static: bool,
    games: int,
    players: int | None,
    bots: tuple[str, ...],
    seed: int,
    max_turns: int,
    strict: bool,
    output: str,
) -> None:
    """Find what is wrong with each RULESET: check it, run its scenarios, and play it."""
    results, effort = [], None if static else Effort(games, seed, players, bots, max_turns)
    for ruleset in rulesets:
        recipe = Recipe(ruleset, layers, settings)
        repeat = partial(_options.play_command, recipe, max_turns=max_turns)
        try:
            with _options.wrong_call():
                results.append(validate(recipe, effort, partial(_progress, ruleset, output == "text"), repeat))
        finally:
            sys.stderr.write(_WIPE * sys.stderr.isatty())
        if output != "json":
            _print(results[-1], output, strict)
    if output == "json":
        click.echo(json.dumps(reports.as_json(results, strict)))
    errors = [RulesetError(*(each.diagnostic for each in r.findings)) for r in results if r.count("error")]
    failed = not all(result.ok(strict) for result in results)
    raise click.exceptions.Exit(2 if any(map(_options.is_wrong_call, errors)) else int(failed))


def _progress(ruleset: str, to_logs: bool, what: str, done: int, total: int) -> None:
    line = printable(f"{ruleset}: {what} {done + 1} of {total}")
    if sys.stderr.isatty():
        click.echo(_WIPE + line[-70:], err=True, nl=False)
    elif to_logs and what == "game" and done % DEFAULT_GAMES == 0:
        click.echo(line if done else printable(f"{ruleset}: playing {reports.some(total, 'game')}"), err=True)


def _print(result: Validation, output: str, strict: bool) -> None:
    for finding in result.findings:
        if output == "github":
            click.echo(reports.annotation(finding))
        else:
            show([finding.diagnostic], sys.stdout if finding.diagnostic.severity == "error" else sys.stderr)
            click.echo(f"{text}\n\n" if (text := reports.sequel(finding)) else "", nl=False)
    click.echo(reports.verdict(result, strict))
