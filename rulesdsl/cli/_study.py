"""What `simulate`, `compare` and `sweep` share: their options, progress, errors and reports."""

import json
import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import click

from rulesdsl.cli import _options
from rulesdsl.diagnostics import Note, RulesetError, printable
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS, Compiled
from rulesdsl.engine.game import random_seed
from rulesdsl.loading import Recipe
from rulesdsl.study.crew import WorkersLost
from rulesdsl.study.plan import DEFAULT_GAMES, ENGINES, MOST_GAMES, MOST_JOBS, Plan, make_plan
from rulesdsl.study.position import Position
from rulesdsl.study.progress import Progress
from rulesdsl.study.run import Means, RunFailed

_F = TypeVar("_F", bound=Callable[..., Any])


def _report_path(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """Checked before any game is played, so that a long run is not lost to a slip."""
    if path is None:
        return None
    if path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"a report is a web page, so `{printable(str(path))}` should end in .html")
    if not os.path.isdir(path.parent) or not os.access(path.parent, os.W_OK):
        raise click.BadParameter(f"`{printable(str(path.parent))}` is no folder that can be written to")
    return path


def options(*formats: str) -> Callable[[_F], _F]:
    """Adds the options whose values make up a `Call`."""
    added = [
        _options.layer_options,
        _options.game_options,
        click.option(
            "--games",
            type=click.IntRange(1, MOST_GAMES),
            metavar="N",
            default=DEFAULT_GAMES,
            help=f"How many games to play of each ruleset.  [default: {DEFAULT_GAMES}]",
        ),
        click.option(
            "--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="How many cores to use.  [default: all]"
        ),
        click.option(
            "--engine",
            type=click.Choice(ENGINES),
            default="native",
            show_default=True,
            help="Both give the same games.",
        ),
        click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
        click.option(
            "--report",
            metavar="FILE.html",
            type=click.Path(dir_okay=False, readable=False, writable=True, path_type=Path),
            callback=_report_path,
            help="Also write a page with charts.",
        ),
        _options.format_option(*formats),
    ]

    def add(command: _F) -> _F:
        for option in reversed(added):
            command = option(command)
        return command

    return add


@dataclass(frozen=True)
class Call:
    layers: tuple[str, ...]
    settings: _options.Settings
    players: int | None
    bots: tuple[str, ...]
    seed: int | None
    max_turns: int | None
    games: int
    jobs: int | None
    engine: str
    cluster: str | None
    report: Path | None
    output: str

    def recipe(self, ruleset: str) -> Recipe:
        return Recipe(ruleset, self.layers, self.settings)

    def plan(self, rulesets: Sequence[Compiled], position: Position | None = None) -> Plan:
        seed = random_seed() if self.seed is None else self.seed
        with _options.wrong_call():
            return make_plan(rulesets, self.games, seed, self.players, self.bots, self.max_turns, position)

    def command(self, words: Sequence[str], plan: Plan) -> str:
        """The command that gives the same figures again."""
        pairs = [("--with", layer) for layer in self.layers]
        pairs += [("--set", f"{name}={value}") for name, value in self.settings]
        pairs += [("--players", str(plan.players))] * (self.players is not None)
        pairs += [("--bot", bot) for bot in self.bots]
        pairs += [("--max-turns", str(self.max_turns))] * (self.max_turns not in (None, DEFAULT_MAX_TURNS))
        pairs += [("--games", str(plan.games)), ("--seed", str(plan.seed))]
        return shlex.join(["monorules", *words, *(word for pair in pairs for word in pair)])

    @contextmanager
    def running(self, plan: Plan, runs: int, repeat: Callable[[RunFailed], str]) -> Iterator[Means]:
        """Show progress, and word what goes wrong. `repeat` gives the command that shows a failed game again."""
        try:
            with closing(Progress(sys.stderr, plan.games * runs)) as progress:
                yield Means(self.engine, self.jobs, self.cluster, progress)
        except WorkersLost as error:
            raise click.ClickException(printable(str(error))) from None
        except RunFailed as failed:
            found = failed.game.diagnostic
            which = Note(f"in game {failed.game.number + 1:,} of the run with seed {plan.seed}")
            notes = (*found.notes, which, Note(f"to repeat this game: {repeat(failed)}"))
            raise RulesetError(replace(found, notes=notes)) from None

    def show(self, data: Callable[[], object], lines: Iterable[str]) -> None:
        click.echo(json.dumps(data()) if self.output == "json" else "\n".join(lines))

    def write_report(self, page: str) -> None:
        assert self.report
        self.report.write_text(page, encoding="utf-8", errors="replace")
        click.echo(f"Wrote {printable(str(self.report))}", err=True)


def play_command(recipe: Recipe, plan: Plan, failed: RunFailed) -> str:
    return _options.play_command(recipe, plan.players, plan.bots, failed.game.seed, plan.max_turns)
