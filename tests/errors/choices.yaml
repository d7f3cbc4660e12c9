extends: official
state:
  player:
    hand: {type: int, secret: true}
actions:
  wave:
    during: manag  # error: unknown-name "`manage`"
    log: "{player} waves at {square}."
    do: awarded(player, square.price)
tactics:
  manage:
    greet: wave
    wrong_time: buy  # error: not-on-offer
    peek: done if any(p.hand > 0 for p in players)  # error: secret
  purchase:
    peek_by_formula: buy if best_hand > 0  # error: secret
formulas:
  best_hand: max(p.hand for p in players)
