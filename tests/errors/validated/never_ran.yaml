rules:
  first_wins: {on: turn, do: win player}
  too_late:  # warning: never-ran
    on: round_ended
    do: win current
