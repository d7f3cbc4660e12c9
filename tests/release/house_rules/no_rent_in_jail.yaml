extends: official
name: No rent in jail
about: A prisoner collects no rent.
formulas:
  rent_falls_due: base and not square.owner.jailed
events: {finds_owner_jailed(square): "{square.owner} is in jail, and collects nothing."}
rules:
  spare_rent: {on: lands, when: square.owner in others(player) and square.owner.jailed, do: finds_owner_jailed(square)}

scenarios:
  a prisoner's deed costs nothing:
    given: [baltic.owner = bob, bob.at = jail, bob.jailed = true]
    steps: roll 1 2
    expect: [ann.cash == 1500, bob.cash == 1500]
  a visitor to the jail still collects:
    given: [baltic.owner = bob, bob.at = jail]
    steps: roll 1 2
    expect: [ann.cash == 1496, bob.cash == 1504]
  the tycoon passes a prisoner's deeds by:
    with: speed_die
    given:
      - s.owner = bob for s in squares if is_deed(s)
      - virginia.owner = cy
      - bob.at = jail
      - bob.jailed = true
      - ann.has_speed_die = true
    steps: [roll 4 6, roll 6]
    expect: [ann.at == virginia, ann.cash == 1488]
