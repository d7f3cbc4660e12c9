extends: official
rules:
  cheat:
    on: lands
    do:
      - player.cash += 50  # error: not-assignable "`transfer 50 cash from bank to player`"
      - player.cash -= 50  # error: not-assignable "`transfer 50 cash from player to bank`"
      - square.houses = 2  # error: not-assignable "transfer"
      - salary = 400  # error: not-assignable "a parameter"
      - square.price += 10  # error: not-assignable "a column"
      - square = go  # error: not-assignable "a parameter"
      - turn_number += 1  # error: not-assignable
