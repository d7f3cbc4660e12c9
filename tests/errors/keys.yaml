Extends: official  # error: unknown-key "Letter case"
parms:  # error: unknown-key "did you mean `params`"
  tip: 5
variables:  # error: unknown-key "did you mean `state`"
  game: {pot: int}
wibble:  # error: unknown-key "the keys are"
  prize: 5
rules:
  if_for_when:
    on: lands
    if: square == go  # error: unknown-key "did you mean `when`"
    then: awarded(player, tip + prize + game.pot)  # error: unknown-key "did you mean `do`"
  capital:
    On: lands  # error: unknown-key "did you mean `on`"
    do:
      - when: player.jailed  # error: unknown-key "did you mean `if`"
        do: released(player)
      - if player.jailed: released(player)  # error: unknown-key "`- if: condition`"
      - transfer: 5  # error: unknown-key "a statement has no colon"
board:
  baltic: {Price: 70}  # error: unknown-key "did you mean `price`"
  pier: {name: Pier, kind: street, group: brown, prise: 60, rent: [1, 2, 3, 4, 5, 6]}  # error: unknown-key "`price`"
