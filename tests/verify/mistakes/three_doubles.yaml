# --games 6
extends: official
rules:
  speeding:
    on: arrested
    when: player.doubles == 3
    do: transfer 9000 cash from player to bank  # error: not-enough
