format: 1
name: Official rules
about: >
  The classic US board under the official rules as played in Japan, with their limits
  on trades. Where those say nothing, the publisher's printed rules apply.
players: 2 .. 8

params:
  starting_cash: sum(b.value * b.dealt for b in bills)
  salary: 200
  die_sides: 6
  doubles_to_jail: 3
  bail: 50
  jail_turns: 3
  monopoly_factor: 2
  house_supply: 32
  hotel_supply: 12
  houses_per_hotel: 4
  refund_percent: 50          # of a building's cost, when it is sold back
  mortgage_percent: 50        # of a deed's price
  interest_percent: 10        # of the loan, when a mortgage is lifted
  transfer_fee_percent: 10    # of the loan, when a mortgaged deed changes hands
  opening_bid: 1
  bid_step: 1
  pardon_price_cap: 50        # a pardon must sell for less than this
  offers_per_turn: 3          # for each player; makes every negotiation end

resources:
  cash: {supply: unlimited, show: "${}"}
  houses: {supply: house_supply}
  hotels: {supply: hotel_supply}

# ---------------------------------------------------------------- the pieces

columns:
  bill: {value: int, dealt: int}
  group: {color: text, house_cost: int}
  square: {kind: kind, group: group, price: int, rent: ints, tax: int, deck: deck}
  card: {pardon: bool}
  bot: {reserve: int, bid_percent: int, premium_percent: int}

tables:
  bills:
    type: bill
    rows:
      ones: {value: 1, dealt: 5, name: "{ones.dealt} x {ones.value as cash}"}
      fives: {value: 5, dealt: 5, name: "{fives.dealt} x {fives.value as cash}"}
      tens: {value: 10, dealt: 5, name: "{tens.dealt} x {tens.value as cash}"}
      twenties: {value: 20, dealt: 6, name: "{twenties.dealt} x {twenties.value as cash}"}
      fifties: {value: 50, dealt: 2, name: "{fifties.dealt} x {fifties.value as cash}"}
      hundreds: {value: 100, dealt: 2, name: "{hundreds.dealt} x {hundreds.value as cash}"}
      five_hundreds: {value: 500, dealt: 2, name: "{five_hundreds.dealt} x {five_hundreds.value as cash}"}
  tokens:
    type: token
    rows: [car, dog, hat, ship, boot, thimble, wheelbarrow, cat]
  kinds:
    type: kind
    rows: [corner, street, railroad, utility, tax, card_square]
  groups:
    type: group
    rows:
      brown: {name: Brown, color: "#955436", house_cost: 50}
      light_blue: {name: Light Blue, color: "#aae0fa", house_cost: 50}
      pink: {name: Pink, color: "#d93a96", house_cost: 100}
      orange: {name: Orange, color: "#f7941d", house_cost: 100}
      red: {name: Red, color: "#ed1b24", house_cost: 150}
      yellow: {name: Yellow, color: "#fef200", house_cost: 150}
      green: {name: Green, color: "#1fb25a", house_cost: 200}
      dark_blue: {name: Dark Blue, color: "#0072bb", house_cost: 200}
      railroads: {name: Railroads, color: "#444444"}
      utilities: {name: Utilities, color: "#999999"}

board:
  go: {name: GO, kind: corner}
  mediterranean: {name: Mediterranean Avenue, kind: street, group: brown, price: 60, rent: [2, 10, 30, 90, 160, 250]}
  chest_1: {name: Community Chest, kind: card_square, deck: chest}
  baltic: {name: Baltic Avenue, kind: street, group: brown, price: 60, rent: [4, 20, 60, 180, 320, 450]}
  income_tax: {name: Income Tax, kind: tax, tax: 200}
  reading: {name: Reading Railroad, kind: railroad, group: railroads, price: 200, rent: [25, 50, 100, 200]}
  oriental: {name: Oriental Avenue, kind: street, group: light_blue, price: 100, rent: [6, 30, 90, 270, 400, 550]}
  chance_1: {name: Chance, kind: card_square, deck: chance}
  vermont: {name: Vermont Avenue, kind: street, group: light_blue, price: 100, rent: [6, 30, 90, 270, 400, 550]}
  connecticut: {name: Connecticut Avenue, kind: street, group: light_blue, price: 120, rent: [8, 40, 100, 300, 450, 600]}
  jail: {name: Jail, kind: corner}
  st_charles: {name: St. Charles Place, kind: street, group: pink, price: 140, rent: [10, 50, 150, 450, 625, 750]}
  electric: {name: Electric Company, kind: utility, group: utilities, price: 150, rent: [4, 10]}
  states: {name: States Avenue, kind: street, group: pink, price: 140, rent: [10, 50, 150, 450, 625, 750]}
  virginia: {name: Virginia Avenue, kind: street, group: pink, price: 160, rent: [12, 60, 180, 500, 700, 900]}
  pennsylvania_rr: {name: Pennsylvania Railroad, kind: railroad, group: railroads, price: 200, rent: [25, 50, 100, 200]}
  st_james: {name: St. James Place, kind: street, group: orange, price: 180, rent: [14, 70, 200, 550, 750, 950]}
  chest_2: {name: Community Chest, kind: card_square, deck: chest}
  tennessee: {name: Tennessee Avenue, kind: street, group: orange, price: 180, rent: [14, 70, 200, 550, 750, 950]}
  new_york: {name: New York Avenue, kind: street, group: orange, price: 200, rent: [16, 80, 220, 600, 800, 1000]}
  free_parking: {name: Free Parking, kind: corner}
  kentucky: {name: Kentucky Avenue, kind: street, group: red, price: 220, rent: [18, 90, 250, 700, 875, 1050]}
  chance_2: {name: Chance, kind: card_square, deck: chance}
  indiana: {name: Indiana Avenue, kind: street, group: red, price: 220, rent: [18, 90, 250, 700, 875, 1050]}
  illinois: {name: Illinois Avenue, kind: street, group: red, price: 240, rent: [20, 100, 300, 750, 925, 1100]}
  b_and_o: {name: B. & O. Railroad, kind: railroad, group: railroads, price: 200, rent: [25, 50, 100, 200]}
  atlantic: {name: Atlantic Avenue, kind: street, group: yellow, price: 260, rent: [22, 110, 330, 800, 975, 1150]}
  ventnor: {name: Ventnor Avenue, kind: street, group: yellow, price: 260, rent: [22, 110, 330, 800, 975, 1150]}
  water_works: {name: Water Works, kind: utility, group: utilities, price: 150, rent: [4, 10]}
  marvin_gardens: {name: Marvin Gardens, kind: street, group: yellow, price: 280, rent: [24, 120, 360, 850, 1025, 1200]}
  go_to_jail: {name: Go to Jail, kind: corner}
  pacific: {name: Pacific Avenue, kind: street, group: green, price: 300, rent: [26, 130, 390, 900, 1100, 1275]}
  north_carolina: {name: North Carolina Avenue, kind: street, group: green, price: 300, rent: [26, 130, 390, 900, 1100, 1275]}
  chest_3: {name: Community Chest, kind: card_square, deck: chest}
  pennsylvania: {name: Pennsylvania Avenue, kind: street, group: green, price: 320, rent: [28, 150, 450, 1000, 1200, 1400]}
  short_line: {name: Short Line, kind: railroad, group: railroads, price: 200, rent: [25, 50, 100, 200]}
  chance_3: {name: Chance, kind: card_square, deck: chance}
  park_place: {name: Park Place, kind: street, group: dark_blue, price: 350, rent: [35, 175, 500, 1100, 1300, 1500]}
  luxury_tax: {name: Luxury Tax, kind: tax, tax: 100}
  boardwalk: {name: Boardwalk, kind: street, group: dark_blue, price: 400, rent: [50, 200, 600, 1400, 1700, 2000]}

