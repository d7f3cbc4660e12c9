extends: official
formulas:
  a(player): player.cash = 5  # error: misplaced "`==`"
  b(player): player.jailed && true  # error: syntax "`and`"
  c(player): player.jailed || true  # error: syntax "`or`"
  d(player): true and !player.jailed  # error: syntax "`not`"
  e(player): true and player.cash = 5  # error: syntax "`==`"
  f(player): player.cash <> 5  # error: syntax "`!=`"
  g(player): player.cash => 5  # error: syntax "`>=`"
  h(player): 1 < player.cash < 5  # error: syntax "do not chain"
  i(player): player.jailed AND true  # error: syntax "`and` in small letters"
  j(player): player.at is go  # error: syntax "`==`"
  k(player): max(1, 2  # error: syntax "still open"
  l(player): player.cash × 2  # error: syntax "`*`"
  m(player): player.at in [go, jail]  # error: syntax "`set(a, b)`"
  n(player): player.cash ≥ 2  # error: syntax "`>=`"
  o(player): player.at == “go”  # error: curly-quotes
rules:
  statements:
    on: lands
    when: a(player) and b(player) and c(player) and d(player) and e(player) and f(player) and g(player) and h(player)
    do:
      - let total = 1 +  # error: syntax "ends too early"
      - awarded(player, total)
      - player.doubles++  # error: syntax "`+= 1`"
      - transfer 50 from bank to player  # error: syntax "transfer 50 cash from"
      - tranfer 50 cash from bank to player  # error: syntax "`transfer`"
      - if player.jailed then released(player)  # error: syntax "after it"
      - released(player) unless player.jailed  # error: syntax "`if not`"
      - player.jailed == true  # error: misplaced "write `=`"
      - released(player); released(player)  # error: syntax "a line of its own"
  no_dashes:
    on: lands
    do:
      released(player)
      arrested(player)  # error: syntax "`- `"
