# invariant: an estate of ten deeds or more that goes to the bank leaves its first deed with the bankrupt as a keepsake.
extends: official
rules:
  keepsake:
    on: estate_passes
    when: heir == none and count(estate) >= 10
    after: estate_auction
    do: first(estate).owner = debtor
scenarios:
  the bug is real:
    given:
      - s.owner = ann for s in members(red) + members(yellow) + members(railroads)
      - s.mortgaged = true for s in deeds(ann)
      - transfer 1500 cash from ann to bank
    steps: roll 1 3
    expect: true
