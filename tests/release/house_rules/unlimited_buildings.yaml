extends: official
name: Unlimited buildings
about: The bank never runs out of houses or hotels. A street still takes only one hotel.
remove: [view.stock.houses, view.stock.hotels]
params:
  house_supply: houses_per_hotel * count(squares)
  hotel_supply: count(squares)

scenarios:
  there is an eighty-eighth house, with no auction:
    given:
      - s.owner = bob for s in squares if s.kind == street
      - s.owner = ann for s in members(brown)
      - transfer 4 houses from bank to s for s in squares if s.kind == street
      - transfer 1 houses from s to bank for s in set(baltic, boardwalk)
    steps: [roll 4 6, ann build(baltic), bob cannot claim(1) because not_now, bob build(boardwalk)]
    expect: sum(s.houses for s in squares) == 88
  there is a twenty-second hotel:
    given:
      - s.owner = ann for s in squares if s.kind == street
      - transfer 1 hotels from bank to s for s in deeds(ann) if s != baltic
      - transfer 4 houses from bank to baltic
    steps: [roll 4 6, ann build(baltic)]
    expect: sum(s.hotels for s in squares) == 22
