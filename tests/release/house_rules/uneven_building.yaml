extends: official
name: Uneven building
about: The streets of a whole group may be built up, and sold off, in any order.
remove: invariants.built_evenly
formulas: {builds_evenly: true, sells_evenly: true}
actions: {sell_down: {require: {moves_no_house: {
  holds: keep <= count(members(group)) * min(level(s) for s in members(group)),
  about: Selling down spreads the houses evenly and must not move one to another street.}}}}

scenarios:
  one street takes a hotel while the other stands bare:
    given: s.owner = ann for s in members(brown)
    steps: [roll 4 6, ann build(baltic), ann build(baltic), ann build(baltic), ann build(baltic), ann build(baltic)]
    expect: [baltic.hotels == 1, level(mediterranean) == 0, ann.cash == 1250]
  the lower street may be sold first:
    given:
      - s.owner = ann for s in members(brown)
      - transfer 3 houses from bank to baltic
      - transfer 1 houses from bank to mediterranean
    steps: [roll 4 6, ann sell(mediterranean)]
    expect: [mediterranean.houses == 0, baltic.houses == 3, ann.cash == 1525]
  building still needs the whole group:
    given: baltic.owner = ann
    steps: [roll 4 6, ann cannot build(baltic) because whole_group]
  selling down moves no house to another street:
    given: [s.owner = ann for s in members(brown), transfer 1 hotels from bank to baltic]
    steps: [roll 4 6, "ann cannot sell_down(brown, 4) because moves_no_house", "ann sell_down(brown, 0)"]
    expect: ann.cash == 1625
