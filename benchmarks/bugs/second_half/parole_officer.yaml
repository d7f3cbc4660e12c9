# none: a prisoner's third stay in a row is reported to the owner of Electric Company, who may be nobody.
extends: official
state: {player: {stays: int}}
rules:
  long_stay:
    on: served_time
    do:
      - player.stays += 1
      - transfer 10 cash from bank to electric.owner if player.stays >= 3
scenarios:
  the bug is real:
    given: [arrested(ann), ann.jail_misses = 2, ann.stays = 2]
    steps: roll 4 6
    expect: true
