# --games 1
extends: official
params:
  bail: 60
  salary: -200  # error: negative-transfer
