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

# A game lasts until someone has taken `goal` steps: a hare takes `leap` in a turn, and a snail `crawl`.
TOWN = """
name: Town
players: 2 .. 2
params: {goal: 12, leap: 3, crawl: 2, sides: 6, fee: 1}
resources: {cash: {supply: unlimited, show: "£{}"}}
columns: {square: {toll: int}}
board: {a: {toll: 5}, b: {toll: 7}}
bots: [hare, snail]
state: {player: {steps: int}}
decisions: {choice: {default: rest}}
actions:
  rest: {during: choice}
  shop: {name: Go shopping, during: choice, require: {cheap: fee <= 1}}
tactics: {choice: {spend: shop}}
rules:
  walk:
    on: turn
    do:
      - ask player choice
      - player.steps += if player.bot == hare then leap else crawl
      - win player if player.steps >= goal
metrics:
  shop_visits: {name: Shopping trips, on: shop}
  tolls_paid: {name: Tolls, on: turn, by: a, add: a.toll + sides - 6, unit: cash}
report:
  lineups: {hare: {name: hares}, snail: {name: snails}}
"""

# Whoever dares wins two times in three and else loses. No tactic dares, and the second player wins if nobody does.
DARE = """
players: 2 .. 2
decisions: {choice: {default: wait}}
actions:
  wait: {during: choice}
  dare: {during: choice, do: ["win player if sum(roll(1, 3)) > 1", win players - set(player)]}
rules:
  offer: {on: turn, do: [ask player choice, win player if turn_number == 2]}
"""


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
