# not-enough: the levy of every hundredth round takes cash that a player may not have.
extends: official
rules:
  centenary:
    on: round_ended
    when: round_number % 100 == 0
    do: transfer 20 cash from p to bank for p in players
scenarios:
  the bug is real:
    players: [ann, bob]
    start: {current: bob, round_number: 100, state: {player: {ann: {cash: 5}, bob: {cash: 900}}}}
    steps: roll 4 6
    expect: true
