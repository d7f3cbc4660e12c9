# division-by-zero: a tactic of the bold bot alone divides by its rivals' spare houses in an auction for the last house.
extends: official
tactics:
  bidding:
    corner_houses: >
      bid(game.high_bid + 50 / (bank.houses - 1))
      if player.bot == bold and game.building_sale and not next_is_hotel(square) and player.cash > 2000
scenarios:
  the bug is real:
    players: [ann, bob]
    start:
      state:
        player: {ann: {cash: 1000}, bob: {cash: 2500, bot: bold}}
        square:
          mediterranean: {owner: ann}
          baltic: {owner: ann}
          kentucky: {owner: bob, houses: 4}
          indiana: {owner: bob, houses: 4}
          illinois: {owner: bob, houses: 4}
          atlantic: {owner: bob, houses: 4}
          ventnor: {owner: bob, houses: 4}
          marvin_gardens: {owner: bob, houses: 4}
          park_place: {owner: bob, houses: 4}
          boardwalk: {owner: bob, houses: 3}
    steps: [roll 4 6, ann build(baltic), bob claim(1)]
    expect: true
