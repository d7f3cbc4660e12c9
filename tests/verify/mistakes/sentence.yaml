# --games 1
extends: official
events:
  lands: "{player} visits {square.owner.token}."  # error: none
