# --games 1
extends: official
rules:
  spin:
    on: passes_go
    do: game.dice = 1 while player.cash >= 0  # error: limit
