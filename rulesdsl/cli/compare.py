"""`monorules compare`"""

from typing import Any

import click

from rulesdsl.cli import _options, _study
from rulesdsl.study.comparison import compare
from rulesdsl.study.variants import recipes_of


@click.command("compare")
@click.argument("baseline")
@click.argument("variants", metavar="VARIANT...", nargs=-1, required=True)
@_study.options("json")
def command(baseline: str, variants: tuple[str, ...], **options: Any) -> None:
    """Show what each VARIANT does to the game of BASELINE, by playing all on the same seeds.

    A variant is a ruleset, or NAME=VALUE for the baseline with that parameter. --with applies to every ruleset, and
    --set to every one that has the parameter.
    """
    call = _study.Call(**options)
    recipes = recipes_of(call.recipe(baseline), variants)
    loaded = [_options.load(recipe) for recipe in recipes]
    rulesets = [each.compiled for each in loaded]
    plan = call.plan(rulesets)
    with call.running(
        plan, len(rulesets), lambda failed: _study.play_command(recipes[failed.ruleset], plan, failed)
    ) as means:
        comparison = compare(rulesets, [baseline, *variants], plan, means)
    call.show(comparison.as_json, comparison.lines())
    if call.report:
        from rulesdsl.study.report.pages import comparison_page

        call.write_report(comparison_page(loaded, comparison, call.command(["compare", baseline, *variants], plan)))
