# index-out-of-range: bail rises by a table that ends at the 24th arrest.
extends: official
columns: {square: {bails: ints}}
board:
  jail: {bails: [50, 50, 50, 60, 60, 60, 70, 70, 70, 80, 80, 80, 90, 90, 90, 100, 100, 100, 110, 110, 110, 120, 120, 120, 150]}
state: {player: {arrests: int}}
formulas:
  bail_for(player): jail.bails[player.arrests]
rules:
  record: {on: arrested, do: player.arrests += 1}
scenarios:
  the bug is real:
    given: [ann.arrests = 24, arrested(ann)]
    steps: ann pay_bail
    expect: true