decks:
  chance:
    name: Chance
    cards:
      chance_go:
        name: Head for {go}.
        do: advances(player, go)
      to_illinois:
        name: Travel to {illinois}.
        do: advances(player, illinois)
      to_st_charles:
        name: Travel to {st_charles}.
        do: advances(player, st_charles)
      to_reading:
        name: Travel to {reading}.
        do: advances(player, reading)
      to_boardwalk:
        name: Travel to {boardwalk}.
        do: advances(player, boardwalk)
      to_utility:
        name: Travel to the next utility. Its owner charges the top rate on a new throw.
        do: sent_to_next(player, utility)
      to_railroad:
        name: Travel to the next railroad. Its owner charges double.
        do: sent_to_next(player, railroad)
      to_railroad_again:
        name: Travel to the next railroad. Its owner charges double.
        do: sent_to_next(player, railroad)
      back_three:
        name: Step back three squares.
        do: moves(player, -3)
      chance_jail:
        name: You are arrested.
        do: arrested(player)
      chance_pardon:
        name: Pardon ({chance})
        pardon: true
        do: card.holder = player
      dividend:
        name: Your shares pay out.
        do: awarded(player, 50)
      loan_matures:
        name: A savings plan comes due.
        do: awarded(player, 150)
      speeding:
        name: You were caught driving too fast.
        do: fined(player, 15)
      chairman:
        name: You now chair the board, and treat every other player.
        do: pays_each(player, 50)
      general_repairs:
        name: Your buildings need upkeep.
        do: fined(player, repairs(player, 25, 100))
  chest:
    name: Community Chest
    cards:
      chest_go:
        name: Head for {go}.
        do: advances(player, go)
      chest_jail:
        name: You are arrested.
        do: arrested(player)
      chest_pardon:
        name: Pardon ({chest})
        pardon: true
        do: card.holder = player
      bank_error:
        name: The bank miscounted, to your gain.
        do: awarded(player, 200)
      stock_sale:
        name: You sell some shares.
        do: awarded(player, 50)
      holiday_fund:
        name: Your holiday savings come due.
        do: awarded(player, 100)
      tax_refund:
        name: You overpaid your taxes.
        do: awarded(player, 20)
      life_insurance:
        name: An insurance policy pays out.
        do: awarded(player, 100)
      consultancy:
        name: You are paid for your advice.
        do: awarded(player, 25)
      beauty_prize:
        name: You are runner-up in a contest.
        do: awarded(player, 10)
      inheritance:
        name: A relative remembers you.
        do: awarded(player, 100)
      birthday:
        name: Every other player brings you a present.
        do: brings_present(p, player, 10) for p in others(player)
      doctor:
        name: The doctor sends a bill.
        do: fined(player, 50)
      hospital:
        name: The hospital sends a bill.
        do: fined(player, 100)
      school:
        name: The school sends a bill.
        do: fined(player, 50)
      street_repairs:
        name: The town bills you for road works.
        do: fined(player, repairs(player, 40, 115))

state:
  game:
    dice: int                 # the total of the last throw
    high_bid: int
    high_bidder: player
    bidders: players          # those still in the auction
    building_sale: bool       # the auction is for a building, not a deed
    dealing: bool             # something changed hands, so everyone may act again
  player:
    token: token
    seat_score: int
    at: {type: square, initial: go}
    throws_left: int
    doubles: {type: int, per: turn}
    jailed: bool
    jail_misses: int
    surcharged: bool          # a card sent the player to the square being resolved
    claimed: int              # buildings asked for in a shortage
    offers_made: {type: int, per: turn}
    debt: int                 # the sum the player is raising money for
    creditor: player          # who that sum is owed to; none for the bank
  square:
    owner: player
    mortgaged: bool
    traded: {type: bool, per: turn}
    traded_for: int           # the price, where the deed alone was sold for cash
    refused_price: int        # the most cash that its owner has turned down for it
    refused_swaps: squares    # the deeds that its owner would not take for it

# ---------------------------------------------------------------- the sums

