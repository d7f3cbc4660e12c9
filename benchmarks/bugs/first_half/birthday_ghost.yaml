# invariant: the host of a birthday thanks the last guest, who may have gone bankrupt over the present.
extends: official
state: {game: {last_guest: player}}
rules:
  note_guest: {on: brings_present, before: collect_present, do: game.last_guest = player}
  thank_guest:
    on: turn_ended
    when: game.last_guest != none
    do: [transfer 5 cash from bank to game.last_guest, game.last_guest = none]
scenarios:
  the bug is real:
    given: [transfer 1500 cash from cy to bank, ann.at = jail]
    steps: [roll 3 4, draw birthday]
    expect: true
