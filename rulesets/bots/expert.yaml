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
  street_percent: 90
  other_percent: 70
  set_percent: 150
  one_percent: 5
  most_percent: 10
  open_percent: 15
  whole_percent: 40
  built_percent: 90
  hotel_percent: 40
  salary_percent: 100
  cushion_percent: 20
  poverty_percent: 30
  fairness_percent: 80
  spite_percent: 40
  danger_percent: 30
  floor_percent: 3
  late_danger_percent: 50
  pledge_percent: 100
  house_bid_percent: 100
  opening_percent: 200
  hide_percent: 100
  lift_percent: 100

formulas:
  # ---- the board
  street_groups: set(s.group for s in squares if s.kind == street)
  other_groups: set(s.group for s in squares if is_deed(s)) - street_groups
  streets: set(s for s in squares if s.kind == street)
  traffic(square): min(88 + 28 * distance(jail, square) / (die_sides + 1), 119 - 40 * distance(jail, square) / count(squares))
  takings(group, int column): sum(traffic(s) * s.rent[column] for s in members(group) if s.kind == street) / 100
  row_cost(group): max(1, sum(building_cost(s) for s in members(group)))
  payback(group): 1000 * takings(group, 3) / row_cost(group)
  better_groups(group): >
    set(g for g in street_groups if payback(g) > payback(group) or payback(g) == payback(group) and first(set(g, group)) != group)
  usual_rent(square, int held): square.rent[min(held, count(square.rent)) - 1] * (if square.kind == utility then die_sides + 1 else 1)

  # ---- a position
  holding(player, squares gained, squares lost): deeds(player) + gained - lost
  held(group, squares lots): count(s for s in members(group) if s in lots)
  invested(group): sum(level(s) * building_cost(s) - (if s.mortgaged then lift_cost(s) else 0) for s in members(group))
  need(group): max(0, 3 * row_cost(group) - invested(group))
  unsold(group): count(s for s in members(group) if s.owner == none)
  whole_groups(player, squares gained, squares lost): >
    set(g for g in street_groups if whole_after(player, first(members(g)), gained, lost))
  deed_value(square): square.price * (if square.kind == street then street_percent else other_percent) / 100
  paper(squares lots): sum(deed_value(s) for s in lots) - sum(loan(s) for s in lots if s.mortgaged)
  set_value(group, int number): if number == 0 then 0 else number * usual_rent(first(members(group)), number) * set_percent / 100
  prospect(group, int number):
    - 0 if number == 0
    - takings(group, 3) * one_percent * number / 100 if number + 1 < count(members(group))
    - takings(group, 3) * (most_percent + open_percent * unsold(group)) / 100
  buildable(group, int money): max(0, invested(group) + min(money, need(group) + bank.houses * group.house_cost))
  earnings(group, int money, int surplus): >
    (takings(group, 3) * whole_percent
     + takings(group, 3) * built_percent * min(buildable(group, max(0, money)), 3 * row_cost(group)) / (3 * row_cost(group))
     + (takings(group, 5) - takings(group, 3)) * hotel_percent * min(max(0, surplus), 2 * row_cost(group)) / (2 * row_cost(group))) / 100
  assets(squares lots, groups whole): >
    paper(lots) + sum(set_value(g, held(g, lots)) for g in other_groups) + sum(prospect(g, held(g, lots)) for g in street_groups - whole)
  pledgeable(squares lots, groups whole): sum(loan(s) for s in lots if not s.mortgaged and s.group not in whole)
  growth(groups whole, int funds): >
    sum(earnings(g, funds + salary * salary_percent / 100 - sum(need(h) for h in better_groups(g) if h in whole),
                 (funds - sum(need(h) for h in whole)) / max(1, count(whole))) for g in whole)
    - max(0, starting_cash * cushion_percent / 100 - funds) * poverty_percent / 100
  standing_with(squares lots, groups whole, int cash): cash + assets(lots, whole) + growth(whole, cash + pledgeable(lots, whole))
  standing_after(player, squares gained, squares lost, int paid): >
    standing_with(holding(player, gained, lost), whole_groups(player, gained, lost),
                  player.cash - player.debt - paid - transfer_fees(gained))
  standing(player): standing_after(player, set(), set(), 0)
  gain(player, squares gained, squares lost, int paid): standing_after(player, gained, lost, paid) - standing(player)

  # ---- cash
  own_groups(player): whole_groups(player, set(), set())
  loose(player): set(s for s in deeds(player) if not s.mortgaged and s.group not in own_groups(player))
  credit(player): sum(loan(s) for s in loose(player))
  going_rent(square): if square.kind == street then street_rent(square) else usual_rent(square, held_alike(square))
  worst_rent(player): max(street_rent(s) for s in streets if s.owner != player and level(s) > 0)
  cushion(player): starting_cash * floor_percent / 100 + worst_rent(player) * danger_percent / 100
  pledge_loss(square): 100 * going_rent(square) / max(1, loan(square))

  # ---- building
  rent_column(int storeys): if storeys > houses_per_hotel then 5 else storeys
  aim(square): max(3, level(square) + 1)
  building_return(square): >
    traffic(square) * (square.rent[rent_column(aim(square))] - square.rent[rent_column(level(square))])
    / max(1, (aim(square) - level(square)) * building_cost(square))
  house_room(player): sum(max(0, houses_per_hotel - level(s)) for s in deeds(player) if s.group in own_groups(player))
  holds_at_four(player): bank.houses < max(house_supply / 8, sum(house_room(p) for p in others(player)))
  open_site(square): developable(square) and square.hotels == 0 and builds_evenly(square)
  next_site(player): >
    first(s for s in deeds(player) if open_site(s) and stock_for(s) > 0 and not (next_is_hotel(s) and holds_at_four(player))
          by -building_return(s))
  next_group(player): first(g for g in own_groups(player) if need(g) > 0 by -payback(g))
  budget(player, square): >
    player.cash + sum(loan(s) for s in loose(player) if pledge_loss(s) * 100 <= building_return(square) * pledge_percent)
  affords(player, square, int cost): >
    budget(player, square) >= cost
    and player.cash + credit(player) - cost >= cushion(player) + (if level(square) >= 3 then worst_rent(player) * late_danger_percent / 100 else 0)
  house_limit(player, square): >
    building_cost(square) * (100 + building_return(square) * house_bid_percent / 200) / 100

  # ---- buying
  wants(player, square, int cost): >
    cost <= player.cash + credit(player)
    and 100 * gain(player, set(square), set(), cost)
        + spite_percent * max(0, max(gain(p, set(square), set(), cost) for p in others(player) if raisable(p) > cost)) >= 0
  next_bid(square): game.high_bid + max(bid_step, square.price / 20)

  # ---- trading
  share(square): set(s for s in members(square.group) if s.owner == square.owner)
  wanted(player): >
    set(s for s in streets if s.owner != none and s.owner != player and s == first(share(s)) and held(s.group, deeds(player)) > 0
        and not whole_after(player, s, set(), set()) and whole_after(player, s, share(s), set()))
  fair(int mine, int theirs): mine > 0 and 100 * mine >= fairness_percent * theirs
  tilt(player, player rival, squares gained, squares lost, int paid): gain(player, gained, lost, paid) - gain(rival, lost, gained, -paid)
  closer(player, player rival, squares gained, squares lost, int paid): >
    max(-rival.cash + transfer_fees(lost), min(player.cash - transfer_fees(gained), paid + tilt(player, rival, gained, lost, paid) * 2 / 7))
  even_price(player, player rival, squares gained, squares lost): >
    closer(player, rival, gained, lost, closer(player, rival, gained, lost, closer(player, rival, gained, lost, 0)))
  agreeable(player, player rival, squares gained, squares lost, int paid): >
    fair(gain(player, gained, lost, paid), gain(rival, lost, gained, -paid))
  swap_price(player, square theirs, square mine): even_price(player, theirs.owner, share(theirs), share(mine))
  opening(square): sum(s.price for s in share(square)) * opening_percent / 100
  cash_price(player, square):
    - min(opening(square), even_price(player, square.owner, share(square), set())) if square.refused_price < opening(square)
    - even_price(player, square.owner, share(square), set())
  worth_bidding(player, square, int paid): >
    paid > square.refused_price * 5 / 4 and agreeable(player, square.owner, share(square), set(), paid)
  card_value(cards passes): count(passes) * bail / 2

