# --games 1
extends: official
tactics:
  purchase:
    thrifty: buy if player.cash / count(deeds(player)) > 100  # error: division-by-zero
