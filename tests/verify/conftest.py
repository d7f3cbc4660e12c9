import json

import pytest

from tests.support import invoke

RACE = """
players: 1 .. 5
resources: {coins: {supply: unlimited}}
board: [a, b, c, d, e, f]
state: {player: {at: {type: square, initial: a}, steps: int}}
events:
  walks(player, int steps): "{player} walks {steps}."
rules:
  throw:
    on: turn
    do: walks(player, sum(roll(1, 6)))
  walk:
    on: walks
    do:
      - player.at = player.at + steps
      - player.steps += steps
      - transfer 1 coins from bank to player
      - ask player pause
  finish:
    on: turn_ended
    do: win p for p in players if p.steps >= 30
decisions:
  pause: {default: go_on}
actions:
  go_on: {during: pause}
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a layer on a small and quick race, in the working folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "race.yaml").write_text(RACE, encoding="utf-8")

    def layer(text, name="mine.yaml", extends="race"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"extends: {extends}\n{text.lstrip()}", encoding="utf-8")
        return name

    return layer


@pytest.fixture
def report():
    """Validates, and gives the diagnostics and what was covered."""

    def validated(*args):
        found = json.loads(invoke("validate", *args, "--format", "json").stdout)
        return found["diagnostics"], found["rulesets"][0]

    return validated
