name: Count <b>up</b>
about: Add to your score. The first to 30 wins, and adding 7 meets a mistake in the rules.
players: 2 .. 3
params: {goal: 30}
state: {player: {score: {type: int, name: Score}}}
rules:
  play: {on: turn, do: [ask player adding, win player if player.score >= goal]}
decisions: {adding: {default: add(1)}}
actions:
  add:
    during: adding
    args: {amount: 1 .. 9}
    require: {lucky: {holds: amount != 4, about: Four is unlucky.}}
    log: "{player} adds {amount}."
    do: player.score += amount + 0 / (amount - 7)
translations:
  ja:
    name: 数えよう
    actions: {add: {log: "{player}は{amount}を足しました。", require: {lucky: 4は不吉です。}}}
