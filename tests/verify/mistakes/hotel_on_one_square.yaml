# --games 30
extends: official
rules:
  hotel_tax:
    on: lands
    when: square == pacific and square.hotels > 0
    do:
      - let share = 100 / square.houses  # error: division-by-zero
      - awarded(player, share)
