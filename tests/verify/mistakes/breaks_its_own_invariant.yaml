# --games 1
extends: official
state: {player: {laps: int}}
rules:
  count_laps:
    on: passes_go
    do: player.laps += 1  # error: invariant
invariants:
  two_laps_at_most: {for: p in players, holds: p.laps <= 2}
