# division-by-zero: the log tells what share of a tenant's cash a hotel's rent is, and the tenant may have nothing.
extends: official
events:
  hotel_bill(player, int amount): "That is {amount * 100 / player.cash}% of what {player} has."
rules:
  tell_share:
    on: charged_rent
    before: collect_rent
    when: square == boardwalk and square.hotels > 0
    do: hotel_bill(player, amount)
scenarios:
  the bug is real:
    given:
      - s.owner = bob for s in members(dark_blue)
      - transfer 1 hotels from bank to s for s in members(dark_blue)
      - transfer 1500 cash from ann to bank
      - ann.at = short_line
    steps: roll 1 3
    expect: true
