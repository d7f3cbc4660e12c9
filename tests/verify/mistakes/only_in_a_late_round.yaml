# --games 2
extends: official
rules:
  late:
    on: round_ended
    when: round_number == 20
    do: awarded(current, -1)  # error: negative-transfer
