extends: official
params:
  salary: 400
state:
  player:
    jailed: int  # error: wrong-type "`state.player.jailed` breaks"
