# division-by-zero: a subsidy for the winner of a building's auction is divided by the hotels left in the bank.
extends: official
rules:
  subsidy:
    on: place
    do: awarded(player, 120 / bank.hotels)
scenarios:
  the bug is real:
    players: [ann, bob]
    given:
      - s.owner = ann for s in members(pink) + members(orange) + members(red) + members(brown)
      - transfer 1 hotels from bank to s for s in deeds(ann)
      - s.owner = ann for s in members(green)
      - s.owner = bob for s in members(dark_blue)
      - transfer 4 houses from bank to s for s in members(dark_blue) + members(green)
    steps: [roll 4 6, ann build(pacific), bob claim(1), bob bid(300)]
    expect: true
