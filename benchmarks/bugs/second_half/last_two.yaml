# seating: when an eight-player game is down to two and both are in jail, the seats are drawn among the free players.
extends: official
rules:
  showdown:
    on: round_ended
    when: count(everyone) == 8 and count(players) == 2 and all(p.jailed for p in players)
    do: seat(p for p in players if not p.jailed)
scenarios:
  the bug is real:
    players: [ann, bob, cy, di, ed, flo, gus, hal]
    given: ["eliminate p for p in players if p != ann and p != bob", arrested(ann), arrested(bob)]
    steps: [roll 1 2, roll 1 2]
    expect: true
