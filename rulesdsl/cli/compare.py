"""`monorules compare`"""

from dataclasses import replace
from typing import Any

import click

from rulesdsl.cli import _options, _study
from rulesdsl.study.comparison import compare
from rulesdsl.study.lineups import seat
from rulesdsl.study.plan import shared_count
from rulesdsl.study.variants import recipes_of


@click.command("compare")
@click.argument("baseline")
@click.argument("variants", metavar="VARIANT...", nargs=-1, required=True)
@_study.options("json")
def command(baseline: str, variants: tuple[str, ...], **options: Any) -> None:
    """Show what each VARIANT does to the game of BASELINE, by playing all on the same seeds.

    A variant is a ruleset, or NAME=VALUE for the baseline with that parameter or cell. --with applies to every
    ruleset, and --set to every one that has the name. Unless --bot or --lineup chooses, every line-up of bots that
    BASELINE names plays.
    """
    call = _study.StudyCall(**options)
    recipes = recipes_of(call.recipe(baseline), variants)
    rulesets = [call.load(recipe).compiled for recipe in recipes]
    with _options.wrong_call():
        seating = seat(rulesets, shared_count(rulesets, call.players), call.bots, call.lineups)
    plans = [call.plan(seating.rulesets, lineup.bots, call.effort) for lineup in seating.lineups]
    plan = replace(plans[0], games=min(each.games for each in plans), effort=max(each.effort for each in plans))
    with call.running(
        plan, len(rulesets) * len(plans), lambda failed: _study.play_command(recipes[failed.ruleset], plan, failed)
    ) as run:
        comparison = compare(seating, [baseline, *variants], plan, run)
    call.show(comparison.as_json, comparison.lines())
    if call.report:
        from rulesdsl.study.report.pages import comparison_page

        command = call.command(["compare", baseline, *variants], plan)
        call.write_report(comparison_page(comparison, call.page_lang, command))
