# A part of official.yaml: what simulations count, and what their reports say.

metrics:
  throws_ended_on:
    about: Throws that left the player free, by the square where the token came to rest.
    on: throw_ends
    when: not player.jailed
    by: player.at
  throws_ended_in_jail:
    about: Throws that left the player in jail.
    on: throw_ends
    when: player.jailed
  rent_charged:
    about: Rent charged, by square, whether or not it could be paid.
    on: charged_rent
    by: square
    add: amount
  buildings_built:
    about: Houses and hotels put up, by group.
    on: builds
    by: square.group
  building_auctions:
    about: Buildings auctioned in a shortage.
    on: building_auctioned
  trades:
    about: Offers that were accepted.
    on: accept
