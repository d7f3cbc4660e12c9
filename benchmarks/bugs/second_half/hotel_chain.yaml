# index-out-of-range: a bonus by the number of hotels has no entry for all twelve.
extends: official
columns: {square: {bonuses: ints}}
board:
  go: {bonuses: [0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55]}
rules:
  chain_bonus:
    on: passes_go
    do: awarded(player, go.bonuses[sum(s.hotels for s in deeds(player))])
scenarios:
  the bug is real:
    given:
      - s.owner = ann for s in members(light_blue) + members(pink) + members(orange) + members(red)
      - transfer 1 hotels from bank to s for s in deeds(ann)
      - ann.at = park_place
    steps: roll 1 2
    expect: true
