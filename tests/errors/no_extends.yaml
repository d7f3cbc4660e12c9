rules:
  tip:
    on: lands  # error: unknown-name "`extends: official`"
    do: fined(player, salary) if square.owner == none  # error: unknown-name  # error: unknown-name
