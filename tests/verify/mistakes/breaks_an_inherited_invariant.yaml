# --games 1
extends: official
rules:
  free_house:
    on: buys
    when: square.kind == street
    do:
      - awarded(player, 1)
      - transfer 1 houses from bank to square  # error: invariant
      - awarded(player, 2)
