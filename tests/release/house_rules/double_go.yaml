extends: official
name: Double salary on GO
about: Landing exactly on GO pays the salary twice.
events:
  hits_go(player): A direct hit earns the salary again.
rules:
  pay_double_salary: {on: lands, when: square == go, do: [hits_go(player), "awarded(player, salary)"]}

scenarios:
  landing on GO pays twice:
    given: ann.at = park_place
    steps: roll 1 2
    expect: ann.cash == 1900
  passing GO pays once:
    given: ann.at = boardwalk
    steps: roll 5 6
    expect: ann.cash == 1700
  a card that leads to GO pays twice:
    steps: [roll 3 4, draw chance_go]
    expect: ann.cash == 1900
  a loan is charged its interest only once:
    with: bank_loans
    given: [ann.at = park_place, ann.borrowed = 500]
    steps: roll 1 2
    expect: ann.cash == 1500 + 400 - 50
