# A part of official.yaml: its tests.
# A throw of 4 and 6 from GO ends on a visit to jail, where nothing happens.
scenarios:
  the highest throw starts, and ties throw again:
    setup: scripted
    steps:
      - roll 1 2
      - roll 4 5
      - roll 3 6
      - roll 1 1
      - roll 1 2
      - cy choose_token(cat)
      - bob cannot choose_token(cat) because token_free
      - roll 4 6
    expect: [cy.at == jail, current == bob, ann.token == dog, all(p.cash == 1500 for p in players)]
  a double throws again, and the third goes to jail:
    steps: [roll 5 5, roll 5 5, expect ann.at == free_parking, roll 1 1]
    expect: [ann.jailed, ann.at == jail, current == bob]
  passing GO pays, and going to jail does not:
    given: [ann.at = boardwalk, bob.at = free_parking]
    steps: [roll 5 6, roll 4 6]
    expect: [ann.cash == 1700, bob.jailed, bob.cash == 1500]
  the taxes are 200 and 100:
    given: bob.at = short_line
    steps: [roll 1 3, roll 1 2]
    expect: [ann.cash == 1300, bob.cash == 1400]

  a deed is bought, and then earns rent:
    steps: [roll 1 2, ann buy, roll 1 2]
    expect: [baltic.owner == ann, ann.cash == 1500 - 60 + 4, bob.cash == 1496]
  a declined deed is auctioned, and stays with the bank if nobody bids:
    given: transfer 1441 cash from ann to bank
    steps: [roll 1 2, ann cannot buy because affordable, ann decline, ann bid(5), bob bid(6), ann drop_out, roll 2 3]
    expect: [baltic.owner == bob, bob.cash == 1494, reading.owner == none]
  a whole group doubles the rent, and a mortgage stops only its own:
    given: [s.owner = cy for s in members(light_blue), vermont.mortgaged = true]
    steps: [roll 2 4, roll 3 5]
    expect: [ann.cash == 1488, bob.cash == 1500]
  railroads and utilities charge by the number held:
    given: ["s.owner = cy for s in set(reading, b_and_o, short_line, electric)", bob.at = reading]
    steps: [roll 2 3, roll 3 4]
    expect: [ann.cash == 1400, bob.cash == 1500 - 4 * 7]

  cards move a player, past GO if need be:
    players: [ann, bob, cy, di, ed]
    given: p.at = atlantic for p in players
    steps: [roll 4 6, draw chance_go, roll 4 6, draw to_illinois, roll 4 6, draw to_st_charles, roll 4 6, draw to_reading, roll 4 6, draw to_boardwalk]
    expect:
      - ann.at == go and bob.at == illinois and cy.at == st_charles and di.at == reading and ed.at == boardwalk
      - all(p.cash == 1700 for p in others(ed)) and ed.cash == 1500
  a card to the next railroad or utility raises the rent:
    players: [ann, bob, cy, di]
    given: s.owner = di for s in set(pennsylvania_rr, electric)
    steps: [roll 3 4, draw to_railroad, roll 3 4, draw to_railroad_again, roll 3 4, draw to_utility, roll 1 2]
    expect: [ann.cash == 1450, bob.cash == 1450, cy.cash == 1470, di.cash == 1630]
  stepping back earns no salary, and can draw a second card:
    given: ann.at = atlantic
    steps: [roll 4 6, draw back_three, draw chest_go, roll 3 4, draw back_three]
    expect: [ann.at == go, ann.cash == 1700, bob.at == income_tax, bob.cash == 1300]
  cards arrest, and pardons are kept:
    players: [ann, bob, cy, di]
    given: [bob.at = jail, di.at = jail]
    steps: [roll 3 4, draw chance_jail, roll 3 4, draw chest_jail, roll 3 4, draw chance_pardon, roll 3 4, draw chest_pardon]
    expect: [ann.jailed and bob.jailed, chance_pardon.holder == cy, chest_pardon.holder == di]
  Chance pays and fines:
    players: [ann, bob, cy, di]
    steps: [roll 3 4, draw dividend, roll 3 4, draw loan_matures, roll 3 4, draw speeding, roll 3 4, draw chairman]
    expect: [ann.cash == 1550 + 50, bob.cash == 1650 + 50, cy.cash == 1485 + 50, di.cash == 1350]
  Community Chest pays:
    players: [ann, bob, cy, di, ed, flo, gus, hal]
    given: p.at = jail for p in players
    steps: [roll 3 4, draw bank_error, roll 3 4, draw stock_sale, roll 3 4, draw holiday_fund, roll 3 4, draw tax_refund,
            roll 3 4, draw life_insurance, roll 3 4, draw consultancy, roll 3 4, draw beauty_prize, roll 3 4, draw inheritance]
    expect: [ann.cash == 1700, bob.cash == 1550, cy.cash == 1600, di.cash == 1520,
             ed.cash == 1600, flo.cash == 1525, gus.cash == 1510, hal.cash == 1600]
  Community Chest fines, and a birthday collects:
    players: [ann, bob, cy, di]
    given: p.at = jail for p in players
    steps: [roll 3 4, draw doctor, roll 3 4, draw hospital, roll 3 4, draw school, roll 3 4, draw birthday]
    expect: [ann.cash == 1450 - 10, bob.cash == 1400 - 10, cy.cash == 1450 - 10, di.cash == 1530]
  repairs count houses and hotels:
    given:
      - s.owner = ann for s in members(brown)
      - s.owner = bob for s in members(dark_blue)
      - transfer 4 houses from bank to s for s in set(mediterranean, park_place)
      - transfer 1 hotels from bank to s for s in set(baltic, boardwalk)
      - bob.at = jail
    steps: [roll 3 4, draw general_repairs, roll 3 4, draw street_repairs]
    expect: [ann.cash == 1500 - 4 * 25 - 100, bob.cash == 1500 - 4 * 40 - 115]
  cards come off the top, in turn:
    steps: [roll 3 4, roll 3 4]
    expect: [ann.at == go, bob.at == illinois]

  bail, a pardon or a double opens the jail:
    given: [arrested(p) for p in players, chest_pardon.holder = bob, transfer 1451 cash from cy to bank]
    steps:
      - ann cannot use_pardon because has_pardon
      - ann pay_bail
      - roll 4 6
      - bob use_pardon
      - roll 4 6
      - cy cannot pay_bail because affordable
      - cy try_for_doubles
      - roll 5 5
    expect: [all(p.at == free_parking for p in players), ann.cash == 1450, chest_pardon.holder == none, current == ann]
  the third miss costs a pardon, or else bail:
    given: [arrested(p) for p in players, p.jail_misses = 2 for p in others(cy), chest_pardon.holder = bob]
    steps: [roll 4 6, roll 4 6, roll 4 6]
    expect: [ann.cash == 1450, ann.at == free_parking, bob.cash == 1500, chest_pardon.holder == none, cy.jailed]
  a prisoner collects rent:
    given: [baltic.owner = bob, arrested(bob)]
    steps: roll 1 2
    expect: bob.cash == 1504

  building needs a whole group with no mortgage, and goes up evenly:
    given:
      - s.owner = ann for s in members(brown) + members(pink) + set(reading, boardwalk)
      - states.mortgaged = true
      - transfer 1401 cash from ann to bank
    steps:
      - roll 4 6
      - ann cannot build(reading) because street_only
      - ann cannot build(boardwalk) because whole_group
      - ann cannot build(virginia) because group_unmortgaged
      - ann build(baltic)
      - ann cannot build(baltic) because evenly
      - ann cannot build(mediterranean) because affordable
      - roll 1 2
    expect: [baltic.houses == 1, ann.cash == 49 + 20]
  a hotel replaces four houses, and sells back for half:
    given: [s.owner = ann for s in members(brown) + set(reading), transfer 4 houses from bank to s for s in members(brown)]
    steps:
      - roll 4 6
      - ann cannot sell_down(brown, 8) because sells_something
      - ann cannot sell_down(brown, 4) because hotels_or_all
      - ann build(baltic)
      - expect baltic.hotels == 1 and bank.houses == 28
      - ann cannot build(baltic) because not_full
      - ann cannot sell(reading) because has_building
      - ann cannot sell(mediterranean) because evenly
      - ann sell(baltic)
    expect: [baltic.houses == 4, bank.hotels == 12, ann.cash == 1475]
  in a shortage hotels come down to the houses that there are:
    params: {house_supply: 3}
    given: [s.owner = ann for s in members(brown), transfer 1 hotels from bank to s for s in members(brown)]
    steps:
      - roll 4 6
      - ann cannot sell(baltic) because in_stock
      - ann cannot sell_down(brown, 4) because in_stock
      - ann sell_down(brown, 3)
      - ann cannot build(mediterranean) because in_stock
    expect: [ann.cash == 1500 + 7 * 25, baltic.houses == 2, mediterranean.houses == 1]
  a scarce house is auctioned unless the others give way:
    params: {house_supply: 2}
    given: [s.owner = ann for s in members(brown), s.owner = bob for s in members(orange)]
    steps:
      - roll 4 6
      - ann build(baltic)
      - bob give_way
      - ann build(mediterranean)
      - bob claim(1)
      - bob cannot mortgage(st_james) because keeps_site
      - bob bid(130)
      - ann cannot sell(baltic) because no_building_sale
      - ann cannot sell_down(brown, 0) because no_building_sale
      - ann drop_out
      - bob place(new_york)
    expect: [baltic.houses == 1, ann.cash == 1450, new_york.houses == 1, bob.cash == 1370]

  a bid for a building covers its cost, and is what the winner pays:
    params: {house_supply: 1}
    given: [s.owner = ann for s in members(brown), s.owner = bob for s in members(green)]
    steps: [roll 4 6, ann build(baltic), bob claim(1), bob cannot bid(51) because covers_cost, bob bid(200), bob place(pacific)]
    expect: [pacific.houses == 1, bob.cash == 1300]

  a building that was won cheaply cannot stand on a dearer street:
    params: {house_supply: 1}
    given: [s.owner = ann for s in members(brown), s.owner = bob for s in members(pink) + members(green)]
    steps:
      - roll 4 6
      - ann build(baltic)
      - bob claim(1)
      - bob cannot bid(99) because covers_cost
      - bob bid(120)
      - bob cannot place(pacific) because covers_cost
      - bob place(states)
    expect: [states.houses == 1, bob.cash == 1380]

  a mortgage lends half, and costs a tenth more to lift:
    given:
      - s.owner = ann for s in members(brown) + set(reading, electric)
      - transfer 1 houses from bank to baltic
      - transfer 1500 cash from ann to bank
    steps:
      - roll 4 6
      - ann cannot mortgage(mediterranean) because group_unbuilt
      - ann cannot unmortgage(reading) because is_mortgaged
      - ann mortgage(electric)
      - ann cannot mortgage(electric) because not_mortgaged
      - ann cannot unmortgage(electric) because affordable
      - ann mortgage(reading)
      - ann unmortgage(electric)
    expect: ann.cash == 75 + 100 - 83
  a mortgaged deed costs its new owner a tenth:
    given:
      - s.owner = ann for s in members(dark_blue)
      - s.mortgaged = true for s in deeds(ann)
      - transfer 1250 cash from bob to bank
    steps:
      - roll 4 6
      - ann cannot offer(partner = bob, give = members(dark_blue), take_cash = 213) because fees_covered
      - ann offer(partner = bob, give = members(dark_blue), take_cash = 10)
      - bob accept
      - bob lift_mortgage
      - bob cannot lift_mortgage because affordable
      - bob keep_mortgage
    expect: [bob.cash == 250 - 10 - 18 - 20 - 175, not park_place.mortgaged, boardwalk.mortgaged]

  gifts, loans and unfair prices are refused:
    given: [s.owner = ann for s in members(brown) + set(reading), transfer 1 houses from bank to baltic, chest_pardon.holder = ann]
    steps:
      - roll 4 6
      - ann cannot offer(partner = bob, give = set(reading)) because no_gift
      - ann cannot offer(partner = bob, give_cash = 500, take_cash = 1) because no_loan
      - ann cannot offer(partner = bob, give = set(mediterranean), take_cash = 99) because group_unbuilt
      - ann cannot offer(partner = bob, give = set(reading), take_cash = 100) because deed_price_floor
      - ann cannot offer(partner = bob, give_cards = pardons(ann), take_cash = 50) because pardon_price
      - ann offer(partner = bob, give = set(reading), take_cash = 101)
      - bob accept
      - bob cannot offer(partner = cy, give = set(reading), take_cash = 150) because no_resale
    expect: [reading.owner == bob, ann.cash == 1601]
  anyone may deal after any turn, with three offers each:
    given: baltic.owner = ann
    steps:
      - roll 4 6
      - ann done
      - cy offer(partner = ann, take = set(baltic), give_cash = 60)
      - ann reject
      - cy offer(partner = ann, take = set(baltic), give_cash = 70)
      - cy offer(partner = ann, take = set(baltic), give_cash = 80)
      - cy cannot offer(partner = ann, take = set(baltic), give_cash = 90) because patience
    expect: [baltic.owner == ann, baltic.refused_price == 80]

  haggling goes on after a second refusal:
    given: [boardwalk.owner = ann]
    steps:
      - roll 4 6
      - ann offer(partner = bob, give = set(boardwalk), take_cash = 600)
      - bob reject
      - bob offer(partner = ann, take = set(boardwalk), give_cash = 400)
      - ann reject
      - ann offer(partner = bob, give = set(boardwalk), take_cash = 500)
      - bob accept
    expect: [boardwalk.owner == bob, ann.cash == 2000, bob.cash == 1000]

  whoever has passed may answer a later move:
    given: [baltic.owner = ann, boardwalk.owner = cy, reading.owner = bob]
    steps: [roll 4 6, cy mortgage(boardwalk), bob mortgage(reading), ann mortgage(baltic), cy unmortgage(boardwalk)]
    expect: [ann.cash == 1530, bob.cash == 1600, cy.cash == 1480]

  a debt must be raised while it can be:
    given: [transfer 1500 cash from ann to bank, boardwalk.owner = ann]
    steps:
      - roll 1 3
      - ann cannot pay because affordable
      - ann cannot go_bankrupt because cannot_pay
      - ann mortgage(boardwalk)
      - ann pay
    expect: [ann.cash == 0, ann in players]
  a debtor may not trade away the means to pay:
    given: [transfer 1500 cash from ann to bank, boardwalk.owner = ann, baltic.owner = bob]
    steps:
      - roll 1 3
      - ann cannot offer(partner = bob, give = set(boardwalk), take = set(baltic)) because clears_debt
  the creditor takes the estate, with its buildings sold:
    given:
      - transfer 1499 cash from ann to bank
      - s.owner = ann for s in members(brown)
      - transfer 1 houses from bank to baltic
      - reading.owner = ann
      - reading.mortgaged = true
      - s.owner = bob for s in members(dark_blue)
      - ann.at = short_line
    steps: [roll 1 3, ann go_bankrupt]
    expect: [count(deeds(bob)) == 5, bank.houses == 32, bob.cash == 1500 + 1 + 25 - 10]
  the bank auctions an estate, and the last player wins:
    given: [transfer 1499 cash from p to bank for p in others(cy), baltic.owner = ann, baltic.mortgaged = true]
    steps: [roll 1 3, ann go_bankrupt, cy bid(1), expect baltic.owner == cy and not baltic.mortgaged, roll 1 3, bob go_bankrupt]
    expect: winners == set(cy)
