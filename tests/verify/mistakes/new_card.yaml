# --games 4
extends: official
decks:
  chance:
    cards:
      lottery:
        name: A lottery.
        do: awarded(player, player.at.rent[7])  # error: index-out-of-range
