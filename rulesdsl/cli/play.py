"""`monorules play`"""

import os
import sys

import click

from rulesdsl.cli import _options, _sitting
from rulesdsl.cli._output import complain
from rulesdsl.diagnostics import printable
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.engine.game import random_seed
from rulesdsl.engine.keeper import Keeper
from rulesdsl.engine.saves import Setup
from rulesdsl.loading import Recipe
from rulesdsl.terminal import seating, sitting
from rulesdsl.terminal.words import Say, user_language

_WAYS = click.Choice(["auto", "manual"])


@click.command("play")
@click.argument("ruleset")
@_options.layer_options
@click.option("--human", "people", metavar="NAME", multiple=True, help="Seat a person; bots fill the rest. Repeatable.")
@_options.game_options
@click.option("--dice", type=_WAYS, default="auto", show_default=True, help="`manual`: people type their throws.")
@click.option("--cards", type=_WAYS, default="auto", show_default=True, help="`manual`: people name their cards.")
@click.option(
    "--save",
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False),
    help="Keep the game in this file.  [default: a new one, where people play]",
)
@_sitting.table_options
@_sitting.log_options
def command(
    ruleset: str,
    layers: tuple[str, ...],
    settings: _options.Settings,
    people: tuple[str, ...],
    players: int | None,
    bots: tuple[str, ...],
    seed: int | None,
    max_turns: int | None,
    dice: str,
    cards: str,
    save: str | None,
    plain: bool,
    pace: float,
    output: str,
    trace: bool,
    lang: str | None,
) -> None:
    """Play one game of RULESET: a file, or the name of one that ships.

    On a terminal, with no --human or --bot, it asks who is playing.
    """
    recipe = Recipe(ruleset, layers, settings)
    loaded = _options.load(recipe, lang or user_language())
    compiled = loaded.compiled
    asks = _sitting.on_terminal() and not (people or bots or trace or output == "json")
    with _options.wrong_call():
        seats = seating.seats(compiled, people, bots, players)
    try:
        replace = save is not None and _may_replace(save, Say(compiled.lang))
        if asks:
            from rulesdsl.terminal.welcome import ask_who_plays

            named, count = ask_who_plays(compiled, players)
            seats = seating.seats(compiled, named, (), count)
    except EOFError:
        return
    attended = any(seat.human for seat in seats)
    if "manual" in (dice, cards) and not attended:
        raise click.UsageError("real dice and cards need a person at the table: add --human NAME")
    seed = random_seed() if seed is None else seed
    cap = DEFAULT_MAX_TURNS if max_turns is None and not attended else max_turns
    setup = Setup(compiled.stack, seats, seed, cap, dice == "manual", cards == "manual", lang)
    if save is None and attended:
        from rulesdsl.terminal.saving import default_path

        try:
            save = default_path(setup)
        except OSError as error:
            raise click.ClickException(f"{error.filename}: {error.strerror}; name a file with --save") from None
    show = sitting.Show(output == "json", trace, plain, pace, asks)
    again = _options.play_command(recipe, len(seats), bots, seed, max_turns)
    complain(sitting.play(loaded, setup, None if save is None else Keeper(save, setup, replace), show, again))


def _may_replace(path: str, say: Say) -> bool:
    if not os.path.exists(path):
        return False
    if sys.stdin is not None and sys.stdin.isatty():
        from rulesdsl.terminal.welcome import may_replace

        if may_replace(say, path):
            return True
    raise click.UsageError(
        f"{printable(path)} is already there: go on with it by `monorules resume`, or save under another name"
    )
