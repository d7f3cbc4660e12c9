extends: official
params:
  free parking bonus: 5  # error: bad-name
  tip: 1.5  # error: bad-number
actions:
  buy:
    require:
      rich: {about: Too poor.}  # error: missing-key
scenarios:
  its own mistake shows, and none that follow from those above:
    given: transfer free_parking_bonus cash from bank to ann
    steps: ann cannot buy because rich
    expect:
      - ann.cash == tip
      - ann.csah == 1505  # error: unknown-name "`cash`"