formulas:
  others(player): set(p for p in players if p != player)
  deeds(player): set(s for s in squares if s.owner == player)
  kept_cards(player): set(c for c in cards if c.holder == player)
  pardons(player): set(c for c in kept_cards(player) if c.pardon)
  bail_for(player): bail
  members(group): set(s for s in squares if s.group == group)
  is_deed(square): square.group != none
  tied(player): any(p.seat_score == player.seat_score for p in others(player))
  percent_of(int amount, int percent): (amount * percent + 99) / 100    # rounds up
  deals_with_bank(player): true    # may buy a deed from the bank, or bid for one

  held_alike(square): count(s for s in members(square.group) if s.owner == square.owner)
  monopolized(square): square.owner != none and all(s.owner == square.owner for s in members(square.group))
  rent_falls_due(player, square): square.owner != none and square.owner != player and not square.mortgaged
  rent(player, square):
    - street_rent(square) if square.kind == street
    - railroad_rent(player, square) if square.kind == railroad
    - utility_rent(player, square)
  street_rent(square):
    - square.rent[5] if square.hotels > 0
    - square.rent[square.houses] if square.houses > 0
    - square.rent[0] * monopoly_factor if monopolized(square)
    - square.rent[0]
  railroad_rent(player, square): square.rent[held_alike(square) - 1] * (if player.surcharged then 2 else 1)
  utility_rent(player, square):
    - game.dice * max(square.rent) if player.surcharged
    - game.dice * square.rent[held_alike(square) - 1]

  loan(square): percent_of(square.price, mortgage_percent)
  lift_cost(square): loan(square) + percent_of(loan(square), interest_percent)
  transfer_fee(square): percent_of(loan(square), transfer_fee_percent)
  transfer_fees(squares lots): sum(transfer_fee(s) for s in lots if s.mortgaged)
  lift_cost_after_fee(square): max(loan(square), lift_cost(square) - transfer_fee(square))

  level(square): square.houses + square.hotels * (houses_per_hotel + 1)
  built_on(group): any(level(s) > 0 for s in members(group))
  building_cost(square): square.group.house_cost
  refund(square): building_cost(square) * refund_percent / 100
  repairs(player, int per_house, int per_hotel): sum(s.houses * per_house + s.hotels * per_hotel for s in deeds(player))
  developable(square): square.kind == street and monopolized(square) and not any(s.mortgaged for s in members(square.group))
  builds_evenly(square): all(level(s) >= level(square) for s in members(square.group))
  sells_evenly(square): all(level(s) <= level(square) for s in members(square.group))
  next_is_hotel(square): square.houses == houses_per_hotel
  stock_for(square): if next_is_hotel(square) then bank.hotels else bank.houses

  # Where a player could put, at once, the kind of building that `square` needs next.
  sites(player, square): >
    set(s for s in deeds(player)
        if developable(s) and s.hotels == 0 and builds_evenly(s)
        and next_is_hotel(s) == next_is_hotel(square) and player.cash >= building_cost(s))
  # How many of that kind the player has the room and the cash for.
  demand(player, square):
    - 0 if count(sites(player, square)) == 0
    - min(room(player, square), player.cash / max(1, min(building_cost(s) for s in sites(player, square))))
  room(player, square):
    - count(sites(player, square)) if next_is_hotel(square)
    - sum(houses_per_hotel - s.houses for s in deeds(player) if developable(s) and s.hotels == 0)
  in_short_supply(player, square): sum(demand(p, square) for p in others(player)) >= stock_for(square)

  # What the bank would pay for everything on and in these deeds.
  bank_value(squares lots): sum(level(s) * refund(s) + (if s.mortgaged then 0 else loan(s)) for s in lots)
  raisable(player): player.cash + bank_value(deeds(player))
  net_worth(player): >
    player.cash + sum(s.price + level(s) * building_cost(s) - (if s.mortgaged then loan(s) else 0)
                      for s in deeds(player))
  wealthiest_players: set(p for p in players if all(net_worth(p) >= net_worth(rival) for rival in players))

  is_exchange(int given, int taken): given > 0 and taken > 0
  # One side of a trade: `lots` and `passes` go one way, `paid` and the rest come back.
  above_floor(squares lots, squares lots_back, cards passes_back, int paid): >
    any(not s.mortgaged for s in lots_back) or all(s.mortgaged for s in lots)
    or paid + sum(s.price for s in lots_back) + count(passes_back) * (pardon_price_cap - 1) > bank_value(lots)
  under_cap(cards passes, squares lots, int paid): >
    count(passes) == 0 or count(lots) > 0 or any(not c.pardon for c in passes)
    or paid <= count(passes) * (pardon_price_cap - 1)
  sale_price(squares lots, cards passes, int paid):
    - paid if count(lots) == 1 and count(passes) == 0
    - 0

  # What the bots go by.
  completes(player, square): square.kind == street and all(s == square or s.owner == player for s in members(square.group))
  spare_cash(player): player.cash - player.bot.reserve
  worth_to(player, square):
    - percent_of(square.price, player.bot.premium_percent) if completes(player, square)
    - percent_of(square.price, player.bot.bid_percent)
  worth_of(player, squares lots): sum(worth_to(player, s) - (if s.mortgaged then lift_cost(s) else 0) for s in lots)
  missing(player): set(s for s in squares if s.owner != none and s.owner != player and completes(player, s))
  # A deed is judged by who holds its group once `gained` and `lost` have changed hands.
  whole_after(player, square, squares gained, squares lost): count(members(square.group) - (deeds(player) + gained - lost)) == 0
  group_premium(player, square): square.price * (player.bot.premium_percent - player.bot.bid_percent) / 100
  gain_from(player, squares gained, squares lost): >
    worth_of(player, gained) - sum(group_premium(player, s) for s in gained if completes(player, s))
    + sum(group_premium(player, s) for s in gained if s.kind == street and whole_after(player, s, gained, lost))
  asking_price(player rival, squares sold, squares back): >
    sum(percent_of(s.price, if whole_after(rival, s, sold, back) or monopolized(s) then 200 else 110) for s in sold)
  # What a bot makes on the deeds and cards of a trade with `rival`, before any cash.
  trade_margin(player, player rival, squares gained, squares lost, cards cards_gained, cards cards_lost): >
    gain_from(player, gained, lost) - asking_price(rival, lost, gained) + 20 * count(cards_gained) - 40 * count(cards_lost)
  # The cash that a bot wants on top of `wanted` for `spare`; below 0, what it adds.
  swap_balance(player, square wanted, square spare): >
    max(spare.price - wanted.price, -trade_margin(player, wanted.owner, set(wanted), set(spare), set(), set()))

# ---------------------------------------------------------------- the rules

# A sentence is written as its event fires, so "pays" turns to "owes" where the money must first be raised.
events:
  cash_dealt_out: The bank deals each player {starting_cash as cash}.
  bills_dealt_out: The bills are {bills}.
  throws_for_seat(player):
  threw_for_a_seat(player, int first_die, int second_die): "{player} throws {first_die} and {second_die} for a seat."
  seats_settled: The order of play is {players}.
  throws(player):
  dice_settle(player, int first_die, int second_die):
  threw(player, int first_die, int second_die): "{player} throws {first_die} and {second_die}."
  follows_throw(player, int first_die, int second_die):
  throw_ends(player):
  moves(player, int steps):
  advances(player, square):
  sent_to_next(player, kind):
  passes_go(player): '{player} {if player.at == go then "reaches" else "passes"} {go}.'
  lands(player, square): >-
    {player} lands on {square}{if square == jail then ", just visiting"
    else if square.mortgaged then ", which is mortgaged" else ""}.
  drew: '{player} draws "{card}"{if card.pardon then " and keeps it." else ""}'
  arrested(player): '{player} goes to jail{if player.doubles == doubles_to_jail then " for too many doubles" else ""}.'
  released(player): "{player} leaves jail."
  stays_locked_up(player): "{player} stays in jail."
  served_time(player): "{player} has no tries left."
  gives_up_pardon(player): "{player} hands in a pardon."
  awarded(player, int amount): "{player} receives {amount as cash}."
  fined(player, int amount): '{player} {if player.cash < amount then "owes" else "pays"} {amount as cash, 0}.'    # a list turns $0 into "nothing"
  threw_for_the_rent(player, int first_die, int second_die): "{player} throws {first_die} and {second_die} for the rent."
  charged_rent(player, square, int amount): >-
    {player} {if player.cash < amount then "owes" else "pays"} {square.owner} {amount as cash} in rent.
  pays_each(player, int amount): >-
    {player} {if player.cash < amount * count(others(player)) then "owes" else "pays"} each player {amount as cash}.
  brings_present(player, player host, int amount): >-
    {player} {if player.cash < amount then "owes" else "pays"} {host} {amount as cash}.
  owes(player, player creditor, int amount):
  buys(player, square, int amount): "{player} buys {square} for {amount as cash}."
  auctioned(square): "{square} goes to auction."
  bidding_opens(square, players entrants, player leader, int opening):
  drew_no_bid(square): With no bid, {square} stays with the bank.
  orders_building(player, square):
  building_auctioned(player, square): >-
    Too few buildings are left, so one goes to auction. {player} opens at {building_cost(square) as cash}.
  builds(player, square, int amount): >-
    {player} builds {if next_is_hotel(square) then "a hotel" else "a house"} on {square} for {amount as cash}.
  cleared(square):
  hands_over(player, player receiver, squares lots, cards passes, int paid, int price):
  takes_on_mortgages(player, squares lots):
  billed_for_mortgages(player, squares lots, int amount): >-
    {player} {if player.cash < amount then "owes" else "pays"} a fee of {amount as cash} to take over {lots} under mortgage.
  eliminated: >-
    {loser} is out, and {if loser.creditor == none then "the bank" else loser.creditor.name} takes
    {deeds(loser), kept_cards(loser), loser.cash + sum(level(s) * refund(s) for s in deeds(loser)) as cash}.
  estate_passes(player debtor, player heir, squares estate):

