# --games 1
extends: official
rules:
  levy:
    on: round_ended
    do: transfer 1600 cash from p to bank for p in players  # error: not-enough
