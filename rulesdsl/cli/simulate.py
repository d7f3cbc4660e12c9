"""`monorules simulate`"""

from dataclasses import replace
from typing import Any

import click

from rulesdsl.cli import _options, _study
from rulesdsl.loading import Loaded
from rulesdsl.study.position import Position
from rulesdsl.study.result import simulate
from rulesdsl.study.run import RunFailed
from rulesdsl.study.tables import simulation_lines


@click.command("simulate")
@click.argument("ruleset", required=False)
@_study.options("json")
@click.option("--from", "save", metavar="SAVE", help="Play on from a saved game, for --max-turns further turns.")
def command(ruleset: str | None, save: str | None, **options: Any) -> None:
    """Play many games of RULESET between bots, and show how they go."""
    call = _study.Call(**options)
    loaded, position = _open(call, ruleset, save)
    words = ["simulate", *([] if ruleset is None else [ruleset]), *([] if save is None else ["--from", save])]
    plan = call.plan([loaded.compiled], position)

    def repeat(failed: RunFailed) -> str:
        if position or ruleset is None:
            return call.command(words, replace(plan, games=failed.game.number + 1))
        return _study.play_command(call.recipe(ruleset), plan, failed)

    with call.running(plan, 1, repeat) as means:
        result = simulate(loaded.compiled, plan, means)
    call.show(result.as_json, simulation_lines(result))
    if call.report:
        from rulesdsl.study.report.pages import simulation_page

        call.write_report(simulation_page(loaded, result, call.command(words, plan)))


def _open(call: _study.Call, ruleset: str | None, save: str | None) -> tuple[Loaded, Position | None]:
    loaded = None if ruleset is None else _options.load(call.recipe(ruleset))
    if save is None:
        if loaded is None:
            raise click.UsageError("name a RULESET, such as `official`, or a saved game with --from")
        return loaded, None
    if loaded is None and (call.layers or call.settings):
        raise click.UsageError("a saved game holds its own rules, which --with and --set cannot change")
    from rulesdsl.engine.saves import BadSave
    from rulesdsl.study.saved import open_save

    try:
        with _options.wrong_call():
            return open_save(save, loaded.compiled if loaded else None)
    except BadSave as error:
        raise click.ClickException(str(error)) from None
