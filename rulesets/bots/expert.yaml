extends: official
name: Expert bot
about: Plays as a tournament player does.

bots:
  expert:
    about: Values a group by what it earns and by who can afford to build on it.
    reserve: starting_cash / 8
    bid_percent: 100
    premium_percent: 250

params:
  other_percent: 100
  set_percent: 110
  one_percent: 8
  most_percent: 22
  whole_percent: 90
  built_percent: 150
  hotel_percent: 125
  start_percent: 35
  credit_percent: 65
  cushion_percent: 20
  poverty_percent: 80
  threat_percent: 50
  fairness_percent: 88
  spite_percent: 50
  ahead_percent: 15
  late_danger_percent: 20
  pledge_percent: 55
  house_bid_percent: 20
  opening_percent: 200
  piece_percent: 115
  hide_percent: 135
  lift_percent: 3
  buy_percent: 25
  rest_rounds: 6
  scarce_percent: 12

state:
  player:
    next_look: int
    approached: {type: players, per: turn}

rules:
  rest_from_trading:
    on: turn_ended
    when: round_number >= current.next_look
    do: current.next_look = round_number + rest_rounds
  look_after_deal:
    on: [hands_over, estate_passes]
    do: p.next_look = 0 for p in players
  look_after_purchase:
    on: buys
    do: s.owner.next_look = 0 for s in members(square.group) if s.owner != none
  note_buyer:
    on: [accept, reject]
    when: proposer.debt > 0
    do: proposer.approached += set(player)
  stop_selling:
    on: [mortgage, sell]
    when: player.debt > 0
    do: player.approached = players

