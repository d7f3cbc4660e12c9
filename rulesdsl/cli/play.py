"""`monorules play`"""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import click

from rulesdsl import loading
from rulesdsl.cli import _options, _table
from rulesdsl.cli._output import complain
from rulesdsl.diagnostics import RulesetError
from rulesdsl.engine.batch import DEFAULT_EFFORT
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS
from rulesdsl.loading import Loaded, Recipe
from rulesdsl.table import levels, seating
from rulesdsl.table.autosave import default_file
from rulesdsl.table.phrases import user_language
from rulesdsl.table.saves import Setup
from rulesdsl.table.seating import Seat
from rulesdsl.terminal import commands
from rulesdsl.terminal.typed import Refused
from rulesdsl.terminal.words import Say

_WAYS = click.Choice(["auto", "manual"])


def _with_adviser(loaded: Loaded, recipe: Recipe, bots: Sequence[str] = ()) -> Loaded:
    """With the file of the bot that gives people their hints, where one ships and fits the layers."""
    if levels.has_adviser_file(loaded.compiled):
        with suppress(RulesetError, ValueError):
            return loading.load(recipe, lang=loaded.compiled.locale, bots=[*bots, levels.EXPERT])
    return loaded


def _welcome(loaded: Loaded, recipe: Recipe, players: int | None) -> tuple[Loaded, tuple[Seat, ...]]:
    """The rules and the seats that the opening questions settle. Raises `EOFError` if nobody stays to say."""
    from rulesdsl.table.listing import house_rules
    from rulesdsl.terminal import welcome

    compiled, say = loaded.compiled, Say(loaded.compiled.lang)
    people, count = welcome.ask_who_plays(compiled, players)
    seats = seating.seats(compiled, people, (), count)
    if not people:
        return loaded, seats
    loaded, bots = _with_adviser(loaded, recipe), len(seats) - len(people)
    level = [welcome.ask_level(say, levels.levels(loaded.compiled))] * bots if bots else []

    def seated(layers: Sequence[str]) -> tuple[Loaded, tuple[Seat, ...]]:
        chosen = loaded
        if layers:
            layered = replace(recipe, layers=(*recipe.layers, *layers))
            chosen = _with_adviser(loading.load(layered, lang=compiled.locale), layered)
        return chosen, seating.seats(chosen.compiled, people, level, len(seats))

    offered = house_rules((file.name for file in compiled.stack.files), compiled.lang)
    return welcome.ask_house_rules(say, offered, seated) if offered else seated(())


@click.command("play")
@click.argument("ruleset", default="official")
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
@click.option("--from", "entered", metavar="FILE", help="Enter a game that is under way, from a file of corrections.")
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
    entered: str | None,
    effort: int | None,
    plain: bool,
    pace: float,
    output: str,
    trace: bool,
    lang: str | None,
) -> None:
    """Play one game of RULESET: a file, or the name of one that ships. The default is `official`.

    On a terminal, with no --human or --bot, it asks who is playing, against whom and with which house rules.
    """
    recipe = Recipe(ruleset, layers, settings)
    loaded = _options.load(recipe, lang or user_language(), bots)
    compiled = loaded.compiled
    asks = _table.on_terminal() and not (people or bots or trace or output == "json")
    with _options.wrong_call():
        # What programs read names the bots alike in every language.
        seats = seating.seats(compiled, people, bots, players, "en" if output == "json" else None)
    try:
        file = None if save is None else _table.named_file(save, Say(compiled.lang))
        if asks:
            loaded, seats = _welcome(loaded, recipe, players)
        elif people:
            loaded = _with_adviser(loaded, recipe, bots)
    except EOFError:
        return
    compiled, attended = loaded.compiled, any(seat.human for seat in seats)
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
    again += f" --effort {effort}" * bool(effort) + ("" if entered is None else f" --from {shlex.quote(entered)}")
    try:
        complain(commands.play(loaded, setup, file, display, again, entered))
    except Refused as error:
        raise click.ClickException(str(error)) from None
