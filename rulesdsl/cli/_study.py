"""What `simulate`, `compare` and `sweep` share: their options, progress, errors and reports."""

import json
import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from rulesdsl import places
from rulesdsl.cli import _options
from rulesdsl.cli._language import lang_option
from rulesdsl.diagnostics import printable
from rulesdsl.engine.batch import DEFAULT_EFFORT, MOST_EFFORT
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS, Compiled
from rulesdsl.engine.snapshot import Snapshot
from rulesdsl.loading import Loaded, Recipe
from rulesdsl.source.locales import language_tag
from rulesdsl.study.executors import WorkersLost
from rulesdsl.study.lineups import named_lineup
from rulesdsl.study.plan import (
    DEFAULT_GAMES,
    DEFAULT_SEARCH_GAMES,
    ENGINES,
    MOST_GAMES,
    MOST_JOBS,
    Plan,
    make_plan,
)
from rulesdsl.study.progress import Progress
from rulesdsl.study.run import RunFailed, RunOptions
from rulesdsl.study.starts import StartingPoint
from rulesdsl.study.words import StudyPhrases
from rulesdsl.table.phrases import user_language
from rulesdsl.table.seating import random_seed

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
    """Adds the options whose values make up a `StudyCall`."""
    return _options.together(
        _options.layer_options,
        _options.game_options,
        click.option(
            "--lineup",
            "lineups",
            metavar="NAME",
            multiple=True,
            help="Fill every seat from one of the ruleset's line-ups.",
        ),
        click.option(
            "--effort",
            type=click.IntRange(1, MOST_EFFORT),
            metavar="N",
            help=f"Rollouts for each decision of --bot search.  [default: {DEFAULT_EFFORT}]",
        ),
        click.option(
            "--games",
            type=click.IntRange(1, MOST_GAMES),
            metavar="N",
            help=f"How many games each ruleset plays.  [default: {DEFAULT_GAMES}; with search {DEFAULT_SEARCH_GAMES}]",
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
        click.option("--balance", is_flag=True, help="Also count who went on to win, and returns, as --report does."),
        _options.format_option(*formats),
        lang_option,
    )


@dataclass(frozen=True)
class StudyCall:
    """The values of the shared options, and what the commands do with them."""

    layers: tuple[str, ...]
    settings: _options.Settings
    players: int | None
    bots: tuple[str, ...]
    seed: int | None
    max_turns: int | None
    lineups: tuple[str, ...]
    effort: int | None
    games: int | None
    jobs: int | None
    engine: str
    cluster: str | None
    report: Path | None
    balance: bool
    output: str
    lang: str | None

    def __post_init__(self) -> None:
        if self.bots and self.lineups:
            raise click.UsageError("--bot and --lineup both choose the bots; give one of them")

    @property
    def page_lang(self) -> str | None:
        return self.lang or user_language()

    @property
    def output_lang(self) -> str | None:
        """JSON and CSV are for programs, so the locale alone does not change them."""
        return self.page_lang if self.output == "text" else self.lang

    def recipe(self, ruleset: str) -> Recipe:
        return Recipe(ruleset, self.layers, self.settings)

    def load(self, recipe: Recipe) -> Loaded:
        return _options.load(recipe, self.output_lang, self.bots)

    def seat(self, start: StartingPoint) -> tuple[Compiled, Plan]:
        """For a command that plays one line-up: the ruleset with its bots' files, and the plan."""
        if len(self.lineups) > 1:
            raise click.UsageError("only `compare` plays several line-ups")
        with _options.wrong_call():
            players = len(start.bots) or start.compiled.player_count(self.players)
            bots = named_lineup(start.compiled, self.lineups[0], players).bots if self.lineups else self.bots
            start = start.with_bots(bots, self.effort)
        return start.compiled, self.plan([start.compiled], start.bots, start.effort, start.position)

    def plan(
        self, rulesets: Sequence[Compiled], bots: Sequence[str], effort: int | None, position: Snapshot | None = None
    ) -> Plan:
        seed, effort = random_seed() if self.seed is None else self.seed, effort or DEFAULT_EFFORT
        balance = self.balance or bool(self.report)
        with _options.wrong_call():
            return make_plan(rulesets, self.games, seed, self.players, bots, self.max_turns, position, effort, balance)

    def command(self, words: Sequence[str], plan: Plan) -> str:
        """The command that gives the same figures again."""
        pairs = [("--with", layer) for layer in self.layers]
        pairs += [("--set", f"{name}={value}") for name, value in self.settings]
        pairs += [("--players", str(plan.players))] * (self.players is not None)
        pairs += [("--bot", bot) for bot in self.bots]
        pairs += [("--lineup", name) for name in self.lineups]
        pairs += [("--effort", str(self.effort))] * (self.effort is not None)
        pairs += [("--lang", self.lang)] if self.lang else []
        pairs += [("--max-turns", str(self.max_turns))] * (self.max_turns not in (None, DEFAULT_MAX_TURNS))
        pairs += [("--games", str(plan.games)), ("--seed", str(plan.seed))]
        return shlex.join(
            ["monorules", *words, *(word for pair in pairs for word in pair), *["--balance"] * plan.balance]
        )

    @contextmanager
    def running(self, plan: Plan, runs: int, repeat: Callable[[RunFailed], str]) -> Iterator[RunOptions]:
        """Show progress, and word what goes wrong. `repeat` gives the command that shows a failed game again."""
        try:
            with closing(Progress(sys.stderr, plan.games * runs, self._say)) as progress:
                yield RunOptions(self.engine, self.jobs, self.cluster, progress)
        except WorkersLost as error:
            raise click.ClickException(printable(str(error))) from None
        except RunFailed as failed:
            raise failed.explained(plan, repeat(failed)) from None

    @property
    def _say(self) -> StudyPhrases:
        return StudyPhrases(language_tag(self.page_lang or "").partition("-")[0])

    def show(self, data: Callable[[], object], lines: Iterable[str]) -> None:
        click.echo(json.dumps(data()) if self.output == "json" else "\n".join(lines))

    def write_report(self, page: str) -> None:
        assert self.report
        places.write_whole(self.report, page)
        click.echo(self._say("wrote", file=printable(str(self.report))), err=True)


def play_command(recipe: Recipe, plan: Plan, failed: RunFailed) -> str:
    command = _options.play_command(recipe, plan.players, failed.bots, failed.game.seed, plan.max_turns)
    return command + f" --effort {plan.effort}" * (plan.effort not in (0, DEFAULT_EFFORT))