rules:
  deal_cash:
    on: setup
    do:
      - transfer starting_cash cash from bank to p for p in players
      - cash_dealt_out()
      - bills_dealt_out() if starting_cash == sum(b.value * b.dealt for b in bills)
  choose_seats:
    on: setup
    about: The highest throw starts. Players who tie throw again for their places.
    do:
      - while: any(tied(p) for p in players)
        do:
          - let again = set(p for p in players if tied(p))
          - p.seat_score = p.seat_score * (2 * die_sides + 1) for p in players
          - throws_for_seat(p) for p in again
      - seat(p for p in players by -p.seat_score)
      - seats_settled()
  score_seat_throw:
    on: throws_for_seat
    do:
      - let dice = roll(2, die_sides)
      - player.seat_score += sum(dice)
      - threw_for_a_seat(player, dice[0], dice[1])
  choose_tokens:
    on: setup
    do: ask p token_choice for p in players
  shuffle_once:
    on: setup
    about: The decks are shuffled once. A drawn card goes to the bottom.
    do: shuffle d for d in decks

  take_turn:
    on: turn
    do:
      - ask player leave_jail if player.jailed
      - player.throws_left = 1
      - throws(player) while player.throws_left > 0
  throw_dice:
    on: throws
    do:
      - player.throws_left -= 1
      - let dice = roll(2, die_sides)
      - dice_settle(player, dice[0], dice[1])
      - throw_ends(player)
  keep_the_throw:
    on: dice_settle
    about: The dice count as they fell.
    do:
      - game.dice = first_die + second_die
      - threw(player, first_die, second_die)
  doubles_throw_again:
    on: threw
    when: first_die == second_die and not player.jailed
    do:
      - player.doubles += 1
      - player.throws_left += 1
  move_by_dice:
    on: threw
    when: not player.jailed
    do:
      - if: player.doubles == doubles_to_jail
        do: arrested(player)
        else: follows_throw(player, first_die, second_die)
  move_by_total:
    on: follows_throw
    do: moves(player, game.dice)
  negotiate:
    on: turn_ended
    about: After every turn, everyone may trade, build and mortgage.
    do:
      - game.dealing = true
      - while: game.dealing
        do:
          - game.dealing = false
          - ask p manage for p in players
  reopen_dealing:
    on: [accept, sell, cleared]
    do: game.dealing = true

  move_token:
    on: moves
    do:
      - let laps = (distance(go, player.at) + steps) / count(squares)
      - player.at = player.at + steps
      - passes_go(player) for lap in 1 .. laps
      - lands(player, player.at)
  advance_token:
    on: advances
    do: moves(player, distance(player.at, square))
  advance_with_surcharge:
    on: sent_to_next
    do:
      - player.surcharged = true
      - advances(player, first(s for s in squares if s.kind == kind by distance(player.at, s)))
      - player.surcharged = false
  pay_salary:
    on: passes_go
    do: awarded(player, salary)

  offer_deed:
    on: lands
    when: is_deed(square) and square.owner == none
    do: ask player purchase(square) if deals_with_bank(player)
  charge_rent:
    on: lands
    about: Rent is always charged in full. It cannot be waived or discounted.
    when: rent_falls_due(player, square)
    do:
      - if: player.surcharged and square.kind == utility
        do:
          - let dice = roll(2, die_sides)
          - game.dice = sum(dice)
          - threw_for_the_rent(player, dice[0], dice[1])
      - charged_rent(player, square, rent(player, square))
  charge_tax:
    on: lands
    when: square.kind == tax
    do: fined(player, square.tax)
  draw_card:
    on: lands
    when: square.kind == card_square
    do: draw player from square.deck
  send_to_jail:
    on: lands
    when: square == go_to_jail
    do: arrested(player)

  lock_up:
    on: arrested
    do:
      - player.at = jail
      - player.jailed = true
      - player.jail_misses = 0
      - player.throws_left = 0
  doubles_open_jail:
    on: threw
    about: A double frees the player, who moves by it and does not throw again.
    when: player.jailed and first_die == second_die
    do:
      - released(player)
      - moves(player, game.dice)
  miss_in_jail:
    on: threw
    when: player.jailed and first_die != second_die
    do:
      - player.jail_misses += 1
      - if: player.jail_misses >= jail_turns
        do:
          - served_time(player)
          - released(player)
          - moves(player, game.dice)
        else: stays_locked_up(player)
  forced_bail:
    on: served_time
    about: After the last miss a pardon is spent, or else bail is paid.
    do:
      - if: count(pardons(player)) > 0
        do:
          - first(pardons(player)).holder = none
          - gives_up_pardon(player)
        else: fined(player, bail_for(player))
  unlock:
    on: released
    do: player.jailed = false

  pay_award:
    on: awarded
    do: transfer amount cash from bank to player
  collect_fine:
    on: fined
    do: owes(player, none, amount)
  collect_rent:
    on: charged_rent
    do: owes(player, square.owner, amount)
  collect_present:
    on: brings_present
    do: owes(player, host, amount)
  pay_everyone:
    on: pays_each
    about: A player who cannot pay everyone pays nobody, and is bankrupt to the bank.
    do:
      - let receivers = others(player)
      - owes(player, none, amount * count(receivers))
      - transfer amount cash from bank to p for p in receivers if p in players
  settle_debt:
    on: owes
    do:
      - if: player.cash < amount
        do:
          - player.debt = amount
          - player.creditor = creditor
          - ask player raise_money(amount)
          - player.debt = 0
          - player.creditor = none
      - if: creditor == none
        do: transfer amount cash from player to bank
        else: transfer amount cash from player to creditor

  hand_out_deed:
    on: buys
    do:
      - transfer amount cash from player to bank
      - square.owner = player
  auction_deed:
    on: auctioned
    about: Everyone may bid, the player who declined included. An unsold deed stays with the bank.
    do:
      - bidding_opens(square, set(p for p in players if deals_with_bank(p)), none, opening_bid - bid_step)
      - if: game.high_bidder != none
        do: buys(game.high_bidder, square, game.high_bid)
        else: drew_no_bid(square)
  take_bids:
    on: bidding_opens
    do:
      - game.bidders = entrants
      - game.high_bidder = leader
      - game.high_bid = opening
      - while: any(p != game.high_bidder for p in game.bidders)
        do: ask p bidding(square) for p in game.bidders if p != game.high_bidder

  share_out_buildings:
    on: orders_building
    about: If the players want more buildings than are left, and too few give way, one is auctioned.
    do:
      - p.claimed = 0 for p in players
      - if: in_short_supply(player, square)
        do: ask p shortage(square) for p in others(player) if demand(p, square) > 0
      - if: sum(p.claimed for p in players) >= stock_for(square)
        do: building_auctioned(player, square)
        else: builds(player, square, building_cost(square))
  auction_building:
    on: building_auctioned
    about: The player who ordered it holds the opening bid, at list price.
    do:
      - game.building_sale = true
      - bidding_opens(square, set(p for p in players if p == player or p.claimed > 0), player, building_cost(square))
      - game.building_sale = false
      - if: game.high_bidder == player
        do: builds(player, square, game.high_bid)
        else: ask game.high_bidder placement(square, game.high_bid)
  put_up_building:
    on: builds
    do:
      - transfer amount cash from player to bank
      - if: next_is_hotel(square)
        do:
          - cleared(square)
          - transfer 1 hotels from bank to square
        else: transfer 1 houses from bank to square
  return_buildings:
    on: cleared
    do:
      - transfer square.houses houses from square to bank
      - transfer square.hotels hotels from square to bank

  deliver_trade:
    on: hands_over
    do:
      - transfer paid cash from player to receiver
      - c.holder = receiver for c in passes
      - for: s in lots
        do:
          - s.owner = receiver
          - s.traded = true
          - s.traded_for = price
  charge_transfer_fee:
    on: takes_on_mortgages
    about: The fees on all the deeds fall due together. A mortgage lifted on the spot then costs no second fee.
    when: transfer_fees(lots) > 0
    do:
      - let pledged = set(s for s in lots if s.mortgaged)
      - billed_for_mortgages(player, pledged, transfer_fees(pledged))
      - owes(player, none, transfer_fees(pledged))
      - ask player mortgaged_deed(s) for s in pledged if s.owner == player
  forget_refused_offers:
    on: [hands_over, estate_passes]
    about: Once a trade or a bankruptcy has moved deeds, a bot may try a refused offer again.
    do:
      - for: s in squares
        do:
          - s.refused_price = 0
          - s.refused_swaps = set()

  wind_up:
    on: eliminated
    do:
      - let estate = deeds(loser)
      - transfer level(s) * refund(s) cash from bank to loser for s in estate
      - cleared(s) for s in estate
      - s.owner = loser.creditor for s in estate
      - c.holder = loser.creditor for c in kept_cards(loser)
      - estate_passes(loser, loser.creditor, estate)
  estate_to_player:
    on: estate_passes
    when: heir != none
    do: transfer debtor.cash cash from debtor to heir
  estate_to_bank:
    on: estate_passes
    when: heir == none
    do:
      - transfer debtor.cash cash from debtor to bank
      - s.mortgaged = false for s in estate
  last_one_standing:
    on: estate_passes
    when: count(players) == 1
    do: win first(players)
  estate_fees:
    on: estate_passes
    when: heir != none
    do: takes_on_mortgages(heir, estate)
  estate_auction:
    on: estate_passes
    when: heir == none
    do: auctioned(s) for s in estate

