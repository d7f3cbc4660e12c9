"""How the cost of `play` grows with the length of a game and the size of its state.

`python -m benchmarks.growth [TURNS]` runs it alone, comparing games of `TURNS` and of ten times as many.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import MONORULES, Row, alternate, peak_megabytes

_TURNS, _FACTOR = 1450, 10
# With this much cash nobody goes bankrupt, so a person who only presses Enter lasts to the cap.
_GAME = ("play", "official", "--seed", "1", "--set", "starting_cash=100000000", "--pace", "0", "--lang", "en")
_SQUARES = 999


class Cost(NamedTuple):
    cpu_seconds: float
    peak_megabytes: float


def _play(turns: int, options: Sequence[str]) -> Cost:
    """The cost of a whole process that plays and saves so many turns, with Enter as every answer."""
    with tempfile.TemporaryDirectory() as folder:
        answers, log = Path(folder, "answers"), Path(folder, "log")
        answers.write_text("\n" * (20 * turns + 100))
        command = [*MONORULES, *_GAME, *options, "--max-turns", str(turns), "--save", str(Path(folder, "game.json"))]
        with (
            answers.open() as typed,
            log.open("w") as shown,
            subprocess.Popen(command, stdin=typed, stdout=shown) as game,
        ):
            usage = os.wait4(game.pid, 0)[2]
        if f"Unfinished after {turns} turns" not in log.read_text(encoding="utf-8"):
            raise RuntimeError(f"the game did not last {turns} turns")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def _time_row(who: str, options: Sequence[str], rounds: int, turns: int) -> Row:
    """Start-up would flatter the ratio, so a game of no turns is taken off both sides."""
    start_up, peaks = min(_play(0, options).cpu_seconds for _ in range(3)), dict[int, float]()

    def seconds(turns: int) -> float:
        spent, peaks[turns] = _play(turns, options)
        return spent - start_up

    pairs = alternate(rounds, lambda: seconds(_FACTOR * turns), lambda: seconds(turns))
    measure = f"CPU time of {_FACTOR * turns:,} saved turns over {turns:,}, {who}"
    sides = f"{pairs.first:.1f} s and {peaks[_FACTOR * turns]:.0f} MB, {pairs.second:.2f} s and {peaks[turns]:.0f} MB"
    return Row(measure, pairs.ratios, 12, True, sides)


def _large_state_row() -> Row:
    """Four fields with a number for each pair of squares come to just under the limit of a state's size."""
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "large.yaml")
        fields = ", ".join(f"f{number}: {{type: int by square, per: turn}}" for number in range(4))
        total = " + ".join(f"s1.f{number}[s2]" for number in range(4))
        rules.write_text(
            f"board: [{', '.join(f's{number}' for number in range(_SQUARES))}]\nstate: {{square: {{{fields}}}}}\n"
            f"rules: {{add: {{on: turn, do: 's1.f0[s2] = {total} + 1'}}}}\n"
        )
        peak = peak_megabytes([*MONORULES, "play", str(rules), "--seed", "1", "--max-turns", "200"])
    return Row("Peak MB of 200 turns with a state of 4 million numbers", [round(peak)], 1024, True, "")


def rows(rounds: int, turns: int = _TURNS) -> Iterator[Row]:
    yield _time_row("a person seated", ("--human", "Kim"), rounds, turns)
    yield _time_row("bots only", (), rounds, turns)
    yield _large_state_row()


if __name__ == "__main__":
    for row in rows(1, *map(int, sys.argv[1:2])):
        print(row, flush=True)
