extends: official
name: Rules: my own  # error: yaml-colon
events:
  lands: {player} lands on {square}.  # error: yaml-brace
  arrested: {player}  # error: yaml-brace
  released: "Free!" says {player}  # error: yaml-quote
  fined: “{player} is fined.”  # warning: curly-quotes
  auctioned: [Sale] {square}  # error: yaml-bracket
  awarded: 'Tis {player}  # error: yaml-quote
  tipped(player): @{player}  # error: yaml-quote
formulas: {bail_for: max(1, 2), cap(player, square): 5}  # error: yaml-comma  # error: yaml-comma
rules:
  spaced:
    on: lands
    when: ! player.jailed  # error: yaml-tag "`not`"
    do: [tipped(player), awarded(player, cap(player, square))]  # error: yaml-comma
  tight:
    on: lands
    when: !player.jailed  # error: yaml-tag
    do: awarded(player, salery)  # error: unknown-name
  indexed: {on: lands, when: square.rent[0] > 5}  # error: yaml-bracket
  glued: {on:lands}  # error: yaml-colon
  twice:
    on: lands
    on: moves  # error: duplicate
