# overflow: a streak of laps without a visit to jail triples a score each time.
extends: official
state: {player: {streak: int, score: {type: int, initial: 1}}}
rules:
  lap:
    on: passes_go
    do: [player.streak += 1, player.score = player.score * 3]
  caught:
    on: arrested
    do: [player.streak = 0, player.score = 1]
scenarios:
  the bug is real:
    given: [ann.streak = 39, ann.score = 4052555153018976267, ann.at = park_place]
    steps: roll 1 2
    expect: true