# ---------------------------------------------------------------- the choices

decisions:
  token_choice:
    ask: Pick a token.
    default: choose_token(t) for t in tokens
  leave_jail:
    ask: You are in jail, with {jail_turns - player.jail_misses} of {jail_turns} tries for a double left.
    default: try_for_doubles
  purchase(square):
    ask: "{square} is for sale at {square.price as cash}."
    default: decline
  bidding(square):
    ask: >-
      {if game.building_sale then "A building" else square.name} is up for auction.
      The least you can bid is {game.high_bid + bid_step as cash}.
    default: drop_out
  manage:
    ask: Any business before the next throw?
    default: done
  shortage(square):
    ask: '{if next_is_hotel(square) then "Hotels" else "Houses"} are running out, with {stock_for(square)} left. Do you want any?'
    default: give_way
  placement(square ordered, int amount):
    ask: Where does the building go?
    default: place(s) for s in sites(player, ordered)
  mortgaged_deed(square):
    ask: "{square} comes with a mortgage. Lifting it costs {lift_cost_after_fee(square) as cash} now, or {lift_cost(square) as cash} later."
    default: keep_mortgage
  proposal(player proposer, squares give, squares take, cards give_cards, cards take_cards, int give_cash, int take_cash):
    ask: >-
      {proposer} offers you {give, give_cards, give_cash as cash} for {take, take_cards, take_cash as cash}.{if
      any(s.mortgaged for s in give) then " You would take on a mortgage, and pay its fee." else ""}
    default: reject
  raise_money(int amount):
    ask: You owe {amount as cash} and have {player.cash as cash}.
    default:
      settle: pay
      give_up: go_bankrupt
      pledge_odd_deeds: mortgage(s) for s in deeds(player) if not monopolized(s) by s.price
      pledge_any_deed: mortgage(s) for s in deeds(player) by s.price
      sell_a_building: sell(s) for s in deeds(player) by s.price
      sell_a_group: sell_down(s.group, 0) for s in deeds(player) by s.price

