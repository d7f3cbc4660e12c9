name: Hidden numbers
about: Each is dealt a secret number, and seals another. Then a card that nobody has seen picks the winner.
players: 2 .. 2
decks:
  fates:
    cards:
      fate_a: {do: game.fate = 0}
      fate_b: {do: game.fate = 1}
      fate_c: {do: game.fate = 2}
      fate_d: {do: game.fate = 3}
      fate_e: {do: game.fate = 4}
state:
  game: {fate: int}
  player: {dealt: {type: int, secret: true}, sealed: {type: int, secret: true}}
events: {ready(player): "{player} has a number."}
rules:
  deal:
    on: setup
    do: [shuffle fates, "p.dealt = 700000 + 1000 * roll(1, 99)[0] for p in players", ready(p) for p in players]
  play:
    on: turn
    do:
      - ask player sealing
      - if: turn_number == 4
        do: [draw player from fates, win player if game.fate < 2, win first(players - set(player))]
decisions: {sealing: {default: seal(0)}}
actions:
  seal: {during: sealing, secret: true, args: {number: 0 .. 999999}, log: "{player} seals a number.", do: player.sealed = number}
view:
  holdings:
    dealt: {name: Dealt, show: "{player.dealt}"}
    sealed: {name: Sealed, show: "{player.sealed}"}
