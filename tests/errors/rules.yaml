extends: official
remove:
  - rules.auction_ded  # error: remove-missing "did you mean `auction_deed`"
  - charge_tax  # error: remove-missing "`rules.charge_tax`"
  - params.salary  # error: removed-in-use
  - board.illinois  # error: removed-in-use
rules:
  other_event:
    instead_of: charge_rent
    on: passes_go  # error: instead-of "is on `lands`"
  an_event:
    instead_of: lands  # error: unknown-name "what rules are `on`"
  first: {on: lands, after: second}  # error: cycle
  second: {on: lands, after: first}
  tick: {instead_of: tock}  # error: cycle
  tock: {instead_of: tick}
