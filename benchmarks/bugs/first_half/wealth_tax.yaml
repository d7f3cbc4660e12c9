# none: a very rich player pays a tax to the poorest rival who is out of jail, and there may be none.
extends: official
rules:
  wealth_tax:
    on: passes_go
    when: player.cash > 9000
    do: transfer 100 cash from player to first(p for p in others(player) if not p.jailed by p.cash)
scenarios:
  the bug is real:
    players: [ann, bob]
    given: [transfer 8000 cash from bank to ann, arrested(bob), ann.at = park_place]
    steps: roll 1 2
    expect: true
