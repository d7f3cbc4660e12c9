# limit: snake eyes onto a mortgaged utility of one's own lands there again, for ever.
extends: official
rules:
  echo:
    on: lands
    when: square.kind == utility and square.owner == player and square.mortgaged and game.dice == 2
    do: lands(player, square)
scenarios:
  the bug is real:
    given: [electric.owner = ann, electric.mortgaged = true, ann.at = jail]
    steps: roll 1 1
    expect: true
