# negative-transfer: the salary falls by a dollar a round, and nothing stops it at zero.
extends: official
rules:
  pay_salary:
    do: awarded(player, salary + 150 - round_number)
scenarios:
  the bug is real:
    players: [ann, bob]
    start: {round_number: 351, state: {player: {ann: {at: park_place, cash: 100}, bob: {cash: 100}}}}
    steps: roll 1 2
    expect: true
