# invariant: a storm on double sixes at Free Parking takes a house from the dearest street, whatever stands beside it.
extends: official
rules:
  storm:
    on: lands
    when: square == free_parking and game.dice == 12 and count(players) >= 5
    do:
      - let hit = first(s for s in deeds(player) if s.houses > 0 by -s.price)
      - transfer 1 houses from hit to bank if hit != none
scenarios:
  the bug is real:
    players: [ann, bob, cy, di, ed]
    given:
      - s.owner = ann for s in members(dark_blue)
      - transfer 2 houses from bank to park_place
      - transfer 1 houses from bank to boardwalk
      - ann.at = vermont
    steps: roll 6 6
    expect: true
