# division-by-zero: a consolation for a rent that takes a player's last dollar is divided by their unmortgaged deeds.
extends: official
rules:
  consolation:
    on: charged_rent
    before: collect_rent
    when: player.cash == amount and amount >= 500
    do: awarded(player, 100 / count(s for s in deeds(player) if not s.mortgaged))
scenarios:
  the bug is real:
    given:
      - s.owner = bob for s in members(dark_blue)
      - transfer 2 houses from bank to s for s in members(dark_blue)
      - transfer 900 cash from ann to bank
      - ann.at = short_line
    steps: roll 1 3
    expect: true
