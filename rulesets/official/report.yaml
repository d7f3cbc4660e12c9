# A part of official.yaml: what simulations count, and what their reports say.

metrics:
  throws_ended_on:
    name: Throws that ended out of jail
    about: Throws that left the player free, by the square where the token came to rest.
    on: throw_ends
    when: not player.jailed
    by: player.at
  throws_ended_in_jail:
    name: Throws that ended in jail
    about: Throws that left the player in jail.
    on: throw_ends
    when: player.jailed
  rent_charged:
    name: Rent charged
    about: Rent charged, by square, whether or not it could be paid.
    on: charged_rent
    by: square
    add: amount
    unit: cash
  buildings_built:
    name: Buildings put up
    about: Houses and hotels put up, by group.
    on: builds
    by: square.group
  building_auctions:
    name: Auctions of buildings
    about: Buildings auctioned in a shortage.
    on: building_auctioned
  trades:
    name: Trades
    about: Offers that were accepted.
    on: accept

report:
  lineups:
    trader:
      name: keen traders
      about: They sell anything at the right price, even a deed that completes a group.
      bots: trader
    family:
      name: families
      about: They swap only when both sides complete a group.
      bots: family
    expert:
      name: experts
      about: They value, build and trade as tournament players do.
      bots: expert
  elimination:
    name: bankruptcy
    about: A player who leaves with no debt is not bankrupt.
    when: loser.debt > 0
  visits:
    name: Visits
    about: Where the token came to rest after each throw. Jail counts prisoners and visitors alike.
    on: throw_ends
    by: player.at
    instead_of: throws_ended_on
  milestones:
    first_whole_group:
      name: First to complete each group
      on: [setup, buys, hands_over, estate_passes]
      afterwards: true
      for: s in squares if s.kind == street and monopolized(s)
      by: s.group
      who: s.owner
      first: true
  returns:
    each_group:
      name: Return on each group
      about: Rent charged, against what the bank was paid for deeds and buildings.
      unit: cash
      spent:
        deeds_and_buildings: {on: [buys, builds], by: square.group, add: amount}
      earned:
        rent: {on: charged_rent, by: square.group, add: amount}
