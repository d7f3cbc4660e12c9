extends: official
rules:
  charge_rnt:  # error: missing-key "did you mean to change `charge_rent`"
    when: not square.owner.jailed
  tip:  # error: missing-key "`on: lands`"
    do: awarded(player, 5)
state:
  player:
    jaild: {initial: true}  # error: missing-key "`jailed`"
actions:
  biuld:  # error: missing-key "`build`"
    require: {rich: player.cash > site.price}
decisions:
  wager:  # error: missing-key "default"
    ask: How much?
formulas:
  empty:  # error: missing-key
