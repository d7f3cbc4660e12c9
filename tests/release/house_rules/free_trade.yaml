extends: official
name: Free trade
about: Gifts and any price are allowed in a trade. A debtor still may not trade away the means to pay.
remove: [actions.offer.require.no_loan, actions.offer.require.pardon_price, actions.offer.require.no_resale]
formulas: {is_exchange: given + taken > 0, above_floor: true}
actions:
  offer: {require: {no_gift: {about: At least one side must give something.}}}

scenarios:
  cash and deeds may be given away:
    given: boardwalk.owner = ann
    steps:
      - roll 4 6
      - ann cannot offer(partner = bob) because no_gift
      - ann offer(partner = bob, give = set(boardwalk), give_cash = 500)
      - bob accept
    expect: [boardwalk.owner == bob, bob.cash == 2000]
  a pardon fetches any price, and a deed is resold at a profit:
    given: [chance_pardon.holder = ann, boardwalk.owner = bob]
    steps:
      - roll 4 6
      - ann offer(partner = bob, give_cards = pardons(ann), take_cash = 300)
      - bob accept
      - ann offer(partner = bob, take = set(boardwalk), give_cash = 1)
      - bob accept
      - ann offer(partner = cy, give = set(boardwalk), take_cash = 600)
      - cy accept
    expect: [ann.cash == 1500 + 300 - 1 + 600, boardwalk.owner == cy]
  a debtor cannot give the estate to a friend:
    given: [transfer 1500 cash from ann to bank, boardwalk.owner = ann]
    steps:
      - roll 1 3
      - ann cannot offer(partner = bob, give = set(boardwalk)) because clears_debt
