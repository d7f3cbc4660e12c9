name: Slow
about: Each turn works through many of the steps that a turn is allowed, and nobody ever wins.
state: {game: {total: int}}
rules:
  toil:
    on: turn
    do:
      - for: i in 1 .. 1000
        do: game.total = (game.total + i * j) % 1009 for j in 1 .. 100
