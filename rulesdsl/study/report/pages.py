"""Fills in the page of a simulation, a comparison or a sweep."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import jinja2

from rulesdsl import loading
from rulesdsl.diagnostics import RulesetError, printable
from rulesdsl.loading import Loaded
from rulesdsl.program.stack import Stack
from rulesdsl.study import figures, grid, tables, titles, verdict
from rulesdsl.study.agreement import Agreement
from rulesdsl.study.comparison import Comparison
from rulesdsl.study.differences import Variant
from rulesdsl.study.intervals import Estimate
from rulesdsl.study.ranking import MEDIAN, Ranking, rankings
from rulesdsl.study.report import charts, maps
from rulesdsl.study.report.charts import MOST_CURVES, Series
from rulesdsl.study.report.details import Description, describe, details
from rulesdsl.study.result import Result
from rulesdsl.study.sweep import Sweep
from rulesdsl.study.tally import LEAD, METRIC
from rulesdsl.study.variants import value_of
from rulesdsl.study.words import capitalised
from rulesdsl.version import __version__

_T = TypeVar("_T")
# A sweep's page draws at most so many curves of one measure.
_MOST_SWEPT = 4 * MOST_CURVES


def simulation_page(result: Result, lang: str | None, command: str) -> str:
    loaded = loading.load(result.compiled.stack, lang=lang)
    result = replace(result, compiled=loaded.compiled)
    return _render(
        "simulation",
        _title(result),
        result,
        command,
        setting=figures.setting(result),
        description=_description(loaded),
        ending=figures.ending(result),
        measures=tables.measure_table(result),
        running=charts.still_running([("", result)]),
        details=details([("", result)]),
    )


def comparison_page(comparison: Comparison, lang: str | None, command: str) -> str:
    loaded = [loading.load(compiled.stack, lang=lang) for compiled in comparison.seating.rulesets]
    own = {each.id: each for each in loaded[0].compiled.program.reporting.lineups}
    lineups = [own.get(each.id, each)._replace(bots=each.bots) for each in comparison.seating.lineups]
    seating = comparison.seating._replace(rulesets=[each.compiled for each in loaded], lineups=lineups)
    comparison = replace(comparison, seating=seating)
    first, say = comparison.lineups[0], comparison.say
    names = [_title(first.baseline), *map(_variant_title, first.variants)]
    variants = [variant for each in comparison.lineups for variant in each.variants]
    results = [*(each.baseline for each in comparison.lineups), *(variant.result for variant in variants)]
    openings = [
        {
            "name": name,
            "description": describe(loaded[0], each),
            "sentence": capitalised(Agreement(comparison.labels, played).sentence),
            "warnings": list(map(capitalised, comparison.warnings(played))),
        }
        for name, each, played in zip(names[1:], loaded[1:], comparison.variants, strict=True)
    ]
    sections = []
    for lineup, baseline, played in comparison.lineups:
        named = list(zip(names, [baseline, *(variant.result for variant in played)], strict=True))
        sections.append(
            {
                "lineup": lineup,
                "variants": [
                    (name, capitalised(verdict.sentence(each)), _differences(each, variants), each.censoring)
                    for name, each in zip(names[1:], played, strict=True)
                ],
                "running": charts.still_running(named, results),
                "endings": [(name, figures.ending(result)) for name, result in named],
            }
        )
    subject = names[1] if len(names) == 2 else say("variants", number=len(names) - 1)
    return _render(
        "comparison",
        say("versus", variant=subject, baseline=names[0]),
        first.baseline,
        command,
        setting=comparison.setting,
        baseline=names[0],
        openings=openings,
        left_out=seating.left_out,
        sections=sections,
        details=details(list(zip(names, [first.baseline, *(each.result for each in first.variants)], strict=True))),
    )


def sweep_page(sweep: Sweep, lang: str | None, command: str) -> str:
    loaded = loading.load(sweep.results[0].compiled.stack, lang=lang)
    compiled = loaded.compiled
    sweep = replace(sweep, results=[replace(result, compiled=compiled) for result in sweep.results])
    first, say = replace(sweep.results[0], settings=()), sweep.results[0].say
    named = [(titles.spoken(compiled, result.settings), result) for result in sweep.results]
    labels = [titles.setting_label(compiled, name) for name in sweep.grid]
    varied = [
        say(
            "varied",
            label=label,
            usual=titles.value_label(compiled, value_of(loaded, name) or figures.UNKNOWN),
            values=_listed(first, values),
        )
        for label, (name, values) in zip(labels, sweep.grid.items(), strict=True)
    ]
    table, known = sweep.table(), rankings(compiled, first.plan)
    ranks = [{place: rank for rank, place in enumerate(each.order(sweep.results))} for each in sweep.columns]
    charted = [
        *sweep.columns,
        *(each for key, each in known.items() if key.startswith(METRIC) and key != sweep.sorting.ranking.key),
    ]
    curves, notes = zip(*(_curves(sweep, each) for each in charted), strict=True)
    running = _spread(named, MOST_CURVES)
    return _render(
        "sweep",
        say("swept", name=_title(first), varied=say.series(labels)),
        first,
        command,
        setting=say("each_point", name=_title(first), setting=figures.setting(first)),
        opening=sweep.opening(as_typed=False),
        varied=varied,
        description=_description(loaded),
        ending=sweep.ending,
        curves=[chart for each in curves for chart in each],
        notes=list(dict.fromkeys(note for each in notes for note in each)),
        running=charts.still_running(running),
        running_note=say("some_curves", shown=len(running), lines=len(named)) * (len(running) < len(named)),
        head=[*labels, *table.head[len(labels) :]],
        sorts=[each.label(first) for each in sweep.columns],
        rows=[
            (
                [*(titles.value_label(compiled, each) for each in row[: len(labels)]), *row[len(labels) :]],
                [each[place] for each in ranks],
            )
            for place, row in zip(sweep.listed, table.rows, strict=True)
        ],
        table_note=table.note,
        details=details([named[place] for place in sweep.extremes or [0]]),
    )


def _render(template: str, title: str, result: Result, command: str, **content: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["between_ticks"] = lambda text: re.split(r"`([^`]*)`", text)
    environment.globals.update(frame=charts, shades=maps.SHADES, say=result.say)
    shared = {"title": title, "command": command, "seed": result.plan.seed, "version": __version__}
    page = environment.get_template(f"{template}.html")
    return printable(page.render(content | shared, lang="ja" if result.compiled.lang == "ja" else "en"))


def _title(result: Result) -> str:
    return titles.title(result.compiled, result.compiled.stack.settings, as_typed=False)


def _variant_title(variant: Variant) -> str:
    """One that is only a setting is spelt out."""
    compiled = variant.result.compiled
    own = compiled.stack.settings[len(variant.baseline.compiled.stack.settings) :]
    return titles.spoken(compiled, own) if own and "=" in variant.name else variant.name


def _description(loaded: Loaded) -> Description:
    """What the layers and settings change in the first file of the stack, if that is a ruleset by itself."""
    stack, about = loaded.compiled.stack, loaded.compiled.program.about
    if all(file.bot_names for file in stack.files[1:]) and not stack.settings:
        return Description([about] * bool(about))
    try:
        return describe(loading.load(Stack(stack.files[:1], 0), lang=loaded.compiled.locale), loaded)
    except RulesetError:
        return Description([about] * bool(about))


def _differences(variant: Variant, variants: Sequence[Variant]) -> list[tuple[Any, charts.Whisker | None, bool]]:
    """A measure has one scale for all the variants and line-ups, with no change in the middle."""
    rows = []
    for name in variant.measures:
        reach = charts.reach([each.differences.get(name, Estimate()) for each in variants])
        whisker = charts.whisker(variant.differences.get(name, Estimate()), -reach, reach)
        rows.append((variant.row(name), whisker, name in variant.clear))
    return rows


def _spread(items: Sequence[_T], most: int) -> list[_T]:
    return [items[place] for place in sorted({(len(items) - 1) * each // (most - 1) for each in range(most)})]


def _listed(result: Result, values: Sequence[grid.Value]) -> str:
    words = [titles.value_label(result.compiled, grid.spelled(value)) for value in values]
    return result.say.series(words) if len(words) <= 12 else result.say("comma").join([*words[:3], "…", words[-1]])


def _curves(sweep: Sweep, ranking: Ranking) -> tuple[list[charts.Chart], list[str]]:
    """The name with the most values goes across, with a curve for each combination of the others.

    It also gives a note for whatever is not drawn.
    """
    first, across = sweep.results[0], max(sweep.grid, key=lambda name: len(sweep.grid[name]))
    compiled, say, scale, values = first.compiled, first.say, ranking.scale(first), sweep.grid[across]
    numbers = [value for value in values if type(value) is int]
    ticks = [titles.value_label(compiled, grid.spelled(value)) for value in values] * (len(numbers) < len(values))
    places = dict(zip(values, range(len(values)) if ticks else numbers, strict=True))
    lines: dict[str, list[tuple[float, Estimate]]] = {}
    for point, result in zip(sweep.points, sweep.results, strict=True):
        figure = ranking.figure(result)
        unknown = ranking.key == MEDIAN and (figure.estimate or 0) > first.plan.max_turns
        others = titles.spoken(compiled, (each for each in result.settings if each[0] != across))
        lines.setdefault(others, []).append(
            (places[point[across]], Estimate() if unknown else figure.scaled(scale.factor))
        )
    series = _spread([Series(name, sorted(points)) for name, points in lines.items()], _MOST_SWEPT)
    title = (
        say("aside", text=ranking.label(first), more=say("in_points")) if ranking.key == LEAD else ranking.label(first)
    )
    drawn = charts.charts(title, titles.setting_label(compiled, across), series, scale, ticks=ticks)
    notes = [say("some_curves", shown=len(series), lines=len(lines))] * (len(series) < len(lines))
    if any(figure.estimate is None for each in series for _, figure in each.points):
        notes.append(say("gaps") if drawn else say("no_curve", label=say("quoted", text=title)))
    return drawn, notes
