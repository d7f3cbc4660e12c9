"""`monorules play`"""

import click

from rulesdsl.cli import _options, _table
from rulesdsl.cli._output import complain
from rulesdsl.engine.batch import DEFAULT_EFFORT
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.loading import Recipe
from rulesdsl.table import seating
from rulesdsl.table.autosave import default_file
from rulesdsl.table.phrases import user_language
from rulesdsl.table.saves import Setup
from rulesdsl.terminal import commands
from rulesdsl.terminal.words import Say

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
    type=_table.SAVE_PATH,
    help="Keep the game in this file.  [default: a new one, where people play]",
)
@_table.table_options
@_table.log_options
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
    effort: int | None,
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
    loaded = _options.load(recipe, lang or user_language(), bots)
    compiled = loaded.compiled
    asks = _table.on_terminal() and not (people or bots or trace or output == "json")
    with _options.wrong_call():
        seats = seating.seats(compiled, people, bots, players)
    try:
        file = None if save is None else _table.named_file(save, Say(compiled.lang))
        if asks:
            from rulesdsl.terminal.welcome import ask_who_plays

            named, count = ask_who_plays(compiled, players)
            seats = seating.seats(compiled, named, (), count)
    except EOFError:
        return
    attended = any(seat.human for seat in seats)
    if "manual" in (dice, cards) and not attended:
        raise click.UsageError("real dice and cards need a person at the table: add --human NAME")
    seed = seating.random_seed() if seed is None else seed
    cap = DEFAULT_MAX_TURNS if max_turns is None and not attended else max_turns
    setup = Setup(compiled.stack, seats, seed, cap, dice == "manual", cards == "manual", lang, effort or DEFAULT_EFFORT)
    if file is None and attended:
        try:
            file = _table.closed_at_exit(default_file(setup))
        except OSError as error:
            raise click.ClickException(f"{error.filename}: {error.strerror}; name a file with --save") from None
    display = commands.Display(output == "json", trace, plain, pace, asks)
    again = _options.play_command(recipe, len(seats), bots, seed, max_turns)
    complain(commands.play(loaded, setup, file, display, f"{again} --effort {effort}" if effort else again))
