extends: official
rules:
  charge_tax:
    on: passes_go  # error: unknown-name "`rules.charge_tax.on` breaks"
actions:
  decline:
    args:
      heir: others(player)  # error: wrong-arguments "`actions.decline.args.heir` breaks"
