# --games 4
extends: official
actions:
  wave:
    during: manage
    require:
      alone:
        holds: player.cash < 1400
        about: "{player.creditor.token} is looking."  # error: none
