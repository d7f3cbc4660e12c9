"""Small games whose statistics can be worked out on paper."""

import json

from tests.support import invoke

# Each turn is won with chance 1/sides, so the length is geometric.
RACE = """
name: Race
players: 1 .. 4
params: {sides: 6, prize: 10, loud: false}
board: [a, b, c]
bots: [calm, wild]
events:
  threw(player, int pips):
rules:
  throw: {on: turn, do: "threw(player, sum(roll(1, sides)))"}
  home: {on: threw, when: pips == 1, do: win player}
metrics:
  pips: {on: threw, add: pips}
  prizes: {on: threw, when: pips == 1, by: player, add: prize}
  stops: {on: threw, by: a + pips}
"""

# A turn fails with chance 1/(6 * odds).
FRAGILE = (
    RACE.replace("loud: false", "odds: 40")
    .replace("rules:\n", "rules:\n  crack: {on: threw, when: pips == 2, do: 'let x = 1 / (sum(roll(1, odds)) - 1)'}\n")
    .replace("name: Race", "name: Fragile")
)


def race_truth(sides, cap):
    """For two players and an even cap."""
    miss = 1 - 1 / sides
    turns = (1 - miss**cap) * sides
    return {
        "finished_share": 1 - miss**cap,
        "mean_turns": turns,
        "first_seat_advantage": 1 / (1 + miss) - 1 / 2,
        "metrics.pips": turns * (sides + 1) / 2,
    }


def as_json(*args):
    result = invoke(*args, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def figures_of(data):
    """Without the keys that say how the games were run."""
    if isinstance(data, dict):
        return {key: figures_of(each) for key, each in data.items() if key != "engine" and "_seconds" not in key}
    return [figures_of(each) for each in data] if isinstance(data, list) else data
