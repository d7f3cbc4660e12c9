resources: {cash: {supply: 5}}
rules:
  first_wins: {on: turn, do: win player}
scenarios:
  wrong:
    expect: bank.cash == 6  # error: scenario "5"
