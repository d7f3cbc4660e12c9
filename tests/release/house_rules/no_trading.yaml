extends: official
name: No trading
about: Players never trade with each other.
conflicts:
  free_trade: one rule allows every trade, and the other none
  rent_immunity: free landings can only be granted in a trade
remove: [actions.offer, tactics.manage.swap, tactics.manage.buy_out]

scenarios:
  a debtor has only the bank to turn to:
    given: [transfer 1500 cash from ann to bank, boardwalk.owner = ann]
    steps: [roll 1 3, ann mortgage(boardwalk), bob cannot accept because not_now]
    expect: [ann.cash == 0, boardwalk.owner == ann]
  a deed can still go back to the bank:
    with: bank_buys_back
    given: boardwalk.owner = ann
    steps: [roll 4 6, ann sell_to_bank(boardwalk)]
    expect: ann.cash == 1700
