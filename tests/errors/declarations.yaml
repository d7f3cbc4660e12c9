extends: official
params:
  jail: 5  # error: duplicate "already a square"
  free parking: 5  # error: bad-name "`free_parking`"
  from: 1  # error: bad-name "keyword"
  ping: pong + 1  # error: cycle
  pong: ping + 1
  stake: current.cash  # error: not-constant
formulas:
  rent(square): 5  # error: signature "write just `rent:`"
  twice(amount): amount * 2  # error: unknown-name "`int amount`"
  thrice(amount int): amount * 3  # error: unknown-name "the type goes first"
  half(int n,): n / salery  # error: syntax "signature"  # error: unknown-name "`salary`"
  forever(int n): forever(n)  # error: cycle
events:
  tipped(player, int amount: "{player} is tipped."  # error: syntax "still open"
  buy(player):
actions:
  buy: {again: maybe}  # error: duplicate "already an event"  # error: wrong-value
tables:
  pets:  # error: missing-key
    rows: [rex]
rules:
  uses_them_all:
    on: tipped
    do: awarded(player, amount + twice(jail) + thrice(stake) + half(2) + forever(ping)) if rex in pets
