# index-out-of-range: a bonus for the owner of all railroads and both utilities reads past the end of a rent list.
extends: official
formulas:
  railroad_rent(player, square):
    - square.rent[held_alike(square)] if electric.owner == square.owner and water_works.owner == square.owner and player.surcharged
    - base
scenarios:
  the bug is real:
    given:
      - s.owner = bob for s in members(railroads) + members(utilities)
    steps: [roll 3 4, draw to_railroad]
    expect: true