actions:
  choose_token:
    name: Choose a token
    log: "{player} takes the {token}."
    during: token_choice
    args:
      token: {in: tokens, name: Token}
    require:
      token_free:
        holds: not any(p.token == token for p in players)
        about: The {token} is taken.
    do: player.token = token

  pay_bail:
    name: Pay bail
    log: "{player} asks for bail."
    during: leave_jail
    require:
      affordable:
        holds: player.cash >= bail_for(player)
        about: Bail is {bail_for(player) as cash}, and you have {player.cash as cash}.
    do:
      - fined(player, bail_for(player))
      - released(player)
  use_pardon:
    name: Use a pardon
    log: "{player} hands in a pardon."
    during: leave_jail
    require:
      has_pardon:
        holds: count(pardons(player)) > 0
        about: You hold no pardon.
    do:
      - first(pardons(player)).holder = none
      - released(player)
  try_for_doubles:
    name: Try for a double
    during: leave_jail

  # The events `buys` and `builds` tell of a purchase, so `buy`, `build` and `place` log only what those leave out.
  buy:
    name: Buy
    log: '{if completes(player, square) then "It is the last deed of a group." else ""}'
    during: purchase
    require:
      affordable:
        holds: player.cash >= square.price
        about: "{square} costs {square.price as cash}, and you have {player.cash as cash}."
    do: buys(player, square, square.price)
  decline:
    name: Decline
    log: "{player} does not buy it."
    during: purchase
    do: auctioned(square)
  bid:
    name: Bid
    log: "{player} bids {amount as cash}."
    during: bidding
    args:
      amount: {in: game.high_bid + bid_step .. player.cash, name: Your bid}
    do:
      - game.high_bid = amount
      - game.high_bidder = player
  drop_out:
    name: Drop out
    log: "{player} drops out."
    during: bidding
    do: game.bidders -= set(player)

  build:
    name: Build
    log: '{if in_short_supply(player, site) then "The bank is running short, so the others are asked first." else ""}'
    during: manage
    again: true
    args:
      site: {in: deeds(player), name: Street}
    require:
      street_only:
        holds: site.kind == street
        about: Only a street can be built on.
      whole_group:
        holds: monopolized(site)
        about: To build on {site} you also need {members(site.group) - deeds(player)}.
      group_unmortgaged:
        holds: developable(site)
        about: Nothing can be built in a group that has a mortgage.
      not_full:
        holds: site.hotels == 0
        about: "{site} has its hotel already."
      evenly:
        holds: builds_evenly(site)
        about: A group is built up evenly, so build on {set(s for s in members(site.group) if level(s) < level(site))} first.
      in_stock:
        holds: stock_for(site) > 0
        about: The bank has no {if next_is_hotel(site) then "hotels" else "houses"} left.
      affordable:
        holds: player.cash >= building_cost(site)
        about: Building on {site} costs {building_cost(site) as cash}, and you have {player.cash as cash}.
    do: orders_building(player, site)
  claim:
    name: Ask for buildings
    log: "{player} asks for {number} too."
    during: shortage
    args:
      number: {in: "1 .. demand(player, square)", name: How many}
    do: player.claimed = number
  give_way:
    name: Give way
    during: shortage
  place:
    name: Place the building
    log: "{player} wins the auction."
    during: placement
    args:
      site: {in: "sites(player, ordered)", name: Street}
    do: builds(player, site, max(amount, building_cost(site)))
  sell:
    name: Sell a building
    log: '{player} sells {if site.hotels > 0 then "the hotel" else "a house"} on {site} for {refund(site) as cash}.'
    during: [manage, purchase, bidding, leave_jail, raise_money]
    again: true
    args:
      site: {in: deeds(player), name: Street}
    require:
      no_building_sale:
        holds: not game.building_sale
        about: No building can be sold while one is being auctioned.
      has_building:
        holds: level(site) > 0
        about: Nothing stands on {site}.
      evenly:
        holds: sells_evenly(site)
        about: A group is sold off evenly, so sell from {set(s for s in members(site.group) if level(s) > level(site))} first.
      in_stock:
        holds: site.hotels == 0 or bank.houses >= houses_per_hotel
        about: A hotel turns back into {houses_per_hotel} houses, and the bank has {bank.houses}. Sell the group down instead.
    do:
      - transfer refund(site) cash from bank to player
      - if: site.hotels > 0
        do:
          - cleared(site)
          - transfer houses_per_hotel houses from bank to site
        else: transfer 1 houses from site to bank
  sell_down:
    name: Sell down a group
    log: >-
      {player} sells the {group} group down to {keep} {if keep == 1 then "house" else "houses"}
      for {(sum(level(s) for s in members(group)) - keep) * refund(first(members(group))) as cash}.
    about: Sells a group's buildings at one stroke, down to some houses. This is how hotels come down in a shortage.
    during: [manage, purchase, bidding, leave_jail, raise_money]
    again: true
    args:
      group: {in: set(s.group for s in deeds(player) if level(s) > 0), name: Group}
      keep: {in: 0 .. houses_per_hotel * count(members(group)), name: Houses to keep}
    require:
      no_building_sale:
        holds: not game.building_sale
        about: No building can be sold while one is being auctioned.
      sells_something:
        holds: keep < sum(level(s) for s in members(group))
        about: Keeping {keep} would sell nothing.
      hotels_or_all:
        holds: keep == 0 or any(s.hotels > 0 for s in members(group))
        about: Without a hotel in the group, sell its houses one by one or all at once.
      in_stock:
        holds: keep <= bank.houses + sum(s.houses for s in members(group))
        about: There are houses enough to keep only {bank.houses + sum(s.houses for s in members(group))}.
    do:
      - let lots = members(group)
      - transfer (sum(level(s) for s in lots) - keep) * refund(first(lots)) cash from bank to player
      - cleared(s) for s in lots
      - transfer 1 houses from bank to first(s for s in lots by s.houses, -s.rent[0]) for house in 1 .. keep

  mortgage:
    name: Mortgage
    log: "{player} mortgages {deed} for {loan(deed) as cash}."
    during: [manage, purchase, bidding, leave_jail, raise_money]
    again: true
    args:
      deed: {in: deeds(player), name: Deed}
    require:
      not_mortgaged:
        holds: not deed.mortgaged
        about: "{deed} is mortgaged already."
      group_unbuilt:
        holds: not built_on(deed.group)
        about: Sell the buildings of the {deed.group} group first.
      keeps_site:
        holds: not (game.building_sale and developable(deed))
        about: A street that could take the building cannot be mortgaged during its auction.
    do:
      - deed.mortgaged = true
      - transfer loan(deed) cash from bank to player
  unmortgage:
    name: Lift a mortgage
    log: "{player} lifts the mortgage on {deed} for {lift_cost(deed) as cash}."
    during: manage
    again: true
    args:
      deed: {in: deeds(player), name: Deed}
    require:
      is_mortgaged:
        holds: deed.mortgaged
        about: "{deed} is not mortgaged."
      affordable:
        holds: player.cash >= lift_cost(deed)
        about: Lifting it costs {lift_cost(deed) as cash}, and you have {player.cash as cash}.
    do:
      - transfer lift_cost(deed) cash from player to bank
      - deed.mortgaged = false
  lift_mortgage:
    name: Lift it now
    log: "{player} lifts the mortgage on {square} for {lift_cost_after_fee(square) as cash}."
    during: mortgaged_deed
    require:
      affordable:
        holds: player.cash - player.debt >= lift_cost_after_fee(square)
        about: Lifting it costs {lift_cost_after_fee(square) as cash}, and you can spare {max(0, player.cash - player.debt) as cash}.
    do:
      - transfer lift_cost_after_fee(square) cash from player to bank
      - square.mortgaged = false
  keep_mortgage:
    name: Keep the mortgage
    during: mortgaged_deed

  offer:
    name: Offer a trade
    log: "{player} offers {partner} {give, give_cards, give_cash as cash} for {take, take_cards, take_cash as cash}."
    about: A trade is between two players and happens at once, so it cannot carry a promise.
    during: [manage, raise_money]
    again: true
    args:
      partner: {in: others(player), name: Trade with}
      give: {in: subset of deeds(player), name: Deeds you give}
      take: {in: subset of deeds(partner), name: Deeds you get}
      give_cards: {in: subset of kept_cards(player), name: Cards you give}
      take_cards: {in: subset of kept_cards(partner), name: Cards you get}
      give_cash: {in: 0 .. player.cash, name: Cash you give}
      take_cash: {in: 0 .. partner.cash, name: Cash you get}
    require:
      patience:
        holds: player.offers_made < offers_per_turn * (if player.debt > 0 then count(others(player)) else 1)
        about: You have no offers left this turn.
      no_gift:
        holds: is_exchange(count(give) + count(give_cards) + give_cash, count(take) + count(take_cards) + take_cash)
        about: Gifts are forbidden, so each side must give something.
      no_loan:
        holds: give_cash == 0 or take_cash == 0
        about: Loans are forbidden, so cash can go only one way.
      group_unbuilt:
        holds: not any(built_on(s.group) for s in give + take)
        about: "{set(s for s in give + take if built_on(s.group))} cannot be traded while the group has buildings."
      deed_price_floor:
        holds: >
          above_floor(give, take, take_cards, take_cash - give_cash)
          and above_floor(take, give, give_cards, give_cash - take_cash)
        about: An unmortgaged deed must sell for more than its mortgage value.
      pardon_price:
        holds: under_cap(give_cards, give, take_cash) and under_cap(take_cards, take, give_cash)
        about: A pardon must sell for less than {pardon_price_cap as cash}.
      no_resale:
        holds: >
          all(s.traded_for > 0 and s.traded_for == sale_price(give + take, give_cards + take_cards, give_cash + take_cash)
              for s in give + take if s.traded)
        about: A deed that was traded this turn can be sold on only by itself, for the same cash price.
      fees_covered:
        holds: >
          player.cash + take_cash - give_cash >= transfer_fees(take)
          and partner.cash + give_cash - take_cash >= transfer_fees(give)
        about: Whoever gets a mortgaged deed must be left with the cash for its fee.
      clears_debt:
        holds: >
          raisable(player) + take_cash - give_cash + bank_value(take) - bank_value(give) - transfer_fees(take) >= player.debt
        about: You owe {player.debt as cash}, and could not raise it after this trade.
    do:
      - player.offers_made += 1
      - ask partner proposal(player, give, take, give_cards, take_cards, give_cash, take_cash)
  accept:
    name: Accept
    log: "{player} accepts."
    during: proposal
    do:
      - let price = sale_price(give + take, give_cards + take_cards, give_cash + take_cash)
      - hands_over(proposer, player, give, give_cards, give_cash, price)
      - hands_over(player, proposer, take, take_cards, take_cash, price)
      - takes_on_mortgages(player, give)
      - takes_on_mortgages(proposer, take)
  reject:
    name: Refuse
    log: "{player} refuses."
    about: The refusal is noted, so that no bot makes the same offer again.
    during: proposal
    do:
      - s.refused_swaps += give for s in take
      - s.refused_price = max(s.refused_price, give_cash) for s in take if count(give) == 0
  done:
    name: Done
    during: manage

  pay:
    name: Pay
    log: "{player} pays the {amount as cash}."
    during: raise_money
    require:
      affordable:
        holds: player.cash >= amount
        about: You are {amount - player.cash as cash} short.
  go_bankrupt:
    name: Go bankrupt
    log: "{player} cannot raise {amount as cash} and is bankrupt."
    during: raise_money
    require:
      cannot_pay:
        holds: raisable(player) < amount
        about: You can still raise {raisable(player) as cash}, which covers the debt.
    do: eliminate player

