extends: official
name: Shuffle before each draw
about: A deck is shuffled before every draw, so any card can come twice running.
events:
  deck_reshuffled(deck): The {deck} cards are shuffled.
rules:
  reshuffle: {on: lands, before: draw_card, when: square.kind == card_square, do: [shuffle square.deck, deck_reshuffled(square.deck)]}

scenarios:
  the cards do not come in their printed order:
    steps: [roll 3 4, roll 3 4, roll 3 4]
    expect: not (ann.at == go and bob.at == illinois and cy.at == st_charles)
  a card that somebody holds stays out of the shuffle:
    given: c.holder = cy for c in cards if c.deck == chance and c != dividend
    steps: [roll 3 4, roll 3 4]
    expect: [ann.cash == 1550, bob.cash == 1550]
