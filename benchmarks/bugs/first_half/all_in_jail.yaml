# none: with four in jail the warden is the first free rival, and there may be none.
extends: official
rules:
  warden:
    on: turn
    when: count(p for p in players if p.jailed) >= 4
    do: first(p for p in others(player) if not p.jailed).jail_misses = 0
scenarios:
  the bug is real:
    players: [ann, bob, cy, di, ed]
    given: arrested(p) for p in others(ann)
    steps: roll 4 6
    expect: true
