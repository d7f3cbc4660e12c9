# --games 1
extends: official
rules:
  reseat:
    on: passes_go
    do: seat(p for p in others(player))  # error: seating
