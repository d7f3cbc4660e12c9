# not-enough: a claim is paid from a fund that only covers it while few players have claimed.
extends: official
state: {player: {insured: bool}}
actions:
  insure:
    during: manage
    require: {once: not player.insured, affordable: player.cash >= 100}
    do: [transfer 100 cash from player to game, player.insured = true]
rules:
  seed_fund: {on: setup, do: transfer 1000 cash from bank to game}
  claim_repairs:
    on: drew
    when: player.insured and card == street_repairs and repairs(player, 40, 115) > 600
    do: [transfer 700 cash from game to player, player.insured = false]
scenarios:
  the bug is real:
    given:
      - s.owner = ann for s in members(pink) + members(red)
      - transfer 1 hotels from bank to s for s in deeds(ann)
      - ann.insured = true
      - transfer 400 cash from game to bank
      - ann.at = jail
    steps: [roll 3 4, draw street_repairs]
    expect: true