formulas:
  # ---- the board
  streets: set(s for s in squares if s.kind == street)
  street_groups: set(s.group for s in streets)
  traffic(square): min(88 + 28 * distance(jail, square) / (die_sides + 1), 119 - 40 * distance(jail, square) / count(squares))
  takings(group, int column): sum(traffic(s) * s.rent[column] for s in members(group) if s.kind == street) / 100
  row_cost(group): max(1, sum(building_cost(s) for s in members(group)))
  payback(group): 1000 * takings(group, 3) / row_cost(group)
  better_groups(group): >
    set(g for g in street_groups if payback(g) > payback(group) or payback(g) == payback(group) and first(set(g, group)) != group)
  usual_rent(square, int number): square.rent[min(number, count(square.rent)) - 1] * (if square.kind == utility then die_sides + 1 else 1)

  # ---- a position
  holding(player, squares gained, squares lost): deeds(player) + gained - lost
  held(group, squares lots): count(s for s in members(group) if s in lots)
  invested(group): sum(level(s) * building_cost(s) - (if s.mortgaged then lift_cost(s) else 0) for s in members(group))
  need(group): max(0, 3 * row_cost(group) - invested(group))
  own_groups(player): set(g for g in street_groups if whole_after(player, first(members(g)), set(), set()))
  groups_of(squares lots): set(s.group for s in lots)
  whole_groups(player, squares gained, squares lost): >
    own_groups(player) - groups_of(lost)
    + set(s.group for s in gained + lost if s.kind == street and whole_after(player, s, gained, lost))
  deed_value(square): if square.kind == street then square.price else square.price * other_percent / 100
  paper(squares lots): sum(deed_value(s) - (if s.mortgaged then lift_cost(s) else 0) for s in lots)
  prospect(group, int number):
    - 0 if number == 0
    - number * usual_rent(first(members(group)), number) * set_percent / 100 if group not in street_groups
    - takings(group, 3) * one_percent / 100 * number if number + 1 < count(members(group))
    - takings(group, 3) * most_percent / 100
  buildable(group, int money): invested(group) + min(max(0, money), bank.houses * group.house_cost) - row_cost(group) * start_percent / 100
  earnings(group, int money, int surplus): >
    max(0, takings(group, 5) - takings(group, 3) * 3 / 2) * whole_percent / 100
    + takings(group, 3) * built_percent / 100 * min(100, max(0, 10000 * buildable(group, money) / (row_cost(group) * (300 - start_percent)))) / 100
    + (takings(group, 5) - takings(group, 3)) * hotel_percent / 100
      * min(100, 50 * (max(0, surplus) + max(0, invested(group) - 3 * row_cost(group))) / row_cost(group)) / 100
  deed_gain(player, squares gained, squares lost): >
    paper(gained) - paper(lost) - transfer_fees(gained)
    + sum(prospect(g, held(g, holding(player, gained, lost))) - prospect(g, held(g, deeds(player))) for g in groups_of(gained + lost))
  funds_after(player, squares gained, squares lost, groups whole): >
    player.cash - player.debt - transfer_fees(gained)
    + sum(loan(s) for s in holding(player, gained, lost) if not s.mortgaged and s.group not in whole) * credit_percent / 100
  growth(player, groups whole, int funds): >
    sum(earnings(g, funds - sum(need(h) for h in better_groups(g) if h in whole),
                 (funds - sum(need(h) for h in whole)) / max(1, count(whole))) for g in whole)
    - max(0, starting_cash * cushion_percent / 100 + worst_rent(player) * threat_percent / 100 - funds) * poverty_percent / 100
  growth_after(player, squares gained, squares lost, groups whole, int paid): growth(player, whole, funds_after(player, gained, lost, whole) - paid)
  growth_now(player): growth_after(player, set(), set(), own_groups(player), 0)
  gain(player, squares gained, squares lost, int paid): >
    deed_gain(player, gained, lost) - paid + growth_after(player, gained, lost, whole_groups(player, gained, lost), paid) - growth_now(player)

  # ---- cash
  loose(player): set(s for s in deeds(player) if not s.mortgaged and s.group not in own_groups(player))
  credit(player): sum(loan(s) for s in loose(player))
  going_rent(square): if square.kind == street then street_rent(square) else usual_rent(square, held_alike(square))
  worst_rent(player): max(street_rent(s) for s in streets if s.owner != player and level(s) > 0)
  reach(square): set(square + n for n in 2 .. 2 * die_sides)
  rent_ahead(player): max(street_rent(s) for s in reach(player.at) if s.kind == street and s.owner != player and level(s) > 0)
  cushion(player): rent_ahead(player) * ahead_percent / 100
  pledge_loss(square): 100 * going_rent(square) / max(1, loan(square))

  # ---- building
  rent_column(int storeys): if storeys > houses_per_hotel then 5 else storeys
  aim(square): max(3, level(square) + 1)
  building_return(square): >
    traffic(square) * (square.rent[rent_column(aim(square))] - square.rent[rent_column(level(square))])
    / max(1, (aim(square) - level(square)) * building_cost(square))
  house_room(player): sum(max(0, houses_per_hotel - level(s)) for s in deeds(player) if s.group in own_groups(player))
  holds_at_four(player): bank.houses < max(house_supply * scarce_percent / 100, sum(house_room(p) for p in others(player)))
  open_site(square): developable(square) and square.hotels == 0 and builds_evenly(square)
  next_site(player): >
    first(s for s in deeds(player) if open_site(s) and stock_for(s) > 0 and not (next_is_hotel(s) and holds_at_four(player))
          by -building_return(s))
  next_group(player): first(g for g in own_groups(player) if need(g) > 0 by -payback(g))
  budget(player, square): >
    player.cash + sum(loan(s) for s in loose(player) if pledge_loss(s) * 100 <= building_return(square) * pledge_percent)
  affords(player, square, int cost): >
    player.cash + credit(player) - cost >= cushion(player) + (if level(square) >= 3 then worst_rent(player) * late_danger_percent / 100 else 0)
    and budget(player, square) >= cost
  house_limit(player, square): building_cost(square) * (100 + building_return(square) * house_bid_percent / 100) / 100

  # ---- buying
  wants(player, square, int cost): >
    cost <= player.cash + credit(player)
    and 100 * gain(player, set(square), set(), cost)
        + spite_percent * max(0, max(gain(p, set(square), set(), cost) for p in others(player) if raisable(p) > cost)) >= 0
  next_bid(square): game.high_bid + max(bid_step, square.price / 20)

  # ---- trading
  shopping(player): player == current and round_number >= player.next_look
  share(square): set(s for s in members(square.group) if s.owner == square.owner)
  sought(player): >
    set(s for s in squares if s.owner != none and s.owner != player and s == first(share(s)) and held(s.group, deeds(player)) > 0
        and (held(s.group, deeds(player)) >= held_alike(s) or s.kind == street and whole_after(player, s, share(s), set())))
  wanted(player): set(s for s in sought(player) if s.kind == street and whole_after(player, s, share(s), set()))
  fair(int mine, int theirs): mine > 0 and 100 * mine >= fairness_percent * theirs
  closer(player, groups mine, int my_funds, player rival, groups theirs, int their_funds, int lead, int slope, int paid): >
    paid + (lead - 2 * paid + growth(player, mine, my_funds - paid) - growth(rival, theirs, their_funds + paid)) * 10 / slope
  balance(player, groups mine, int my_funds, player rival, groups theirs, int their_funds, int lead): >
    closer(player, mine, my_funds, rival, theirs, their_funds, lead, 60,
           closer(player, mine, my_funds, rival, theirs, their_funds, lead, 40,
                  closer(player, mine, my_funds, rival, theirs, their_funds, lead, 25, 0)))
  balance_of(player, groups mine, player rival, groups theirs, squares gained, squares lost): >
    balance(player, mine, funds_after(player, gained, lost, mine), rival, theirs, funds_after(rival, lost, gained, theirs),
            deed_gain(player, gained, lost) - growth_now(player) - deed_gain(rival, lost, gained) + growth_now(rival))
  even_price(player, player rival, squares gained, squares lost): >
    max(transfer_fees(lost) - rival.cash, min(player.cash - transfer_fees(gained),
        balance_of(player, whole_groups(player, gained, lost), rival, whole_groups(rival, lost, gained), gained, lost)))
  agreeable(player, player rival, squares gained, squares lost, int paid): >
    fair(gain(player, gained, lost, paid), gain(rival, lost, gained, -paid))
  swap_price(player, square theirs, square mine): even_price(player, theirs.owner, share(theirs), share(mine))
  opening(square): sum(s.price for s in share(square)) * opening_percent / 100
  piece_price(square): sum(s.price for s in share(square)) * piece_percent / 100
  cash_price(player, square):
    - min(opening(square), even_price(player, square.owner, share(square), set())) if square.refused_price < opening(square)
    - even_price(player, square.owner, share(square), set())
  worth_bidding(player, square, int paid): >
    paid > square.refused_price * 5 / 4 and agreeable(player, square.owner, share(square), set(), paid)
  card_value(cards passes): count(passes) * bail / 2
  overpays(player, squares gained, squares lost, int paid): >
    paid > 0 and count(whole_groups(player, gained, lost) - own_groups(player)) == 0
    and (player.cash - paid < cushion(player) + player.bot.reserve or paid > paper(gained) * 3 / 2 + bail / 2)
  accepts(player, player rival, squares gained, squares lost, int paid): >
    not overpays(player, gained, lost, paid) and agreeable(player, rival, gained, lost, paid)

  # ---- debt
  saleable(player): set(s for s in deeds(player) if not built_on(s.group))
  shortfall(player): player.debt - raisable(player)
  sale_ask(player, player buyer, square):
    - max(bank_value(share(square)) + 1, -even_price(player, buyer, set(), share(square))) if square in wanted(buyer)
    - max(1, paper(share(square)) - transfer_fees(share(square)))
  rescue_price(player, squares lots): shortfall(player) + bank_value(lots)

