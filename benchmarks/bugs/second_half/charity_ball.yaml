# division-by-zero: a ball on Free Parking shares a gift by the number of rivals with a deed, and there may be none.
extends: official
rules:
  ball:
    on: lands
    when: square == free_parking and player.cash > 4000 and all(s.owner != none for s in squares if is_deed(s))
    do:
      - let share = 200 / count(p for p in others(player) if count(deeds(p)) > 0)
      - awarded(p, share) for p in others(player)
scenarios:
  the bug is real:
    given: [s.owner = ann for s in squares if is_deed(s), transfer 3000 cash from bank to ann, ann.at = jail]
    steps: roll 4 6
    expect: true
