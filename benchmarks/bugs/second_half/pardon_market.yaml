# not-enough: a fee on a trade of both pardons at once is taken from the buyer, who may have no cash left.
extends: official
rules:
  notary:
    on: hands_over
    when: count(passes) == 2
    after: deliver_trade
    do: transfer 200 cash from receiver to bank
scenarios:
  the bug is real:
    given: [chance_pardon.holder = bob, chest_pardon.holder = bob, transfer 1400 cash from ann to bank]
    steps:
      - roll 4 6
      - ann offer(partner = bob, take_cards = set(chance_pardon, chest_pardon), give_cash = 60)
      - bob accept
    expect: true
