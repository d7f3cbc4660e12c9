extends: official
board:
  go: {name: Go, collect your pay}  # error: yaml-comma
  boardwalk: {price: 1,500}  # error: yaml-comma "write `1500`"
  park_place: {rent: [35, 175, 500, 1,100, 1300, 1500]}  # error: yaml-comma "write `1100`"
  pacific: {rent: [26,130,390,900,1100,1275]}
  baltic: {name: Baltic, price: 70  # error: yaml-bracket "never closed"
  reading: {name: Reading price: 70}  # error: yaml-colon
  jail: {name: Jail: visiting}  # error: yaml-colon
  vermont {price: 70}  # error: yaml-colon "put a colon"
  oriental {name: Oriental, price: 70}  # error: yaml-colon "put a colon"
  states: {prise: 1}  # error: unknown-key
