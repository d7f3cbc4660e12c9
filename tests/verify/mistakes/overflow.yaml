# --games 1
extends: official
state: {game: {stake: {type: int, initial: 2}}}
rules:
  raise:
    on: turn
    do: game.stake = game.stake * game.stake  # error: overflow
