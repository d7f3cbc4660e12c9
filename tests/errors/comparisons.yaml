extends: official
rules:
  compare:
    on: lands
    do:
      - released(player) if square == "go"  # error: wrong-type "without quotes"
      - released(player) if square.name == "GO"  # error: wrong-type "by its id"
      - released(player) if square == Free Parking  # error: syntax "`free_parking`"
      - released(player) if square == go or jail  # error: wrong-type "`x == jail`"
      - released(player) if square.owner == bank  # error: wrong-type "`none`"
      - released(player) if player.jailed == 1  # error: wrong-type "`not player.jailed`"
      - released(player) if square.kind == shop  # error: unknown-name "the kinds are"
      - released(player) if square < jail  # error: wrong-type "`distance`"
      - released(player) if len(players) > 2  # error: unknown-name "`count(...)`"
      - released(player) if game.pot > 2  # error: unknown-name "`state: game:`"
      - player.cash = player.cash - 50  # error: not-assignable "`transfer 50 cash from player to bank`"
