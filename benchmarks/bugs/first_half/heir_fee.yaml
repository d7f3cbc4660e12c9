# negative-transfer: an heir's allowance for mortgaged deeds goes below zero for a very large estate.
extends: official
rules:
  allowance:
    on: estate_passes
    when: heir != none
    before: last_one_standing
    do: transfer 250 - 10 * count(s for s in estate if s.mortgaged) cash from bank to heir
scenarios:
  the bug is real:
    given:
      - s.owner = ann for s in squares if is_deed(s) and s != baltic
      - s.mortgaged = true for s in deeds(ann)
      - baltic.owner = bob
      - transfer 1500 cash from ann to bank
    steps: roll 1 2
    expect: true
