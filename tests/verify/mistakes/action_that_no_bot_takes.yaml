# --games 4
extends: official
actions:
  gamble:
    during: manage
    args: {stake: 0 .. 50, rival: others(player)}
    do: awarded(rival, 100 / stake)  # error: division-by-zero
