# overflow: a loyalty score is multiplied at each mortgage in one turn, and 14 in a turn pass 64 bits.
extends: official
state: {player: {loyalty: {type: int, initial: 1, per: turn}}}
rules:
  loyal: {on: mortgage, do: player.loyalty = player.loyalty * 25}
scenarios:
  the bug is real:
    given: [baltic.owner = ann, ann.loyalty = 1490116119384765625]
    steps: [roll 4 6, ann mortgage(baltic)]
    expect: true
