# --games 1
extends: official
rules:
  again:
    on: lands
    when: square == free_parking
    do: lands(player, square)  # error: limit
