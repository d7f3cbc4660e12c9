"""Results as rows of text, and rows as aligned lines. It uses no library, since `simulate` must start quickly."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesdsl.diagnostics import printable, shorten, width
from rulesdsl.study import figures, intervals
from rulesdsl.study.figures import PERCENT, PLAIN
from rulesdsl.study.result import Cell, Result, Wins
from rulesdsl.study.tally import TURNS

INTERVAL = "95% interval"
# A terminal shows this many rows of a metric, the largest first. JSON and the report have them all.
_TOP_ROWS = 10


class Table(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


def one_line(text: str, most: int = 80) -> str:
    return shorten(" ".join(printable(text).split()), most)


def aligned(table: Table) -> list[str]:
    """The first column to the left and the others to the right, under a rule."""
    rows = [[one_line(first, 48), *map(one_line, others)] for first, *others in (table.head, *table.rows)]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * size if head else " " * size for head, size in zip(rows[0], widths, strict=True)])
    lines = []
    for row in rows:
        gaps = [" " * (size - width(cell)) for cell, size in zip(row, widths, strict=True)]
        others = [gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *others]).rstrip())
    return lines


def measure_table(result: Result) -> Table:
    rows = []
    for name in figures.shown_measures([result]):
        scale, figure = figures.scale(name), result.measures[name]
        rows.append([figures.label(name), scale.value(figure), scale.interval(figure)])
        if name == TURNS:
            rows.append(["Median of finished games", PLAIN.value(result.median), PLAIN.interval(result.median)])
    return Table(["Measure", "Value", INTERVAL], rows)


def win_groups(result: Result) -> dict[str, list[Wins]]:
    """The ways to count wins, by title. Games that ended with no winner or not at all close the first."""
    games, unfinished = result.tally.games, result.unfinished
    others = {"No winner": result.tally.winners[0] - unfinished, "Unfinished": unfinished}
    rest = [Wins("", label, count, intervals.share(count, games)) for label, count in others.items() if count]
    if not result.plan.position:
        return {"Wins by seat": result.by_seat + rest, "Wins by bot": result.by_bot}
    players = [each for each, playing in zip(result.by_player, result.still_in, strict=True) if playing or each.wins]
    return {"Chance of winning": players + rest}


def wins_table(title: str, wins: Sequence[Wins]) -> Table:
    rows = [[each.label, f"{each.wins:,}", PERCENT.value(each.chance), PERCENT.interval(each.chance)] for each in wins]
    return Table([title, "Games", "Share", INTERVAL], rows)


def ranked(cells: Sequence[Cell]) -> list[Cell]:
    return sorted((cell for cell in cells if cell.sample.squares), key=lambda cell: -abs(cell.sample.total))


def cell_table(title: str, cells: Sequence[Cell], among: Sequence[Cell]) -> Table:
    """Some rows of a metric. Shares of the whole mean something only if no row is below zero."""
    whole = sum(cell.sample.total for cell in among) * all(cell.sample.total >= 0 for cell in among)
    rows = []
    for cell in cells:
        figure = intervals.mean(cell.sample)
        part = f"{cell.sample.total / whole:.2%}" if whole else figures.UNKNOWN
        rows.append([cell.label, part, PLAIN.value(figure), PLAIN.interval(figure)])
    return Table([title, "Share", "Per game", INTERVAL], rows)


def simulation_lines(result: Result) -> Iterator[str]:
    yield f"{one_line(result.name)}: {one_line(figures.setting(result), 400)}"
    yield figures.ending(result)
    groups = [wins_table(title, wins) for title, wins in win_groups(result).items()]
    for table in [*groups, measure_table(result)] if result.plan.position else [measure_table(result), *groups]:
        yield from ["", *aligned(table)]
    for metric in () if result.plan.position else result.compiled.program.metrics:
        cells = ranked(result.cells[metric.name])
        if metric.by and cells:
            yield from ["", *aligned(cell_table(f"{metric.name} by {metric.by}", cells[:_TOP_ROWS], cells))]
            if len(cells) > _TOP_ROWS:
                yield f"and {len(cells) - _TOP_ROWS:,} more: see --format json or --report"
