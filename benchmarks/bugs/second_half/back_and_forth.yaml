# limit: a bill for the mortgages on just the two browns and Boardwalk is sent again and again.
extends: official
rules:
  audit:
    on: billed_for_mortgages
    when: mediterranean in lots and baltic in lots and boardwalk in lots and count(lots) == 3
    do: billed_for_mortgages(player, lots, amount)
scenarios:
  the bug is real:
    given:
      - s.owner = ann for s in members(brown) + set(boardwalk)
      - s.mortgaged = true for s in deeds(ann)
      - reading.owner = bob
      - transfer 1500 cash from ann to bank
    steps: roll 2 3
    expect: true
