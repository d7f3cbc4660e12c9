# none: the log congratulates a player with 25,000 on beating the runner-up's best street, which may not exist.
extends: official
events:
  crowned(player): >-
    {player} is a tycoon, ahead of the owner of
    {first(s for s in squares if s.owner != none and s.owner != player and s.hotels > 0).name}.
rules:
  crown:
    on: passes_go
    when: player.cash >= 25000
    do: crowned(player)
scenarios:
  the bug is real:
    given: [transfer 24000 cash from bank to ann, ann.at = park_place]
    steps: roll 1 2
    expect: true