# ---------------------------------------------------------------- what must always hold

invariants:
  playable_params:
    holds: die_sides >= 2 and doubles_to_jail >= 1 and bid_step >= 1 and houses_per_hotel in 1 .. 4
    about: Dice need two sides, jail a double, a bid a step, and a hotel one to four houses.
  six_rents:
    for: s in squares if s.kind == street
    holds: count(s.rent) == 6
    about: A street lists its rent bare, with one to four houses, and with a hotel.
  rent_for_every_count:
    for: s in squares if s.kind == railroad or s.kind == utility
    holds: count(s.rent) >= count(members(s.group))
    about: A railroad or utility lists a rent for each number of its group that one player can own.
  card_squares_have_decks:
    for: s in squares if s.kind == card_square
    holds: s.deck != none
    about: A card square names the deck it draws from.
  deeds_are_complete:
    for: s in squares if s.kind == street or s.kind == railroad or s.kind == utility
    holds: s.group != none and s.price > 0
    about: A deed has a group and a price.
  rents_rise:
    for: s in squares
    holds: all(s.rent[i - 1] <= s.rent[i] for i in 1 .. count(s.rent) - 1)
    about: Rent does not fall as a deed is improved.
    level: warning
  building_limits:
    for: s in squares
    holds: s.houses <= houses_per_hotel and s.hotels <= 1 and s.houses * s.hotels == 0
    about: A street holds some houses or one hotel, never both.
  built_on_monopolies:
    for: s in squares if level(s) > 0
    holds: developable(s)
    about: Buildings stand only on a whole group with no mortgage.
  built_evenly:
    for: s in squares if level(s) > 0
    holds: all(level(s) - level(t) <= 1 for t in members(s.group))
    about: No street is more than one building ahead of another in its group.
  mortgages_have_owners:
    for: s in squares if s.mortgaged
    holds: s.owner != none
    about: The bank holds no mortgaged deed.
  prisoners_are_in_jail:
    for: p in players if p.jailed
    holds: p.at == jail
    about: A prisoner's token is on the jail square.
  bankrupts_keep_nothing:
    for: p in everyone - players
    holds: p.cash == 0 and count(deeds(p)) == 0 and count(kept_cards(p)) == 0
    about: A player who is out has no cash, deed or card.

metrics:
  throws_ended_on:
    about: Throws that left the player free, by the square where the token came to rest.
    on: throw_ends
    when: not player.jailed
    by: player.at
  throws_ended_in_jail:
    about: Throws that left the player in jail.
    on: throw_ends
    when: player.jailed
  rent_charged:
    about: Rent charged, by square, whether or not it could be paid.
    on: charged_rent
    by: square
    add: amount
  buildings_built:
    about: Houses and hotels put up, by group.
    on: builds
    by: square.group
  building_auctions:
    about: Buildings auctioned in a shortage.
    on: building_auctioned
  trades:
    about: Offers that were accepted.
    on: accept