remove: tactics.manage.free_monopoly

tactics:
  leave_jail:
    hide_from_rents: >
      try_for_doubles if sum(going_rent(s) for s in squares if rent_falls_due(player, s)) * hide_percent / 100
      > sum(s.price for s in squares if s.owner == none) / 2 + salary
  purchase:
    buy_if_spare: buy if player.cash - square.price >= cushion(player) + starting_cash * buy_percent / 100 or wants(player, square, square.price)
    pledge_to_buy: mortgage(s) if player.cash < square.price and wants(player, square, square.price) for s in loose(player) by pledge_loss(s)
  bidding:
    pledge_to_bid: >
      mortgage(s) if square.owner == none and player.cash < next_bid(square) and wants(player, square, next_bid(square))
      for s in loose(player) by pledge_loss(s)
    raise: bid(next_bid(square)) if square.owner == none and wants(player, square, next_bid(square))
    bid_for_building: >
      bid(game.high_bid + max(bid_step, building_cost(s) / 10)) if game.building_sale for s in sites(player, square)
      if game.high_bid < house_limit(player, s) and affords(player, s, game.high_bid)
  manage:
    swap: >
      offer(partner = s.owner, take = share(s), give = share(t),
            give_cash = max(0, swap_price(player, s, t)), take_cash = max(0, -swap_price(player, s, t)))
      if shopping(player) for s in wanted(player) for t in wanted(s.owner)
      if t.owner == player and t.group != s.group and (t not in s.refused_swaps or player.next_look > 0 and player.offers_made == 0 and round_number / rest_rounds % 2 == 0)
      and agreeable(player, s.owner, share(s), share(t), swap_price(player, s, t))
    buy_out: >
      offer(partner = s.owner, take = share(s), give_cash = cash_price(player, s))
      if shopping(player) for s in wanted(player) if player.cash > s.refused_price * 5 / 4 and worth_bidding(player, s, cash_price(player, s))
    buy_piece: >
      offer(partner = s.owner, take = share(s), give_cash = piece_price(s))
      if shopping(player) for s in sought(player) - wanted(player)
      if s.refused_price == 0 and player.cash > piece_price(s) and worth_bidding(player, s, piece_price(s))
    free_group: >
      unmortgage(s) for s in deeds(player) if s.mortgaged and s.group == next_group(player) and affords(player, s, lift_cost(s))
    pledge_to_free: >
      mortgage(t) for s in deeds(player) if s.mortgaged and s.group == next_group(player)
      and player.cash < lift_cost(s) and affords(player, s, lift_cost(s) + building_cost(s)) for t in loose(player) by pledge_loss(t)
    build_up: build(s) for s in set(next_site(player)) if player.cash >= building_cost(s) and affords(player, s, building_cost(s))
    pledge_to_build: >
      mortgage(t) for s in set(next_site(player)) if player.cash < building_cost(s) and affords(player, s, building_cost(s))
      for t in loose(player) by pledge_loss(t)
    free_deed: >
      unmortgage(s) if player == current for s in deeds(player)
      if s.mortgaged and player.cash - lift_cost(s) >= cushion(player) + starting_cash * lift_percent / 100
      and (next_site(player) == none or pledge_loss(s) * 100 > building_return(next_site(player)) * pledge_percent) by -pledge_loss(s)
  shortage:
    claim_all: claim(demand(player, square)) if any(affords(player, s, building_cost(s)) for s in sites(player, square))
  placement:
    best_site: place(s) for s in sites(player, ordered) by -building_return(s)
  mortgaged_deed:
    lift_to_build: lift_mortgage if square.group == next_group(player)
  proposal:
    claim_estate: reject if proposer.creditor == player and shortfall(proposer) > 0
    fair_deal: >
      accept if accepts(player, proposer, give, take, take_cash - give_cash + card_value(take_cards) - card_value(give_cards))
  raise_money:
    sell_deed: >
      offer(partner = buyer, give = share(s), take_cash = sale_ask(player, buyer, s))
      if player.cash + credit(player) < amount for buyer in others(player) - player.approached
      for s in saleable(player) if s == first(share(s)) and held(s.group, deeds(buyer)) > 0 and buyer.cash > shortfall(player)
      and agreeable(player, buyer, set(), share(s), -sale_ask(player, buyer, s))
    sell_estate: >
      offer(partner = buyer, give = saleable(player), take_cash = rescue_price(player, saleable(player)))
      if shortfall(player) > 0 for buyer in others(player) - player.approached
    pledge_loose: mortgage(s) if player.cash < amount and raisable(player) >= amount for s in loose(player) by pledge_loss(s)
    pledge_unbuilt: mortgage(s) if player.cash < amount and raisable(player) >= amount for s in deeds(player) by payback(s.group)
    sell_least_useful: sell(s) if player.cash < amount and raisable(player) >= amount for s in deeds(player) if level(s) > 0 by -max(3, level(s)), payback(s.group)
