"""`monorules sweep`"""

from dataclasses import replace
from typing import Any

import click

from rulesdsl.cli import _options, _study
from rulesdsl.study import grid, kept
from rulesdsl.study.run import RunFailed
from rulesdsl.study.sweep import sweep


@click.command("sweep")
@click.argument("ruleset")
@click.option(
    "--vary",
    "varied",
    metavar="NAME=VALUES",
    multiple=True,
    required=True,
    help="A parameter and its values: 24,32 or 100..400:50 or true,false. Repeatable.",
)
@_study.options("csv", "json")
def command(ruleset: str, varied: tuple[str, ...], **options: Any) -> None:
    """Simulate RULESET at every combination of some parameters' values.

    Finished points are kept, so the same command goes on where an interrupted one stopped.
    """
    call = _study.Call(**options)
    recipe = call.recipe(ruleset)
    loaded = _options.load(recipe)
    with _options.wrong_call():
        values = grid.read_grid(varied)
        grid.check_grid(values, loaded.compiled)
    points, plan = grid.points(values), call.plan([loaded.compiled])

    def repeat(failed: RunFailed) -> str:
        settings = recipe.settings + grid.settings(points[failed.ruleset])
        return _study.play_command(replace(recipe, settings=settings), plan, failed)

    with kept.seeded(loaded.compiled.stack, values, plan, call.seed) as plan:
        with _options.wrong_call(), call.running(plan, len(points), repeat) as means:
            result = sweep(loaded.compiled, values, plan, means)
        call.show(result.as_json, result.csv_lines() if call.output == "csv" else result.lines())
        if call.report:
            from rulesdsl.study.report.pages import sweep_page

            words = ["sweep", ruleset, *(word for each in varied for word in ("--vary", each))]
            call.write_report(sweep_page(loaded, result, call.command(words, plan)))
