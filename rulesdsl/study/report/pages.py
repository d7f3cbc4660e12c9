"""What each kind of page holds."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from rulesdsl import loading
from rulesdsl.author.diff import describe_changes
from rulesdsl.diagnostics import RulesetError, printable
from rulesdsl.loading import Loaded
from rulesdsl.program.stack import Stack
from rulesdsl.study import figures, grid, tables
from rulesdsl.study.comparison import Comparison, Variant
from rulesdsl.study.intervals import Estimate
from rulesdsl.study.report import board, charts
from rulesdsl.study.report.charts import MOST_LINES, Chart, Series, Span
from rulesdsl.study.result import Result
from rulesdsl.study.sweep import Sweep
from rulesdsl.study.tally import FINISHED, LEAD, METRIC
from rulesdsl.version import __version__


class Bar(NamedTuple):
    label: str
    value: str
    interval: str
    span: Span | None


class Difference(NamedTuple):
    label: str
    before: str
    after: str
    change: str
    interval: str
    span: Span | None
    clear: bool


def simulation_page(loaded: Loaded, result: Result, command: str) -> str:
    measures = tables.measure_table(result)
    return _render(
        "simulation",
        result.name,
        result,
        command,
        about=loaded.compiled.program.about,
        changes=_changes_from_base(loaded),
        measures=measures._replace(rows=[[figures.spaced(label), *rest] for label, *rest in measures.rows]),
        running=charts.still_running([(result.name, result)]),
        details=_details(result),
    )


def comparison_page(loaded: Sequence[Loaded], comparison: Comparison, command: str) -> str:
    baseline, variants = comparison.baseline, comparison.variants
    named = [(variant.name, variant.result) for variant in variants]
    together = len(variants) < MOST_LINES
    sections = [
        {
            "name": variant.name,
            "sentence": variant.sentence.removeprefix(f"{variant.name}: "),
            "ending": figures.ending(variant.result),
            "changes": describe_changes(loaded[0], each),
            "differences": _differences(variant, variants),
            "running": charts.still_running([(baseline.name, baseline), (variant.name, variant.result)]),
            "details": _details(variant.result),
        }
        for variant, each in zip(variants, loaded[1:], strict=True)
    ]
    subject = variants[0].name if len(variants) == 1 else figures.counted(len(variants), "variant")
    return _render(
        "comparison",
        f"{subject} against {baseline.name}",
        baseline,
        command,
        baseline=baseline.name,
        variants=sections,
        running=charts.still_running([(baseline.name, baseline), *named]) if together and len(named) > 1 else None,
        details=_details(baseline),
    )


def sweep_page(loaded: Loaded, sweep: Sweep, command: str) -> str:
    first, last = sweep.results[0], len(sweep.points) - 1
    named = [(grid.described(point), result) for point, result in zip(sweep.points, sweep.results, strict=True)]
    spread = sorted({last * each // (MOST_LINES - 1) for each in range(MOST_LINES)})
    params = loaded.compiled.program.params
    return _render(
        "sweep",
        f"{first.name}, by {' and '.join(sweep.grid)}",
        first,
        command,
        ending=sweep.ending,
        varied=[
            (name, grid.spelled(type(values[0])(params[name][1])), ", ".join(map(grid.spelled, values)))
            for name, values in sweep.grid.items()
        ],
        changes=_changes_from_base(loaded),
        curves=[chart for name in figures.shown_measures(sweep.results) for chart in _curves(sweep, name)],
        running=charts.still_running([named[place] for place in spread]),
        table=sweep.table(),
        ends=[(named[place][0], _details(named[place][1])) for place in sorted({0, last})],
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
    environment.filters["spaced"] = figures.spaced
    environment.globals.update(frame=charts, shades=board.SHADES)
    shared = {"setting": figures.setting(result), "ending": figures.ending(result), "seed": result.plan.seed}
    page = environment.get_template(f"{template}.html")
    return printable(page.render(shared | content, title=title, command=command, version=__version__))


def _changes_from_base(loaded: Loaded) -> list[str]:
    """What the layers and settings change in the first file of the stack, if that is a ruleset by itself."""
    stack = loaded.compiled.stack
    if len(stack.files) == 1 and not stack.settings:
        return []
    try:
        return describe_changes(loading.load(Stack(stack.files[:1], 0)), loaded)
    except RulesetError:
        return []


def _details(result: Result) -> dict[str, Any]:
    groups = tables.win_groups(result)
    most = charts.reach([each.chance for wins in groups.values() for each in wins])
    scale = figures.PERCENT
    bars = {
        title: [
            Bar(each.label, scale.value(each.chance), scale.interval(each.chance), charts.span(each.chance, 0, most))
            for each in wins
        ]
        for title, wins in groups.items()
    }
    by_row = [
        tables.cell_table(figures.spaced(f"{metric.name} by {metric.by}"), ranked, ranked)
        for metric in result.compiled.program.metrics
        if metric.by not in ("", "square") and (ranked := tables.ranked(result.cells[metric.name]))
    ]
    return {"wins": bars, "boards": board.boards(result), "tables": by_row}


def _differences(variant: Variant, variants: Sequence[Variant]) -> list[Difference]:
    """A measure has one scale for all the variants, with no change in the middle."""
    rows = []
    for name in variant.measures:
        reach = charts.reach([each.differences.get(name, Estimate()) for each in variants])
        span = charts.span(variant.differences.get(name, Estimate()), -reach, reach)
        label, before, after, change, interval = variant.row(name)
        rows.append(Difference(label, before, after, change, interval, span, name in variant.clear))
    return rows


def _curves(sweep: Sweep, measure: str) -> list[Chart]:
    """The parameter with the most values goes across, with a line for each combination of the others."""
    across = max(sweep.grid, key=lambda name: len(sweep.grid[name]))
    factor = figures.scale(measure).factor
    lines: dict[str, list[tuple[float, Estimate]]] = {}
    for point, result in sorted(zip(sweep.points, sweep.results, strict=True), key=lambda pair: pair[0][across]):
        others = grid.described({name: value for name, value in point.items() if name != across})
        lines.setdefault(others, []).append((point[across], result.measures[measure].scaled(factor)))
    series = [Series(*line) for line in lines.items()]
    if measure.startswith(METRIC) and len(series) > MOST_LINES:
        return []
    title = figures.spaced(figures.label(measure)) + ", in points" * (measure == LEAD)
    unit, truths = "%" * (measure == FINISHED), isinstance(sweep.grid[across][0], bool)
    parts = (series[start : start + MOST_LINES] for start in range(0, len(series), MOST_LINES))
    return [chart for part in parts if (chart := charts.chart(title, across, part, unit, truths=truths))]
