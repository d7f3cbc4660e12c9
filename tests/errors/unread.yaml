extends: official
params:
  salery: 400  # warning: unread "did you mean `salary`"
  Bail: 100  # warning: unread "did you mean `bail`"
  cash: 2000  # warning: unread
  free_parking_bonus: 500  # warning: unread
  refund_percent: 75  # warning: unread "has been replaced"
  only_tested: 1
formulas:
  build_evenly(square): true  # warning: unread "did you mean `builds_evenly`"
  jail_turns_: 2  # warning: unread "under `params`"
  refund: 20
events:
  land(player, square): "{player} is at {square}."  # warning: unread "did you mean `lands`"
  turn_ended: Next!
resources:
  house: {supply: 40}  # warning: unread "did you mean `houses`"
state:
  player:
    jaild: bool  # warning: unread "did you mean `jailed`"
scenarios:
  a scenario reads it:
    expect: only_tested == 1
