"""The options that several commands share, and loading what they name."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from rulesdsl import loading
from rulesdsl.cli._output import complain
from rulesdsl.diagnostics import RulesetError, printable
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.loading import Loaded, Recipe
from rulesdsl.program.stack import Stack
from rulesdsl.source.layers import SETTINGS

_F = TypeVar("_F", bound=Callable[..., Any])
Settings = tuple[tuple[str, str], ...]


def _settings(ctx: click.Context, param: click.Parameter, written: Sequence[str]) -> Settings:
    for setting in written:
        if "=" not in setting:
            raise click.BadParameter(f"write NAME=VALUE, not `{printable(setting)}`")
    return tuple((name.strip(), value.strip()) for name, _, value in (each.partition("=") for each in written))


def together(*options: Callable[[Any], Any]) -> Callable[[_F], _F]:
    def add(command: _F) -> _F:
        for option in reversed(options):
            command = option(command)
        return command

    return add


layer_options = together(
    click.option("--with", "layers", metavar="LAYER", multiple=True, help="Stack a house rule on top. Repeatable."),
    click.option(
        "--set",
        "settings",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_settings,
        help="Set a parameter, or a cell as ROW.COLUMN. Repeatable.",
    ),
)
game_options = together(
    click.option("--players", type=int, help="How many play.  [default: 4, or the nearest allowed]"),
    click.option(
        "--bot",
        "bots",
        metavar="NAME",
        multiple=True,
        help="The bot in the next seat: a name, a bot file, or search[:NAME]. Repeatable.",
    ),
    click.option("--seed", type=int, help="One seed gives one game.  [default: random]"),
    click.option(
        "--max-turns",
        type=click.IntRange(0, 2**62),
        help=f"Stop after this many player-turns.  [default: {DEFAULT_MAX_TURNS} where only bots play]",
    ),
)


def format_option(*formats: str) -> Callable[[_F], _F]:
    return click.option("--format", "output", type=click.Choice(["text", *formats]), default="text", show_default=True)


@contextmanager
def wrong_call() -> Iterator[None]:
    """A `ValueError` inside is the caller's mistake."""
    try:
        yield
    except ValueError as error:
        raise click.UsageError(printable(str(error))) from None


def is_wrong_call(error: RulesetError) -> bool:
    """Whether the fault lies in the command line: a ruleset that does not exist, or a bad `--set`."""
    errors = [each for each in error.diagnostics if each.severity == "error"]
    return all(each.file == SETTINGS or (each.code == "not-found" and not each.span.source.text) for each in errors)


def load(recipe: Recipe | Stack, lang: str | None = None, bots: Sequence[str] = ()) -> Loaded:
    """Load a ruleset and the files of the named bots. Warnings go to standard error, each once in a command."""
    try:
        with wrong_call():
            loaded = loading.load(recipe, lang=lang, bots=bots)
    except RulesetError as error:
        if not is_wrong_call(error):
            raise
        complain(error.diagnostics)
        raise click.exceptions.Exit(2) from None
    told = click.get_current_context().meta.setdefault(__name__, set())
    complain([each for each in loaded.compiled.warnings if str(each) not in told])
    told.update(map(str, loaded.compiled.warnings))
    return loaded


def play_command(recipe: Recipe, players: int, bots: Sequence[str], seed: int, max_turns: int | None) -> str:
    """The command that repeats one game between bots."""
    words = ["monorules", "play", recipe.ruleset]
    words += [word for layer in recipe.layers for word in ("--with", layer)]
    words += [word for name, value in recipe.settings for word in ("--set", f"{name}={value}")]
    words += ["--players", str(players), *(word for bot in bots for word in ("--bot", bot)), "--seed", str(seed)]
    return shlex.join(words + ([] if max_turns in (None, DEFAULT_MAX_TURNS) else ["--max-turns", str(max_turns)]))
