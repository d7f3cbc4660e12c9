extends: official
name: No auctions
about: A deed that is declined, or forfeited to the bank, stays with the bank. Scarce buildings are still auctioned.
conflicts:
  auction_everything: one rule auctions no deed, and the other every deed
remove: [rules.auction_deed, rules.estate_auction]
events:
  auctioned: "{square} stays with the bank."

scenarios:
  a declined deed waits for the next player to land on it:
    steps: [roll 1 2, ann decline, bob cannot bid(10) because not_now, roll 1 2, bob buy]
    expect: [baltic.owner == bob, bob.cash == 1440]
  a bankrupt's deeds stay with the bank, free of their mortgages:
    given: [transfer 1500 cash from ann to bank, baltic.owner = ann, baltic.mortgaged = true]
    steps: [roll 1 3, ann go_bankrupt, bob cannot bid(10) because not_now]
    expect: [baltic.owner == none, not baltic.mortgaged]
  the last house still goes to sealed bids:
    with: sealed_bids
    params: {house_supply: 1}
    given: [s.owner = ann for s in members(brown), s.owner = bob for s in members(orange)]
    steps: [roll 4 6, ann build(baltic), bob claim(1), ann bid(120), bob bid(110)]
    expect: [baltic.houses == 1, ann.cash == 1380]
