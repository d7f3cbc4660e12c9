# negative-transfer: a rebate for a bid of exactly 777 is the deed's price less the bid.
extends: official
rules:
  lucky_bid:
    on: buys
    when: amount == 777
    do: transfer square.price - amount cash from bank to player
scenarios:
  the bug is real:
    steps: [roll 1 2, ann decline, ann bid(777)]
    expect: true
