# negative-transfer: a prize for visiting every railroad in one lap is less the cash of a player who may be rich.
extends: official
state: {player: {visited: squares}}
rules:
  new_lap: {on: passes_go, do: player.visited = set()}
  visit:
    on: lands
    when: square.kind == railroad
    do:
      - player.visited += set(square)
      - transfer 2000 - player.cash cash from bank to player if count(player.visited) == 4
scenarios:
  the bug is real:
    given: ["ann.visited = set(reading, pennsylvania_rr, b_and_o)", ann.at = pacific, transfer 1000 cash from bank to ann]
    steps: roll 1 3
    expect: true
