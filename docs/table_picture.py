"""Makes table.svg from what the program draws on a real pseudo-terminal: `python docs/table_picture.py`."""

import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from rulesdsl import loading
from rulesdsl.table.save_file import SaveFile
from rulesdsl.table.saves import Setup
from rulesdsl.table.seating import seats
from rulesdsl.table.table import Table
from tests.terminal.drivers import Terminal

COLUMNS, ROWS = 100, 30
CELL, LINE, MARGIN = 8.4, 18, 14
SEED, TURN = 3, 104
PAPER, INK = "#14171c", "#d5d9e0"
NAMED = {"red": "#ff6b6b", "green": "#5fd787", "blue": "#6cb0ff", "magenta": "#d787ff", "cyan": "#5fd7d7"}


def color(name: str, default: str) -> str:
    return default if name == "default" else NAMED.get(name, f"#{name}")


def picture(terminal: Terminal) -> str:
    """Each character is placed by itself, so that the columns line up in any font."""
    width, height = COLUMNS * CELL + 2 * MARGIN, ROWS * LINE + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height}" width="{width:g}" font-size="14" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace">',
        "<title>A game of monorules at the terminal</title>",
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
    ]
    for row in range(ROWS):
        cells = [(MARGIN + column * CELL, terminal.screen.buffer[row][column]) for column in range(COLUMNS)]
        for look, group in groupby(cells, lambda cell: cell[1]._replace(data="")):
            run, top = list(group), MARGIN + row * LINE
            ink, paper = (color(look.fg, INK), color(look.bg, PAPER))[:: -1 if look.reverse else 1]
            if paper != PAPER:
                size = f'width="{len(run) * CELL:g}" height="{LINE - 1}"'
                parts.append(f'<rect x="{run[0][0]:g}" y="{top}" {size} fill="{paper}"/>')
            if inked := [(x, char.data) for x, char in run if char.data.strip()]:
                places, text = " ".join(f"{x:g}" for x, _ in inked), escape("".join(char for _, char in inked))
                weight = ' font-weight="bold"' * look.bold
                parts.append(f'<text x="{places}" y="{top + 13}" fill="{ink}"{weight}>{text}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    """A person follows the bot's hints through the opening, and then looks at the table."""
    compiled = loading.load(loading.Recipe("official")).compiled
    table = Table(compiled, Setup(compiled.stack, seats(compiled, ["Kim"], (), 4), SEED), on_request=True)
    with tempfile.TemporaryDirectory() as folder:
        table.save_in(SaveFile(save := str(Path(folder, "game.json"))))
        table.start()
        while (waiting := table.play_on()) and not (table.session.turns >= TURN and waiting.stop):
            table.submit(0, table.hint(0))
        table.close()
        with Terminal("resume", save, columns=COLUMNS, rows=ROWS) as terminal:
            terminal.wait("[Enter: ").child.send("back\r")
            terminal.until(lambda: "is saved" not in terminal.text and "back" not in terminal.text)
            terminal.wait("[Enter: ")
            Path(__file__).with_name("table.svg").write_text(picture(terminal))


if __name__ == "__main__":
    main()
