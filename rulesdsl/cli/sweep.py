"""`monorules sweep`"""

from dataclasses import replace
from typing import Any

import click

from rulesdsl.cli import _options, _study
from rulesdsl.study import grid, sweep_cache
from rulesdsl.study.run import RunFailed
from rulesdsl.study.starts import StartingPoint
from rulesdsl.study.sweep import sorting_of, sweep


@click.command("sweep")
@click.argument("ruleset")
@click.option(
    "--vary",
    "varied",
    metavar="NAME=VALUES",
    multiple=True,
    required=True,
    help="A parameter or a cell, and its values: 24,32 or 100..400:50 or true,false. Repeatable.",
)
@click.option(
    "--sort",
    metavar="FIGURE",
    help="List the points best first by median_turns, finished_share or another column of the CSV; -FIGURE reverses.",
)
@_study.options("csv", "json")
def command(ruleset: str, varied: tuple[str, ...], sort: str | None, **options: Any) -> None:
    """Simulate RULESET at every combination of the values of some parameters or cells.

    Finished points are kept, so the same command goes on where an interrupted one stopped.
    """
    call = _study.StudyCall(**options)
    recipe = call.recipe(ruleset)
    loaded = call.load(recipe)
    compiled, plan = call.seat(StartingPoint(loaded.compiled))
    with _options.wrong_call():
        values = grid.read_grid(varied)
        grid.check_grid(values, loaded)
        sorting = sorting_of(compiled, plan, sort)
    points = grid.points(values)

    def repeat(failed: RunFailed) -> str:
        settings = recipe.settings + grid.settings(points[failed.ruleset])
        return _study.play_command(replace(recipe, settings=settings), plan, failed)

    with sweep_cache.seeded(compiled.stack, values, plan, call.seed) as plan:
        with _options.wrong_call(), call.running(plan, len(points), repeat) as run:
            result = sweep(compiled, values, plan, sorting, run)
        call.show(result.as_json, result.csv_lines() if call.output == "csv" else result.lines())
        if call.report:
            from rulesdsl.study.report.sweep_page import sweep_page

            words = ["sweep", ruleset, *(word for each in varied for word in ("--vary", each))]
            words += [f"--sort={sort}"] if sort else []
            call.write_report(sweep_page(result, call.page_lang, call.command(words, plan)))
