"""Who stands where, in the columns that the ruleset's view names."""

from rulesdsl.diagnostics import width
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.store import seats
from rulesdsl.evaluate.runtime import State
from rulesdsl.evaluate.wording import amount
from rulesdsl.program import layout
from rulesdsl.terminal.style import DIM, Paint, player_style


def ranked(naming: Naming, s: State) -> list[int]:
    """Winners, then those still in by the view's `rank`, then those who are out."""
    rank = naming.program.view.rank

    def standing(player: int) -> tuple[int, int, int]:
        winner, remains = (s[field.start] >> player & 1 for field in (layout.WINNERS, layout.REMAINING))
        return -winner, -remains, -naming.call(rank, s, player) if remains and rank is not None else 0

    return sorted(seats(s), key=standing)


def columns(naming: Naming, s: State, players: list[int]) -> list[list[str]]:
    """Each column's label and then its cells. Without a view there is one for each resource that players hold."""
    program = naming.program
    if program.view.standings:
        return [
            [
                line.label,
                *(
                    naming.text(line.show, s, [p]) if line.when is None or naming.call(line.when, s, p) else ""
                    for p in players
                ),
            ]
            for line in program.view.standings
        ]
    held = [field for field in program.fields if field.role == "resource" and field.owner == "player"]
    return [
        [f.name.capitalize(), *(amount(s[f.start + p], program.resources[f.name].around) for p in players)]
        for f in held
    ]


def standings(naming: Naming, s: State, paint: Paint) -> list[str]:
    players = ranked(naming, s)
    remaining = [player for player in players if s[layout.REMAINING.start] >> player & 1]
    table = columns(naming, s, remaining)
    widths, name_width = [max(map(width, column)) for column in table], max(map(width, naming.players))

    def cells(row: int) -> str:
        return "".join(
            f"  {column[row]}{' ' * (room - width(column[row]))}" for column, room in zip(table, widths, strict=True)
        ).rstrip()

    lines = [paint(" " * (2 + name_width) + cells(0), DIM)] if table else []
    for player in players:
        name = naming.players[player]
        rest = paint(cells(1 + remaining.index(player))) if player in remaining else paint("  out", DIM)
        lines.append(f"  {paint(name, player_style(player))}{' ' * (name_width - width(name))}{rest}".rstrip())
    return lines
