extends: official
params:
  bid_step: 5
  die_sides: 1  # error: invariant "playable_params"
  salary: 400
