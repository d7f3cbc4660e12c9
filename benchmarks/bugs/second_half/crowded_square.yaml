# not-enough: the fifth player on one square pays each of the others, with no chance to raise the money.
extends: official
rules:
  crowd:
    on: lands
    when: square != jail and square != go and count(p for p in players if p.at == square) >= 5
    do: transfer 50 cash from player to p for p in others(player) if p.at == square
scenarios:
  the bug is real:
    players: [ann, bob, cy, di, ed]
    given: [p.at = free_parking for p in others(ann), ann.at = jail, transfer 1400 cash from ann to bank]
    steps: roll 4 6
    expect: true