# ---------------------------------------------------------------- the computer's players

bots:
  trader:
    about: Keeps a little cash in hand, bids up to the list price, and pays well to complete a group.
    reserve: 150
    bid_percent: 100
    premium_percent: 250
  cautious:
    about: Keeps plenty of cash in hand, and bids below the list price.
    reserve: 400
    bid_percent: 80
    premium_percent: 200
  bold:
    about: Spends nearly everything, and bids above the list price.
    reserve: 20
    bid_percent: 130
    premium_percent: 300

# `manage` is put to every player after every turn. Tests of the square alone come first, as they narrow a whole set at once.
tactics:
  leave_jail:
    hide_from_rents: try_for_doubles if any(level(s) > 0 for s in squares if s.owner != player)
    spend_pardon: use_pardon
    buy_time: pay_bail
  purchase:
    buy_if_spare: buy if spare_cash(player) >= square.price or completes(player, square)
  bidding:
    raise: >
      bid(game.high_bid + max(10, bid_step))
      if square.owner == none and game.high_bid + max(10, bid_step) <= min(worth_to(player, square), spare_cash(player))
  manage:
    free_monopoly: unmortgage(s) for s in deeds(player) if s.mortgaged and monopolized(s) and spare_cash(player) >= lift_cost(s)
    build_up: >
      build(s) for s in deeds(player)
      if developable(s) and s.hotels == 0 and spare_cash(player) >= building_cost(s) by level(s)
    free_deed: unmortgage(s) for s in deeds(player) if s.mortgaged and spare_cash(player) >= 2 * lift_cost(s)
    swap: >
      offer(partner = s.owner, take = set(s), give = set(t),
            give_cash = max(0, -swap_balance(player, s, t)), take_cash = max(0, swap_balance(player, s, t)))
      if player == current for s in missing(player) for t in missing(s.owner)
      if t.owner == player and t.group != s.group and t not in s.refused_swaps
    buy_out: >
      offer(partner = s.owner, take = set(s), give_cash = worth_to(player, s))
      if player == current for s in missing(player)
      if spare_cash(player) >= worth_to(player, s) and worth_to(player, s) > s.refused_price
  shortage:
    claim_all: claim(demand(player, square)) if spare_cash(player) > 200
  proposal:
    fair_deal: accept if trade_margin(player, proposer, give, take, give_cards, take_cards) + give_cash - take_cash >= 0

# ---------------------------------------------------------------- what the table shows

view:
  place: player.at
  rank: net_worth(player)
  color: if is_deed(square) then square.group.color else ""
  owner: square.owner
  dimmed: square.mortgaged
  marks: >-
    {if square.hotels > 0 then "H" else if square.houses == 0 then "" else if square.houses == 1 then "1h"
    else if square.houses == 2 then "2h" else if square.houses == 3 then "3h" else "4h"}
  details:
    group: {name: Group, show: "{square.group}", when: is_deed(square)}
    price: {name: Price, show: "{square.price as cash}", when: is_deed(square)}
    owner:
      name: Owner
      show: '{if square.owner == none then "the bank" else square.owner.name}{if square.mortgaged then " (mortgaged)" else ""}'
      when: is_deed(square)
    buildings:
      name: Buildings
      show: '{max(square.houses, square.hotels)} {if square.hotels > 0 then "hotel" else if square.houses == 1 then "house" else "houses"}'
      when: level(square) > 0
    rent:
      name: Rent
      show: "{square.rent[0] as cash}, or {square.rent[0] * monopoly_factor as cash} with the whole group"
      when: square.kind == street
    one_house: {name: With 1 house, show: "{square.rent[1] as cash}", when: square.kind == street}
    two_houses: {name: With 2 houses, show: "{square.rent[2] as cash}", when: square.kind == street and houses_per_hotel >= 2}
    three_houses: {name: With 3 houses, show: "{square.rent[3] as cash}", when: square.kind == street and houses_per_hotel >= 3}
    four_houses: {name: With 4 houses, show: "{square.rent[4] as cash}", when: square.kind == street and houses_per_hotel >= 4}
    hotel: {name: With a hotel, show: "{square.rent[5] as cash}", when: square.kind == street}
    railroad_rent: {name: Rent, show: "{square.rent as cash}, by the number held", when: square.kind == railroad}
    utility_rent: {name: Rent, show: "{square.rent} times the throw, by the number held", when: square.kind == utility}
    building_cost: {name: Each building, show: "{building_cost(square) as cash}", when: square.kind == street}
    mortgage: {name: Mortgage, show: "{loan(square) as cash}, and {lift_cost(square) as cash} to lift", when: is_deed(square)}
    tax: {name: Tax, show: "{square.tax as cash}", when: square.kind == tax}
    salary: {name: Salary, show: "{salary as cash}", when: square == go}
    bail: {name: Bail, show: "{bail as cash}", when: square == jail}
    prisoners: {name: Prisoners, show: "{set(p for p in players if p.jailed)}", when: square == jail}
  standings:
    cash: {name: Cash, show: "{player.cash as cash}"}
    worth: {name: Worth, show: "{net_worth(player) as cash}"}
    deeds: {name: Deeds, show: "{count(deeds(player))}"}
    jailed: {name: Jail, show: "{player.jailed}", when: player.jailed and player in players}
  holdings:
    token: {name: Token, show: "{player.token}", when: player.token != none}
    place: {name: Square, show: '{player.at}{if player.jailed then " (a prisoner)" else ""}'}
    cash: {name: Cash, show: "{player.cash as cash}"}
    deeds: {name: Deeds, show: "{set(s for s in deeds(player) if not s.mortgaged)}"}
    mortgaged:
      name: Mortgaged
      show: "{set(s for s in deeds(player) if s.mortgaged)}"
      when: any(s.mortgaged for s in deeds(player))
    groups:
      name: Whole groups
      show: "{set(s.group for s in deeds(player) if monopolized(s))}"
      when: any(monopolized(s) for s in deeds(player))
    houses: {name: Houses, show: "{sum(s.houses for s in deeds(player))}", when: any(s.houses > 0 for s in deeds(player))}
    hotels: {name: Hotels, show: "{sum(s.hotels for s in deeds(player))}", when: any(s.hotels > 0 for s in deeds(player))}
    cards: {name: Cards, show: "{kept_cards(player)}", when: count(kept_cards(player)) > 0}
    worth: {name: Worth, show: "{net_worth(player) as cash}"}
  stock:
    houses: {name: Houses, show: "{bank.houses}"}
    hotels: {name: Hotels, show: "{bank.hotels}"}
    deeds: {name: Deeds, show: "{count(s for s in squares if is_deed(s) and s.owner == none)}"}
  windows: {manage: true}
  confirm: {go_bankrupt: true}

# ---------------------------------------------------------------- the tests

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
