# --games 1
extends: official
actions:
  decline:
    require:
      poor: player.cash < 100  # error: no-default