remove: tactics.manage.free_monopoly

tactics:
  leave_jail:
    hide_from_rents: >
      try_for_doubles if sum(going_rent(s) for s in squares if rent_falls_due(player, s)) * hide_percent / 100
      > sum(s.price for s in squares if s.owner == none) / 2 + salary
  purchase:
    pledge_to_buy: mortgage(s) if player.cash < square.price and wants(player, square, square.price) for s in loose(player) by pledge_loss(s)
    buy_if_spare: buy if wants(player, square, square.price)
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
      if player == current for s in wanted(player) for t in wanted(s.owner)
      if t.owner == player and t.group != s.group and (t not in s.refused_swaps or round_number % 8 == 0 and player.offers_made == 0)
      and agreeable(player, s.owner, share(s), share(t), swap_price(player, s, t))
    buy_out: >
      offer(partner = s.owner, take = share(s), give_cash = cash_price(player, s))
      if player == current for s in wanted(player) if player.cash > s.refused_price * 5 / 4 and worth_bidding(player, s, cash_price(player, s))
    free_group: >
      unmortgage(s) for s in deeds(player) if s.mortgaged and s.group == next_group(player) and affords(player, s, lift_cost(s))
    pledge_to_free: >
      mortgage(t) for s in deeds(player) if s.mortgaged and s.group == next_group(player)
      and affords(player, s, lift_cost(s) + building_cost(s)) and player.cash < lift_cost(s) for t in loose(player) by pledge_loss(t)
    build_up: build(s) for s in set(next_site(player)) if affords(player, s, building_cost(s))
    pledge_to_build: >
      mortgage(t) for s in set(next_site(player)) if player.cash < building_cost(s) and affords(player, s, building_cost(s))
      for t in loose(player) by pledge_loss(t)
    free_deed: >
      unmortgage(s) for s in deeds(player)
      if s.mortgaged and player.cash - lift_cost(s) >= cushion(player) + starting_cash / 10 * lift_percent / 100
      and (next_site(player) == none or pledge_loss(s) * 100 > building_return(next_site(player)) * pledge_percent) by -pledge_loss(s)
  shortage:
    claim_all: claim(demand(player, square)) if any(affords(player, s, building_cost(s)) for s in sites(player, square))
  placement:
    best_site: place(s) for s in sites(player, ordered) by -building_return(s)
  mortgaged_deed:
    lift_to_build: lift_mortgage if square.group == next_group(player)
  proposal:
    fair_deal: >
      accept if agreeable(player, proposer, give, take, take_cash - give_cash + card_value(take_cards) - card_value(give_cards))
  raise_money:
    pledge_loose: mortgage(s) if player.cash < amount and raisable(player) >= amount for s in loose(player) by pledge_loss(s)
    pledge_unbuilt: mortgage(s) if player.cash < amount and raisable(player) >= amount for s in deeds(player) by payback(s.group)
    sell_least_useful: sell(s) if player.cash < amount and raisable(player) >= amount for s in deeds(player) if level(s) > 0 by -max(3, level(s)), payback(s.group)
