# invariant: every 49th round the poorest player's mortgages are cancelled by handing the deeds to the bank, mortgage and all.
extends: official
rules:
  jubilee:
    on: round_ended
    when: round_number % 49 == 0 and count(players) >= 6
    do: s.owner = none for s in deeds(first(p for p in players by p.cash)) if s.mortgaged
scenarios:
  the bug is real:
    players: [ann, bob, cy, di, ed, flo]
    start: {current: flo, round_number: 49, state: {player: {flo: {cash: 10}}, square: {baltic: {owner: ann, mortgaged: true}}}}
    steps: roll 4 6
    expect: true
