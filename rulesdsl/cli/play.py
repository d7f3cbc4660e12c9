"""`monorules play`"""

import sys
from dataclasses import replace

import click

from rulesdsl.cli import _options
from rulesdsl.cli._output import complain
from rulesdsl.diagnostics import Note, RulesetError
from rulesdsl.engine.compiled import DEFAULT_MAX_TURNS, NAMES
from rulesdsl.engine.game import random_seed
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.session import Session
from rulesdsl.loading import Recipe
from rulesdsl.terminal.watch import Commentary, play_bots


@click.command("play")
@click.argument("ruleset")
@_options.layer_options
@_options.game_options
@_options.format_option("json")
@click.option("--trace", is_flag=True, help="Also show each event, the rules that ran and what they changed.")
def command(
    ruleset: str,
    layers: tuple[str, ...],
    settings: _options.Settings,
    players: int | None,
    bots: tuple[str, ...],
    seed: int | None,
    max_turns: int | None,
    output: str,
    trace: bool,
) -> None:
    """Play one game of RULESET: a file, or the name of one that ships."""
    recipe = Recipe(ruleset, layers, settings)
    compiled = _options.load(recipe).compiled
    with _options.wrong_call():
        players = compiled.player_count(players)
        seated = compiled.bots(bots, players)
    seed = random_seed() if seed is None else seed
    naming = Naming(compiled.interpreter, NAMES[:players])
    commentary = Commentary(naming, sys.stdout, output == "json", trace)
    cap = DEFAULT_MAX_TURNS if max_turns is None else max_turns
    session = Session(naming, naming.interpreter.store.opening(seated), seed, cap, commentary.watcher)
    commentary.opening(session)
    try:
        session.start()
        play_bots(session)
        commentary.ending(session)
    except RulesetError as error:
        again = Note(f"to repeat this game: {_options.play_command(recipe, players, bots, seed, max_turns)}")
        raise RulesetError(*(replace(each, notes=(*each.notes, again)) for each in error.diagnostics)) from None
    complain(replace(naming.diagnostic(fault), severity="warning") for fault in session.machine.warnings.values())
