# --games 1
extends: official
rules:
  entry_fee:
    on: setup
    before: deal_cash
    do: transfer 10 cash from p to bank for p in players  # error: not-enough
