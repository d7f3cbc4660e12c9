extends: official
players: [2, 8]  # error: wrong-shape "`2 .. 8`"
params:
  salary:400  # error: yaml-colon "space after the colon"
rules:
  - on: lands  # error: wrong-shape "no `-`"
    do: released(player)
metrics:
  jailings: arrested  # error: wrong-shape
actions:
  build:
    require: player.cash > 5  # error: wrong-shape "give each a name"
