# --games 1
extends: official
decisions:
  purchase:
    ask: "Buy it from {square.owner.token}?"  # error: none
