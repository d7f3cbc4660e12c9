# not-enough: a lottery pays five sixes from a pot that may hold less than the prize.
extends: official
actions:
  play_lottery:
    during: manage
    require: {ticket: player.cash >= 10}
    do:
      - transfer 10 cash from player to game
      - transfer 5000 cash from game to player if sum(roll(5, 6)) == 30
scenarios:
  the bug is real:
    steps: [roll 4 6, ann play_lottery, roll 6 6 6 6 6]
    expect: true
