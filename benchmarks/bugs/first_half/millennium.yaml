# division-by-zero: a prize in round 750 is shared among the prisoners, of whom there may be none.
extends: official
rules:
  amnesty:
    on: round_ended
    when: round_number == 750
    do:
      - let share = 1000 / count(p for p in players if p.jailed)
      - awarded(p, share) for p in players if p.jailed
scenarios:
  the bug is real:
    players: [ann, bob]
    start: {current: bob, round_number: 750, state: {player: {ann: {cash: 500}, bob: {cash: 900}}}}
    steps: roll 4 6
    expect: true
