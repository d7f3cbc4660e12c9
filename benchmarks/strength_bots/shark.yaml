extends: expert
name: Shark
bots:
  shark:
    reserve: starting_cash / 8
    bid_percent: 100
    premium_percent: 250

params:
  envy: 65
  least_gain: 30
  cash_bias: 100
  whole_bias: 100
  payback_bias: 100
  growth_bias: 100
  prospect_bias: 100
  paper_bias: 100
  arrival_bias: 100
  first_bias: 100
  bid_up: 1
  snipe: 1
  take_offers: 100

formulas:
  arrivals(player, group): sum(held(group, likely_stops(p.at)) for p in others(player))
  extra(player, group): >
    takings(group, 3) * (whole_bias - 100 + (payback_bias - 100) * (payback(group) - 5500) / 1000 + (arrival_bias - 100) * arrivals(player, group) / 3) / 100
  true_gain(player, squares gained, squares lost, int paid): >
    ((deed_gain(player, gained, lost) - equity(gained) + equity(lost)) * prospect_bias + (equity(gained) - equity(lost)) * paper_bias - paid * cash_bias
     + (growth_after(player, gained, lost, groups_after(player, gained, lost), paid) - growth_now(player)) * growth_bias) / 100
    + sum(extra(player, g) for g in groups_after(player, gained, lost)) - sum(extra(player, g) for g in own_groups(player))
    + (if count(own_groups(player)) == 0 and count(groups_after(player, gained, lost)) > 0 then 10 * (first_bias - 100) else 0)
  profit(player, player rival, squares gained, squares lost, int paid): >
    true_gain(player, gained, lost, paid) - true_gain(rival, lost, gained, -paid) * (if count(players) == 2 then 100 else envy) / 100
  slack(int theirs, int mine): min(2 * theirs, theirs - mine * fairness_percent / 100)
  nearer(player, player rival, squares gained, squares lost, int slope, int paid): >
    paid - (slack(gain(rival, lost, gained, -paid), gain(player, gained, lost, paid)) - 12) * 10 / slope
  lowest_price(player, player rival, squares gained, squares lost): >
    max(transfer_fees(lost) - rival.cash,
        nearer(player, rival, gained, lost, 30, nearer(player, rival, gained, lost, 60,
               nearer(player, rival, gained, lost, 40, nearer(player, rival, gained, lost, 22, 0)))))
  deal_profit(player, player rival, squares gained, squares lost, int paid):
    - 0 if paid > player.cash or not accepts(rival, player, lost, gained, -paid)
    - profit(player, rival, gained, lost, paid)
  best_profit(player, player rival, squares gained, squares lost): deal_profit(player, rival, gained, lost, lowest_price(player, rival, gained, lost))
  lots_of(player): set(s for s in saleable(player) if s == first(share(s)))
  lot(square): if square == go then set() else share(square)
  useful_to(player, player rival): >
    set(s for s in lots_of(rival) if held(s.group, deeds(player)) > 0 or monopolized(s)) + set(go)

tactics:
  purchase:
    force_auction: decline if snipe > 0 and all(p.cash + credit(p) < square.price * 3 / 4 for p in others(player)) and player.cash > square.price * 3 / 4
  bidding:
    run_up: >
      bid(next_bid(square)) if bid_up > 0 and square.owner == none
      and any(p in game.bidders and wants(p, square, next_bid(square) + max(bid_step, square.price / 12, next_bid(square) / 16)) for p in others(player))
  manage:
    swap: >
      offer(partner = p, take = lot(s), give = lot(t),
            give_cash = max(0, lowest_price(player, p, lot(s), lot(t))), take_cash = max(0, -lowest_price(player, p, lot(s), lot(t))))
      if looks_for_trades(player) for p in others(player) for s in useful_to(player, p) for t in useful_to(p, player)
      if s.group != t.group and best_profit(player, p, lot(s), lot(t)) > least_gain
      by -best_profit(player, p, lot(s), lot(t))
    buy_out: done if false
    buy_piece: done if false
  proposal:
    unfair_deal: reject if profit(player, proposer, give, take, take_cash - give_cash) <= take_offers
