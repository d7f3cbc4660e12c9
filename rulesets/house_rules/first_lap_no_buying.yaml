extends: official
name: No buying on the first lap
about: The bank offers a player no deed, and takes no bid for one, until that player has passed GO.
state: {player: {has_lapped: {name: May buy deeds, type: bool}}}
formulas: {deals_with_bank: base and player.has_lapped}
events: {finishes_first_lap(player): "{player} may buy deeds from now on."}
rules:
  note_first_lap: {on: passes_go, when: not player.has_lapped, do: [player.has_lapped = true, finishes_first_lap(player)]}
view: {holdings: {has_lapped: {name: May buy deeds, show: "{player.has_lapped}"}}}
scenarios:
  a deed is neither offered nor auctioned on the first lap:
    given: bob.has_lapped = true
    steps: [roll 1 2, ann cannot buy because not_now, bob cannot bid(10) because not_now]
    expect: baltic.owner == none
  the move that passes GO may end in a purchase:
    given: ann.at = boardwalk
    steps: [roll 1 3, ann buy]
    expect: [baltic.owner == ann, ann.cash == 1640]
  only those who have passed GO bid:
    given: [ann.at = boardwalk, cy.has_lapped = true]
    steps: [roll 1 3, ann decline, cy bid(1), bob cannot bid(2) because not_now]
    expect: baltic.owner == cy
  going to jail is no lap:
    given: ann.at = kentucky
    steps: roll 4 5
    expect: [ann.jailed, not ann.has_lapped]
  dealt deeds earn rent from the start:
    with: short_game
    steps: roll 1 2
    expect: [baltic.owner == bob, bob.cash == 1504]
