extends: official
rules:
  tip:
    on: lands
   do: released(player)  # error: indentation
