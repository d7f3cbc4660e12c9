# --games 1
extends: official
rules:
  kind_landlord:
    on: lands
    when: square.owner.jailed  # error: none
    do: awarded(player, 10)
