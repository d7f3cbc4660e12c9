# negative-transfer: a refund for the third tax in one turn is worked out the wrong way round.
extends: official
state: {player: {taxes_paid: {type: int, per: turn}}}
rules:
  count_taxes:
    on: fined
    do:
      - player.taxes_paid += 1
      - transfer amount - 100 cash from bank to player if player.taxes_paid == 3
scenarios:
  the bug is real:
    given: ann.at = pennsylvania
    steps: [roll 2 2, roll 3 3, roll 1 2, draw speeding]
    expect: true
