# seating: with seven players the seats are drawn again in round 60, leaving out whoever has no deed.
extends: official
rules:
  council:
    on: round_ended
    when: count(players) == 7 and round_number == 60
    do: seat(p for p in players if count(deeds(p)) > 0 by -p.cash)
scenarios:
  the bug is real:
    players: [ann, bob, cy, di, ed, flo, gus]
    start: {current: gus, round_number: 60}
    steps: roll 4 6
    expect: true
