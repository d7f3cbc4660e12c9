# not-enough: a stamp duty on large trades is taken from the proposer, who may have just paid out everything.
extends: official
rules:
  stamp_duty:
    on: accept
    when: count(give) + count(take) >= 4
    do: transfer 10 cash from proposer to bank
scenarios:
  the bug is real:
    given: ["s.owner = bob for s in set(baltic, oriental, vermont, states)"]
    steps:
      - roll 4 6
      - ann offer(partner = bob, take = set(baltic, oriental, vermont, states), give_cash = 1500)
      - bob accept
    expect: true
