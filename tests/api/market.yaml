name: Market
players: 2 .. 3
params: {purse: 200, goal: 3, generous: false}
resources:
  coins: {supply: unlimited, show: "{}c"}
tables:
  goods: {type: good, rows: {fig: {name: Fig}, nut: {name: Nut}, oat: {name: Oat}}}
decks:
  news:
    cards: [n1, n2, n3, n4, n5, n6, n7, n8]
state:
  game: {die: int, read: card}
  player: {stock: goods, points: int, hidden: {type: int, secret: true}}
events:
  turn: "{player} begins."
  rolled(player, int die): "{player} rolls {die}."
rules:
  deal:
    on: setup
    do:
      - transfer purse coins from bank to p for p in players
      - shuffle news
  trade:
    on: turn
    do:
      - game.die = sum(roll(1, 1000))
      - rolled(player, game.die)
      - draw player from news
      - ask player stall(10)
  remember: {on: drew, do: game.read = card}
decisions:
  stall(int price): {ask: "Each costs {price as coins}.", default: rest}
  never: {default: unheard}
actions:
  rest: {during: stall, log: "{player} rests."}
  unheard: {during: never}
  take:
    during: stall
    again: true
    args: {lot: subset of goods - player.stock}
    require:
      something: count(lot) > 0
      affordable: {holds: player.coins >= price * count(lot), about: "That costs {price * count(lot) as coins}."}
    do:
      - transfer price * count(lot) coins from player to bank
      - player.stock += lot
  give:
    during: stall
    args:
      friend: set(p for p in players if p != player)
      amount: 1 .. min(player.coins, friend.coins)
    require:
      round_sum: amount % 5 == 0
    do: transfer amount coins from player to friend
  hide:
    during: stall
    secret: true
    log: "{player} hides a number."
    args: {number: 0 .. 120}
    do: player.hidden = number
  score:
    during: stall
    do:
      - player.points += 1
      - win player if player.points == goal
  resign: {during: stall, do: eliminate player}
tactics:
  stall: {press_on: score}
bots: [keen, idle]
