"""`monorules validate`"""

import json
import sys
import time
from functools import partial

import click

from rulesdsl.cli import _options
from rulesdsl.cli._output import show
from rulesdsl.diagnostics import RulesetError, printable
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.loading import Recipe
from rulesdsl.verify import reports
from rulesdsl.verify.effort import NATIVE_TURNS, THOROUGH, Effort
from rulesdsl.verify.findings import Finding
from rulesdsl.verify.validation import validate

_WIPE = "\r\x1b[K"


@click.command("validate")
@click.argument("rulesets", metavar="RULESET...", nargs=-1, required=True)
@_options.layer_options
@click.option("--static", is_flag=True, help="Only read and check the files. Play nothing.")
@click.option("--games", type=click.IntRange(0), help=f"How many playouts.  [default: {NATIVE_TURNS:,} turns of them]")
@click.option("--thorough", is_flag=True, help=f"Do {THOROUGH} times the work.")
@click.option("--players", type=int, help="How many play.  [default: each number that the rules allow]")
@click.option("--bot", "bots", metavar="NAME", multiple=True, help="The bot in the next seat. Repeatable.")
@click.option("--seed", type=int, default=Effort.seed, show_default=True, help="One seed gives one result.")
@click.option(
    "--max-turns",
    type=click.IntRange(0),
    help=f"For each playout.  [default: {DEFAULT_MAX_TURNS}, or more to meet one of the file's conditions]",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@_options.format_option("json", "github")
def command(
    rulesets: tuple[str, ...],
    layers: tuple[str, ...],
    settings: _options.Settings,
    static: bool,
    games: int | None,
    thorough: bool,
    players: int | None,
    bots: tuple[str, ...],
    seed: int,
    max_turns: int | None,
    strict: bool,
    output: str,
) -> None:
    """Find what is wrong with each RULESET: check it, run its scenarios, and play it."""
    results, effort = [], Effort(games, seed, players, bots, max_turns, THOROUGH if thorough else 1)
    for ruleset in rulesets:
        recipe = Recipe(ruleset, layers, settings)
        repeat = partial(_options.play_command, recipe, max_turns=effort.turn_cap)
        progress, tell = _ProgressLine(ruleset, output == "text"), partial(_print, output)
        try:
            with _options.wrong_call():
                results.append(validate(recipe, None if static else effort, progress, repeat, tell))
        finally:
            _wipe()
        if output != "json":
            click.echo(reports.verdict(results[-1], strict))
    if output == "json":
        click.echo(json.dumps(reports.as_json(results, strict)))
    errors = [RulesetError(*(each.diagnostic for each in r.findings)) for r in results if r.count("error")]
    failed = not all(result.ok(strict) for result in results)
    raise click.exceptions.Exit(2 if any(map(_options.is_wrong_call, errors)) else int(failed))


class _ProgressLine:
    """On a terminal, a line that is rewritten. With `to_logs`, elsewhere a line as each back end begins."""

    def __init__(self, ruleset: str, to_logs: bool) -> None:
        self._ruleset, self._to_log = ruleset, {"game", "turn"} if to_logs else set()
        self._shown_at = 0.0

    def __call__(self, what: str, done: int, total: int) -> None:
        if sys.stderr.isatty() and time.monotonic() - self._shown_at > 0.1:
            self._shown_at = time.monotonic()
            count = f" {min(done + 1, total):,} of {total:,}" if total else f" {done:,}" * bool(done)
            click.echo(_WIPE + printable(f"{self._ruleset}: {what}{count}")[-70:], err=True, nl=False)
        elif what in self._to_log and total and not sys.stderr.isatty():
            self._to_log.remove(what)
            click.echo(printable(f"{self._ruleset}: playing {reports.some(total, what)}"), err=True)


def _wipe() -> None:
    sys.stderr.write(_WIPE * sys.stderr.isatty())
    sys.stderr.flush()


def _print(output: str, finding: Finding) -> None:
    _wipe()
    if output == "github":
        click.echo(reports.annotation(finding))
    elif output == "text":
        is_error = finding.diagnostic.severity == "error"
        show([finding.diagnostic], sys.stdout if is_error else sys.stderr)
        click.echo(f"{text}\n\n" if (text := reports.sequel(finding)) else "", nl=False, err=not is_error)
