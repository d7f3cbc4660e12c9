# not-enough: when the bank runs out of houses and hotels together, each builder returns two houses from every street.
extends: official
rules:
  crash:
    on: turn_ended
    when: bank.houses == 0 and bank.hotels == 0
    do: transfer 2 houses from s to bank for s in squares if level(s) > 0
scenarios:
  the bug is real:
    given:
      - s.owner = ann for s in squares if s.kind == street
      - transfer 1 hotels from bank to s for s in members(light_blue) + members(pink) + members(orange) + members(red)
      - transfer 4 houses from bank to s for s in members(yellow) + members(green) + members(brown)
    steps: roll 4 6
    expect: true
