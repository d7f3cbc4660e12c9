"""`monorules simulate`"""

from dataclasses import replace
from typing import Any

import click

from rulesdsl.cli import _options, _study
from rulesdsl.study.result import simulate
from rulesdsl.study.run import RunFailed
from rulesdsl.study.starts import StartingPoint, open_save
from rulesdsl.study.tables import simulation_lines


@click.command("simulate")
@click.argument("ruleset", required=False)
@_study.options("json")
@click.option("--from", "save", metavar="SAVE", help="Play on from a saved game, for --max-turns further turns.")
def command(ruleset: str | None, save: str | None, **options: Any) -> None:
    """Play many games of RULESET between bots, and show how they go."""
    call = _study.StudyCall(**options)
    compiled, plan = call.seat(_open(call, ruleset, save))
    words = ["simulate", *([] if ruleset is None else [ruleset]), *([] if save is None else ["--from", save])]

    def repeat(failed: RunFailed) -> str:
        if plan.position or ruleset is None:
            return call.command(words, replace(plan, games=failed.game.number + 1))
        return _study.play_command(call.recipe(ruleset), plan, failed)

    with call.running(plan, 1, repeat) as run:
        result = simulate(compiled, plan, run)
    call.show(result.as_json, simulation_lines(result))
    if call.report:
        from rulesdsl.study.report.pages import simulation_page

        call.write_report(simulation_page(result, call.page_lang, call.command(words, plan)))


def _open(call: _study.StudyCall, ruleset: str | None, save: str | None) -> StartingPoint:
    if save is None:
        if ruleset is None:
            raise click.UsageError("name a RULESET, such as `official`, or a saved game with --from")
        return StartingPoint(call.load(call.recipe(ruleset)).compiled)
    if ruleset is None and (call.layers or call.settings):
        raise click.UsageError("a saved game holds its own rules, which --with and --set cannot change")
    from rulesdsl.table.saves import BadSave

    named = None if ruleset is None else _options.load(call.recipe(ruleset)).compiled
    try:
        with _options.wrong_call():
            return open_save(save, named, call.output_lang)
    except BadSave as error:
        raise click.ClickException(str(error)) from None
