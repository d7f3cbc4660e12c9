extends: expert
name: Shark
about: >
  Exploits the expert, whose every formula it knows. It weighs each exchange of one group's deeds for another's or for
  cash, at the last price that the expert would take, and offers the best by a valuation of its own. It runs up
  auctions to the expert's limit, and forces one when the others are too poor to bid.

bots:
  shark: {about: Trades at the edge of what an expert accepts.}

# How its valuation departs from the expert's, in percent. These were tuned against three experts.
params:
  envy_percent: 65            # of the partner's gain, which counts against a trade
  deed_bias: 12
  prospect_bias: 15
  growth_bias: 0
  whole_bias: 0               # of the takings at three houses, for a whole group
  railroad_bias: 0
  mortgage_bias: -10            # of a mortgaged deed's loan
  least_profit: 10            # in cash

remove: [tactics.manage.swap_completing, tactics.manage.buy_for_cash, tactics.manage.part_exchange]

formulas:
  face_value(squares lots): sum(deed_value(s) for s in lots)
  deed_extra(squares lots): >
    sum(s.price * (deed_bias + (if s.kind == railroad then railroad_bias else 0))
        + (if s.mortgaged then loan(s) * mortgage_bias else 0) for s in lots)
  whole_extra(groups whole): sum(takings(g, 3) * whole_bias for g in whole)
  true_gain(player, squares gained, squares lost, int paid): >
    gain(player, gained, lost, paid)
    + (deed_extra(gained) - deed_extra(lost)
       + (deed_gain(player, gained, lost) - face_value(gained) + face_value(lost)) * prospect_bias
       + (growth_after(player, gained, lost, groups_after(player, gained, lost), paid) - growth_now(player)) * growth_bias
       + whole_extra(groups_after(player, gained, lost)) - whole_extra(own_groups(player))) / 100
  profit(player, player rival, squares gained, squares lost, int paid): >
    true_gain(player, gained, lost, paid)
    - true_gain(rival, lost, gained, -paid) * (if count(players) == 2 then 100 else envy_percent) / 100

  # How far an offer is inside what the expert takes. Each step moves the price toward leaving it $12.
  slack(int theirs, int mine, int least): min(2 * (theirs - least), theirs - mine * fairness_percent / 100)
  edge_step(player, player rival, squares gained, squares lost, int tenths, int paid): >
    paid - (slack(gain(rival, lost, gained, -paid), gain(player, gained, lost, paid), margin(lost, gained)) - 12) * 10 / tenths
  edge_price(player, player rival, squares gained, squares lost): >
    max(transfer_fees(lost) - rival.cash,
        edge_step(player, rival, gained, lost, 30, edge_step(player, rival, gained, lost, 60,
                  edge_step(player, rival, gained, lost, 40, edge_step(player, rival, gained, lost, 22, 0)))))
  profit_if_taken(player, player rival, squares gained, squares lost, int paid):
    - 0 if paid > player.cash or not accepts(rival, player, lost, gained, -paid)
    - profit(player, rival, gained, lost, paid)
  edge_profit(player, player rival, squares gained, squares lost): >
    profit_if_taken(player, rival, gained, lost, edge_price(player, rival, gained, lost))

  # GO stands for no deed at all.
  wares(player): set(s for s in shares(player) if not built_on(s.group)) + set(go)
  lot(square): if square == go then set() else share(square)
  of_use(player, square): monopolized(square) or held(square.group, deeds(player)) > 0
  # Pricing every swap of lone deeds would pass the step limit, so those that cannot cover the expert's margin are left out.
  promising(player, player rival, square theirs, square mine):
    - true if theirs == go or mine == go or closes_group(player, theirs) or closes_group(rival, mine)
    - false if not (of_use(player, theirs) or of_use(rival, mine))
    - true_gain(player, share(theirs), share(mine), 0) + gain(rival, share(mine), share(theirs), 0) > margin(share(mine), share(theirs)) / 2

tactics:
  purchase:
    force_auction: >
      decline if player.cash > square.price * 3 / 4 and all(p.cash + credit(p) < square.price * 3 / 4 for p in others(player))
  bidding:
    run_up: >
      bid(next_bid(square)) if square.owner == none
      and any(p in game.bidders and wants(p, square, next_bid(square) + max(square.price / 12, next_bid(square) / 16))
              for p in others(player))
  manage:
    best_trade: >
      offer(partner = p, take = lot(s), give = lot(t),
            give_cash = max(0, edge_price(player, p, lot(s), lot(t))), take_cash = max(0, -edge_price(player, p, lot(s), lot(t))))
      if looks_for_trades(player) for p in others(player) for s in wares(p) for t in wares(player)
      if s.group != t.group and promising(player, p, s, t) and edge_profit(player, p, lot(s), lot(t)) > least_profit
      by -edge_profit(player, p, lot(s), lot(t))
  proposal:
    unfair_deal: reject if profit(player, proposer, give, take, take_cash - give_cash) <= least_profit
