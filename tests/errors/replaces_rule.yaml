extends: official
remove: rules.charge_tax
rules:
  pay_salary:  # warning: replaces-rule "choose another name"
    on: passes_go
    do: awarded(player, 5)
  charge_tax:
    on: lands
    do: fined(player, 1)
  unlock:
    do: player.jailed = false
  reopen_dealing:
    on: [accept, sell]
